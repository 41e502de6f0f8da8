"""Contests of sealed deals: making one, taking its deals, and its standings."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, Strict

from upcard.contests import limits
from upcard.contests.access import Action, Actor, allowed
from upcard.contests.contest import Window
from upcard.contests.sealed import GameStatus, SealedContest, shuffled
from upcard.rules import find_game
from upcard.store.sealed import coach_game_id, shown_status
from upcard.web import rates
from upcard.web.api.games import SealedGame
from upcard.web.api.shapes import (
    GAME_EXAMPLES,
    MAX_PAGE_SIZE,
    EpochMs,
    Id,
    Limit,
    Offset,
    PathId,
    Standing,
    Text,
)
from upcard.web.contest_work import ContestWorkDep
from upcard.web.site import Site, SiteDep, on_database_thread, uses_database
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/contests", tags=["Contests"])

_HOUR = 3600


class NewContest(BaseModel):
    game: Text = Field(examples=GAME_EXAMPLES)
    deals: Annotated[int, Strict()] = Field(ge=1, le=limits.MAX_DEALS)
    hours: Annotated[float, Strict()] | None = Field(
        None, gt=0, le=limits.MAX_HOURS, description=f"{limits.DEFAULT_HOURS} unless given."
    )
    group: Id | None = Field(None, description="Without one, whoever has the link may play.")
    winnable: bool = Field(False, description="Only deals that the solver has won.")


class Summary(BaseModel):
    id: str
    game: str
    deals: int
    group: str | None
    winnable: bool
    open: bool
    opens: EpochMs
    closes: EpochMs

    @classmethod
    def of(cls, contest: SealedContest, now: float) -> "Summary":
        opens, closes = (int(moment * 1000) for moment in contest.window)
        return cls(
            id=contest.id,
            game=contest.game,
            deals=contest.deals,
            group=contest.group_id,
            winnable=contest.winnable,
            open=not contest.has_closed(now),
            opens=opens,
            closes=closes,
        )


class Outcome(BaseModel):
    id: str = Field(description="For /api/games/ID.")
    deal: int
    status: GameStatus
    moves: int


class Entrant(Standing):
    finished: int = Field(description="How many deals they have played to the end.")
    games: list[Outcome] = Field(description="Others' are listed once the contest has closed.")


class CoachRow(BaseModel):
    """How the coach's player, which sees what a person would, has done so far."""

    wins: int
    moves: int
    finished: int
    games: list[Outcome] = Field(description="Listed once the contest has closed.")


class Standings(Summary):
    now: EpochMs
    entries: list[Entrant]
    total: int
    me: Entrant | None
    coach: CoachRow


@router.post("", status_code=201, dependencies=[rates.makes])
async def make_contest(
    wanted: NewContest, site: SiteDep, visitor: VisitorDep, work: ContestWorkDep
) -> Summary:
    """It opens at once. Its maker sees no more of the cards than anyone."""
    game, contests = find_game(wanted.game), site.store.contests

    def check() -> None:
        contests.check_room(visitor.find_id(), wanted.group, site.now())

    def create() -> SealedContest:
        now = site.now()
        window = Window(now, now + _HOUR * (wanted.hours or limits.DEFAULT_HOURS))
        maker = visitor.require().id
        return contests.create(maker, game.name, packs, window, wanted.group, wanted.winnable)

    await on_database_thread(check)
    deals = range(wanted.deals)
    packs = [await work.winnable_pack(game) if wanted.winnable else shuffled(game) for _ in deals]
    contest = await on_database_thread(create)
    work.have_coach_play(contest)
    return Summary.of(contest, site.now())


@router.get("/{id}", dependencies=[rates.polls])
@uses_database
def read_contest(
    contest_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    work: ContestWorkDep,
    limit: Limit = MAX_PAGE_SIZE,
    offset: Offset = 0,
) -> Standings:
    """More wins lead, then fewer moves in those wins, then less time in them."""
    contest, actor = site.store.contests.read(contest_id, visitor.find_id())
    answer = standings(site, contest, actor, limit, offset)
    work.have_coach_play(contest, answer.coach.finished)
    return answer


@router.post(
    "/{id}/games",
    status_code=201,
    responses={200: {"model": SealedGame, "description": "The game under way."}},
    dependencies=[rates.moves],
)
@uses_database
def take_deal(
    contest_id: PathId, site: SiteDep, visitor: VisitorDep, response: Response
) -> SealedGame:
    """The player's game under way, or else their next, whose clock starts now."""
    if visitor.find() is None:
        site.store.contests.read(contest_id, None)
    game, is_new = site.store.games.start(contest_id, visitor.require().id, site.now())
    response.status_code = 201 if is_new else 200
    return SealedGame.of(game, site.now())


@router.post("/{id}/close", dependencies=[rates.writes])
@uses_database
def close_contest(contest_id: PathId, site: SiteDep, visitor: VisitorDep) -> Summary:
    """End it now, with any game under way."""
    now = site.now()
    return Summary.of(site.store.contests.close(contest_id, visitor.find_id(), now), now)


def standings(
    site: Site, contest: SealedContest, actor: Actor, limit: int, offset: int
) -> Standings:
    contests, now = site.store.contests, site.now()
    page = contests.standings(contest, limit, offset, actor.player_id)
    watching = allowed(actor, Action.WATCH, contest, now=now) and contest.replays
    players = [entry.player_id for entry in page.entries] if watching else []
    outcomes = contests.outcomes(contest, [*players, actor.player_id or 0])
    games = {
        player_id: [
            Outcome(id=id, deal=deal, status=shown_status(status, contest, now), moves=moves)
            for id, deal, status, moves in played
        ]
        for player_id, played in outcomes.items()
    }
    entrants = {
        entry: Entrant(**entry._asdict(), games=games.get(entry.player_id, []))
        for entry in filter(None, [*page.entries, page.own])
    }
    return Standings(
        **dict(Summary.of(contest, now)),
        now=int(now * 1000),
        entries=[entrants[entry] for entry in page.entries],
        total=page.total,
        me=page.own and entrants[page.own],
        coach=_coach_row(site, contest, watching),
    )


def _coach_row(site: Site, contest: SealedContest, watching: bool) -> CoachRow:
    """While the contest is open, its totals alone, as for any rival."""
    played = site.store.contests.coach_games(contest)
    return CoachRow(
        wins=sum(game.won for game in played),
        moves=sum(game.moves for game in played if game.won),
        finished=len(played),
        games=[
            Outcome(
                id=coach_game_id(contest, deal),
                deal=deal,
                status=GameStatus.WON if won else GameStatus.RESIGNED,
                moves=moves,
            )
            for deal, won, moves in played
            if watching
        ],
    )
