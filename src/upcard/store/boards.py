"""The leaderboards: for each daily, one of everyone's best and one of first tries."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, select

from upcard.store import ranking
from upcard.store.database import Database
from upcard.store.ranking import Place, board_name, sort_key
from upcard.store.tables import IN_ORDER, Unranked, entries, players, results


class Entry(NamedTuple):
    rank: int
    result_id: int
    player_id: int
    name: str
    moves: int
    score: int | None
    ms: int
    first_try: bool


class Page(NamedTuple):
    entries: list[Entry]
    total: int
    own: Entry | None


_SHOWN = select(
    results.c.id,
    results.c.player_id,
    players.c.name,
    results.c.moves,
    results.c.score,
    results.c.ms,
    results.c.first_try,
).join_from(results, players)
# The page is cut from the index first, so that the skipped rows are never joined.
_SLICE = (
    select(entries.c.sort_key, entries.c.result_id)
    .where(
        IN_ORDER, entries.c.board == bindparam("board"), entries.c.sort_key >= bindparam("start")
    )
    .order_by(entries.c.sort_key, entries.c.result_id)
    .limit(bindparam("limit"))
    .offset(bindparam("skip"))
    .subquery()
)
_PAGE = _SHOWN.join(_SLICE, _SLICE.c.result_id == results.c.id).order_by(*_SLICE.c)
_OWN = _SHOWN.join(entries, entries.c.result_id == results.c.id).where(
    entries.c.player_id == bindparam("player_id"), entries.c.board == bindparam("board")
)
_ELIGIBLE = (
    select(results.c.id, results.c.moves, results.c.ms, results.c.first_try)
    .join_from(results, players)
    .where(
        results.c.player_id == bindparam("player_id"),
        results.c.day == bindparam("day"),
        results.c.game == bindparam("game"),
        # A win from a time when the player was hidden counts once they no longer are.
        results.c.unranked.is_(None) | (results.c.unranked == Unranked.HIDDEN.value),
        players.c.hidden == false(),
    )
)


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self,
        game: str,
        day: date,
        *,
        limit: int,
        offset: int = 0,
        first_try: bool = False,
        player_id: int | None = None,
    ) -> Page:
        """A slice of a board, and the player's own entry wherever it stands."""
        board = board_name(game, day, first_try=first_try)
        with self._database.reading() as connection:
            total = ranking.total(connection, board)
            shown = []
            if limit and offset < total:
                start, skip = ranking.seek(connection, board, offset)
                cut = {"board": board, "start": start, "skip": skip, "limit": limit}
                rows = connection.execute(_PAGE, cut).all()
                shown = [Entry(rank, *row) for rank, row in enumerate(rows, offset + 1)]
            own = None if player_id is None else _own_entry(connection, board, player_id)
        return Page(shown, total, own)


def _own_entry(connection: Connection, board: str, player_id: int) -> Entry | None:
    row = connection.execute(_OWN, {"board": board, "player_id": player_id}).first()
    if row is None:
        return None
    return Entry(ranking.rank(connection, board, Place(sort_key(row.moves, row.ms), row.id)), *row)


def settle(
    connection: Connection, player_id: int, dailies: Iterable[tuple[str, date]]
) -> dict[str, Place | None]:
    """Make a locked player's entries agree with their results, and return them by board.

    Every change that bears on a board ends here: a win, a removal, a player hidden or deleted.
    """
    places: dict[str, Place | None] = {}
    for game, day in dailies:
        rows = connection.execute(_ELIGIBLE, {"player_id": player_id, "game": game, "day": day})
        wins = {Place(sort_key(row.moves, row.ms), row.id): row.first_try for row in rows}
        places[board_name(game, day)] = min(wins, default=None)
        places[board_name(game, day, first_try=True)] = min(filter(wins.get, wins), default=None)
    ranking.move(connection, player_id, places)
    return places
