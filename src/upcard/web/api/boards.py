"""Leaderboards, and the replays of their entries."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, BeforeValidator, Field

from upcard.rules import Game, UnknownGameError, find_game
from upcard.store import NotFoundError
from upcard.web import rates
from upcard.web.api.shapes import GAME_EXAMPLES, Entry, OptionalDay, Par, Score, dealt_day, par
from upcard.web.site import Site, SiteDep, uses_database
from upcard.web.visitor import Visitor, VisitorDep

router = APIRouter(tags=["Leaderboard"], dependencies=[rates.reads])

PAGE_SIZE = 50
MAX_PAGE_SIZE = 500
_MAX_ID = 2**63 - 1

GameName = Annotated[str, Path(examples=GAME_EXAMPLES)]


def _unless_blank(default: object) -> BeforeValidator:
    return BeforeValidator(lambda text: default if text == "" else text)


class Leaderboard(BaseModel):
    game: str
    date: datetime.date
    entries: list[Entry]
    total: int
    me: Entry | None = Field(description="The player's own entry, on whatever page it is.")


class Replay(BaseModel):
    id: int
    game: str
    date: datetime.date
    number: int
    cards: str
    name: str
    moves: int
    score: Score
    ms: int
    par: Par
    events: list[tuple[int, str]]


def game_in_path(name: str) -> Game:
    try:
        return find_game(name)
    except UnknownGameError as error:
        raise NotFoundError(str(error)) from None


@router.get("/leaderboard/{game}")
@uses_database
def leaderboard(
    game: GameName,
    site: SiteDep,
    visitor: VisitorDep,
    date: OptionalDay = None,
    limit: Annotated[int, Query(ge=0, le=MAX_PAGE_SIZE), _unless_blank(PAGE_SIZE)] = PAGE_SIZE,
    offset: Annotated[int, Query(ge=0), _unless_blank(0)] = 0,
    first_try: Annotated[bool, Query(description="Rank first tries alone.")] = False,
) -> Leaderboard:
    """One row a player: fewer moves first, then the faster game, then who finished first."""
    day = dealt_day(date, site.today())
    return read_board(site, visitor, game_in_path(game), day, limit, offset, first_try=first_try)


def read_board(
    site: Site,
    visitor: Visitor,
    game: Game,
    day: datetime.date,
    limit: int,
    offset: int,
    *,
    first_try: bool,
) -> Leaderboard:
    today = site.today()
    page = site.store.boards.page(
        game.name, day, limit=limit, offset=offset, first_try=first_try, player_id=visitor.find_id()
    )
    return Leaderboard(
        game=game.name,
        date=day,
        entries=[Entry.of(entry, day_is_over=day < today) for entry in page.entries],
        total=page.total,
        me=Entry.of(page.own, day_is_over=day < today) if page.own else None,
    )


@router.get("/replays/{id}")
@uses_database
def replay(result_id: Annotated[int, Path(alias="id", ge=0, le=_MAX_ID)], site: SiteDep) -> Replay:
    """The events of a leaderboard's entry, once its day is over."""
    result, name, events = site.store.results.replay(result_id)
    if result.day >= site.today():
        raise NotFoundError("this game can be replayed once its day is over, at midnight UTC")
    return Replay(
        **result._asdict(),
        date=result.day,
        cards=" ".join(find_game(result.game).cards(result.number)),
        name=name,
        par=par(result.game, result.number),
        events=events,
    )
