"""Leaderboards, and the replays of their entries."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from upcard.contests.access import Action, Actor, allowed
from upcard.contests.daily import Daily, View, find_daily, require_daily
from upcard.contests.errors import NotFoundError, RefusedError
from upcard.rules import Game, UnknownGameError, find_game
from upcard.web import rates
from upcard.web.api.shapes import (
    GAME_EXAMPLES,
    MAX_ID,
    PAGE_SIZE,
    Entry,
    Id,
    Limit,
    Offset,
    OptionalDay,
    Par,
    Score,
    par,
)
from upcard.web.site import Site, SiteDep, uses_database
from upcard.web.visitor import Visitor, VisitorDep

router = APIRouter(tags=["Leaderboard"], dependencies=[rates.reads])

GameName = Annotated[str, Path(examples=GAME_EXAMPLES)]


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
        raise NotFoundError(str(error), "no_game") from None


def daily_in_path(name: str) -> Game:
    try:
        return require_daily(game_in_path(name))
    except RefusedError as error:
        raise NotFoundError(str(error), error.code) from None


@router.get("/leaderboard/{game}")
@uses_database
def leaderboard(
    game: GameName,
    site: SiteDep,
    visitor: VisitorDep,
    date: OptionalDay = None,
    limit: Limit = PAGE_SIZE,
    offset: Offset = 0,
    first_try: Annotated[bool, Query(description="Rank first tries alone.")] = False,
    no_undo: Annotated[bool, Query(description="Rank wins with no undo alone.")] = False,
    group: Annotated[Id | None, Query(description="Rank a group's members alone.")] = None,
) -> Leaderboard:
    """One row a player: fewer moves first, then the faster game, then who finished first."""
    daily = find_daily(daily_in_path(game), date, site.now(), group)
    if group is not None:
        site.store.groups.read(group, visitor.find_id())
    view = View.chosen(first_try=first_try, no_undo=no_undo)
    return read_board(site, visitor, daily, view, limit, offset)


def read_board(
    site: Site, visitor: Visitor, daily: Daily, view: View, limit: int, offset: int
) -> Leaderboard:
    over = daily.has_closed(site.now())
    page = site.store.boards.page(
        daily, view, limit=limit, offset=offset, player_id=visitor.find_id()
    )
    return Leaderboard(
        game=daily.game,
        date=daily.day,
        entries=[Entry.of(entry, day_is_over=over) for entry in page.entries],
        total=page.total,
        me=page.own and Entry.of(page.own, day_is_over=over),
    )


@router.get("/replays/{id}")
@uses_database
def replay(result_id: Annotated[int, Path(alias="id", ge=0, le=MAX_ID)], site: SiteDep) -> Replay:
    """The events of a leaderboard's entry, once its day is over."""
    result, name, events = site.store.results.replay(result_id)
    if not allowed(Actor(None), Action.WATCH, Daily.of(result.game, result.day), now=site.now()):
        detail = "this game can be replayed once its day is over, at midnight UTC"
        raise NotFoundError(detail, "not_over")
    return Replay(
        **result._asdict(),
        date=result.day,
        cards=" ".join(find_game(result.game).cards(result.number)),
        name=name,
        par=par(result.game, result.number),
        events=events,
    )
