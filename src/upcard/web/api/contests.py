"""Contests of sealed deals: making one, taking its deals, and its standings."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, Strict

from upcard.contests import limits
from upcard.contests.access import Action, Actor, allowed
from upcard.contests.contest import Window
from upcard.contests.errors import NotDealtError
from upcard.contests.sealed import GameStatus, SealedContest, shuffled
from upcard.rules import find_game
from upcard.store.names import clean_name
from upcard.web import lanes, rates
from upcard.web.api.games import SealedGame
from upcard.web.api.shapes import (
    GAME_EXAMPLES,
    MAX_PAGE_SIZE,
    EpochMs,
    Id,
    Name,
    Offset,
    PageSize,
    PathId,
    Standing,
    Text,
)
from upcard.web.background import JobRunnerDep
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/contests", tags=["Contests"])

DEALING_SECONDS = 10
"""How long a player who is ahead of the solver waits for a deal, before they must ask again."""
_DEALING_POLL_SECONDS = 0.2
_HOUR = 3600


class NewContest(BaseModel):
    game: Text = Field(examples=GAME_EXAMPLES)
    deals: Annotated[int, Strict()] = Field(ge=1, le=limits.MAX_DEALS)
    hours: Annotated[float, Strict()] | None = Field(
        None, gt=0, le=limits.MAX_HOURS, description=f"{limits.DEFAULT_HOURS} unless given."
    )
    group: Id | None = Field(None, description="Without one, whoever has the link may play.")
    winnable: bool = Field(False, description="Only deals that the solver has won.")


class Turn(BaseModel):
    deal: int | None = Field(None, description="Refuse unless this is the deal that is due.")
    name: Name | None = Field(None, description="For this contest alone, if it has no group.")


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


class ListedGame(BaseModel):
    id: str = Field(description="For /api/games/ID.")
    deal: int
    status: GameStatus
    moves: int


class Entrant(Standing):
    finished: int = Field(description="How many deals they have played to the end.")
    left: bool = Field(description="Whether they are no longer in the contest's group.")
    games: list[ListedGame] = Field(description="Others' are listed once the contest has closed.")


class CoachRow(BaseModel):
    """How the coach's player, which sees what a person would, has done so far."""

    wins: int
    moves: int
    finished: int
    games: list[ListedGame] = Field(description="Listed once the contest has closed.")


class Standings(Summary):
    now: EpochMs
    entries: list[Entrant]
    total: int
    gone: int = Field(description="How many more took a deal, and were removed or deleted.")
    me: Entrant | None
    coach: CoachRow


@router.post("", status_code=201, dependencies=[rates.makes])
@lanes.writes.route
def make_contest(
    wanted: NewContest, site: SiteDep, visitor: VisitorDep, jobs: JobRunnerDep
) -> Summary:
    """It opens at once. Its maker sees no more of the cards than anyone."""
    game, contests, now = find_game(wanted.game), site.store.contests, site.now()
    contests.check_room(visitor.find_id(), wanted.group, now)
    packs = [None if wanted.winnable else shuffled(game) for _ in range(wanted.deals)]
    window = Window(now, now + _HOUR * (wanted.hours or limits.DEFAULT_HOURS))
    contest = contests.create(visitor.require().id, game.name, packs, window, wanted.group)
    jobs.wake()
    return Summary.of(contest, now)


@router.get("/{id}", dependencies=[rates.polls])
@lanes.reads.route
def read_contest(
    contest_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    limit: PageSize = MAX_PAGE_SIZE,
    offset: Offset = 0,
) -> Standings:
    """More wins lead, then fewer moves in those wins, then less time in them."""
    now = site.now()
    contest, actor = site.store.contests.read(contest_id, visitor.find_id(), now)
    return standings(site, contest, actor, now, limit, offset)


@router.post(
    "/{id}/games",
    status_code=201,
    responses={200: {"model": SealedGame, "description": "The game under way."}},
    dependencies=[rates.moves],
)
async def take_deal(
    contest_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    response: Response,
    turn: Turn | None = None,
) -> SealedGame:
    """The player's game under way, or else their next, whose clock starts now."""
    store, deal = site.store, turn.deal if turn else None
    name = clean_name(turn.name) if turn and turn.name else None

    def take() -> SealedGame:
        if visitor.find() is None:
            store.contests.read(contest_id, None, site.now())
        player_id = visitor.require().id
        game, is_new = store.games.start(contest_id, player_id, site.now(), deal=deal, name=name)
        response.status_code = 201 if is_new else 200
        return SealedGame.of(game, site.now())

    try:
        return await lanes.moves.run(take)
    except NotDealtError as error:
        deadline = time.monotonic() + DEALING_SECONDS
        while not await lanes.reads.run(store.contests.pack, contest_id, error.deal):
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(_DEALING_POLL_SECONDS)
    return await lanes.moves.run(take)


@router.post("/{id}/close", dependencies=[rates.writes])
@lanes.writes.route
def close_contest(contest_id: PathId, site: SiteDep, visitor: VisitorDep) -> Summary:
    """End it now, with any game under way."""
    now = site.now()
    return Summary.of(site.store.contests.close(contest_id, visitor.find_id(), now), now)


def standings(
    site: Site, contest: SealedContest, actor: Actor, now: float, limit: int, offset: int
) -> Standings:
    """`now` must be the moment at which the contest was read."""
    page = site.store.entrants.standings(contest, limit, offset, actor.player_id)
    watching = allowed(actor, Action.WATCH, contest, now=now) and contest.replays
    players = [entry.player_id for entry in page.entries] if watching else []
    outcomes = site.store.entrants.outcomes(contest, [*players, actor.player_id or 0], now)
    games = {who: [ListedGame(**each._asdict()) for each in own] for who, own in outcomes.items()}
    entrants = {
        entry: Entrant(**entry._asdict(), games=games.get(entry.player_id, []))
        for entry in filter(None, [*page.entries, page.own])
    }
    return Standings(
        **dict(Summary.of(contest, now)),
        now=int(now * 1000),
        entries=[entrants[entry] for entry in page.entries],
        total=page.total,
        gone=max(0, contest.entered - page.total),
        me=page.own and entrants[page.own],
        coach=_coach_row(games[None], watching),
    )


def _coach_row(games: list[ListedGame], watching: bool) -> CoachRow:
    """While the contest is open, its totals alone, as for any rival."""
    won = [game.moves for game in games if game.status is GameStatus.WON]
    return CoachRow(
        wins=len(won), moves=sum(won), finished=len(games), games=games if watching else []
    )
