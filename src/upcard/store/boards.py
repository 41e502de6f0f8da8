"""A daily's leaderboards, for everyone or among a group's members."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, select

from upcard.contests.daily import Daily, Unranked, View
from upcard.store import ranking
from upcard.store.database import Database
from upcard.store.membership import Group
from upcard.store.ranking import BoardPlace, board_name, sort_key
from upcard.store.standings import Page, cut, ranked
from upcard.store.tables import IN_ORDER, entries, members, players, results


class Entry(NamedTuple):
    rank: int
    result_id: int
    player_id: int
    name: str
    moves: int
    score: int | None
    ms: int
    first_try: bool
    undos: int
    has_replay: bool


_HEAD_SHARE = 10

RANKABLE = results.c.unranked.is_(None) | (results.c.unranked == Unranked.HIDDEN.value)
"""A win from a time when the player was hidden counts once they no longer are."""

_FIGURES = (
    results.c.moves,
    results.c.score,
    results.c.ms,
    results.c.first_try,
    results.c.undos,
    results.c.played_id.is_not(None).label("has_replay"),
)
_SHOWN = select(results.c.id, results.c.player_id, players.c.name, *_FIGURES).join_from(
    results, players
)
# The page is cut from the index first, so that the skipped rows are never joined.
_IN_ORDER = (
    select(entries.c.sort_key, entries.c.result_id)
    .where(
        IN_ORDER, entries.c.board == bindparam("board"), entries.c.sort_key >= bindparam("start")
    )
    .order_by(entries.c.sort_key, entries.c.result_id)
    .limit(bindparam("limit"))
    .offset(bindparam("skip"))
)
_SLICE = _IN_ORDER.subquery()
_PAGE = _SHOWN.join(_SLICE, _SLICE.c.result_id == results.c.id).order_by(*_SLICE.c)
_OWN = (
    _SHOWN.add_columns(ranking.rank_of(entries.c.sort_key, entries.c.result_id))
    .join(entries, entries.c.result_id == results.c.id)
    .where(entries.c.player_id == bindparam("player_id"), entries.c.board == bindparam("board"))
)
_AMONG_MEMBERS = ranked(
    select(results.c.id, members.c.player_id, members.c.name, *_FIGURES)
    .join_from(members, entries, entries.c.player_id == members.c.player_id)
    .join(results, results.c.id == entries.c.result_id)
    .where(members.c.group_id == bindparam("group_id"), entries.c.board == bindparam("board")),
    entries.c.sort_key,
    entries.c.result_id,
)
_LEADER = (
    select(members.c.name)
    .join_from(members, entries, entries.c.player_id == members.c.player_id)
    .where(members.c.group_id == bindparam("group_id"), entries.c.board == bindparam("board"))
    .order_by(entries.c.sort_key, entries.c.result_id)
    .limit(1)
)
_HEAD = _IN_ORDER.add_columns(entries.c.player_id).subquery()
_MEMBER_NAME = (
    select(members.c.name)
    .where(members.c.group_id == bindparam("group_id"), members.c.player_id == _HEAD.c.player_id)
    .scalar_subquery()
)
_LEADER_IN_HEAD = (
    select(_MEMBER_NAME)
    .select_from(_HEAD)
    .where(_MEMBER_NAME.is_not(None))
    .order_by(_HEAD.c.sort_key, _HEAD.c.result_id)
    .limit(1)
)
_ELIGIBLE = (
    select(results.c.id, results.c.moves, results.c.ms, results.c.first_try, results.c.undos)
    .join_from(results, players)
    .where(
        results.c.player_id == bindparam("player_id"),
        results.c.day == bindparam("day"),
        results.c.game == bindparam("game"),
        RANKABLE,
        players.c.hidden == false(),
    )
)


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self,
        daily: Daily,
        view: View = View.BEST,
        *,
        limit: int,
        offset: int = 0,
        player_id: int | None = None,
    ) -> Page[Entry]:
        """A slice of a board, and the player's own entry wherever it stands."""
        board = board_name(daily.game, daily.day, view)
        with self._database.reading() as connection:
            if daily.group_id is not None:
                among = {"board": board, "group_id": daily.group_id}
                return cut(connection, _AMONG_MEMBERS, among, Entry, limit, offset, player_id)
            total = ranking.total(connection, board)
            shown = []
            if limit and offset < total:
                start, skip = ranking.seek(connection, board, offset)
                bounds = {"board": board, "start": start, "skip": skip, "limit": limit}
                rows = connection.execute(_PAGE, bounds).all()
                shown = [Entry(rank, *row) for rank, row in enumerate(rows, offset + 1)]
            own = None if player_id is None else _own_entry(connection, board, player_id)
        return Page(shown, total, own)

    def leaders(self, group: Group, day: date) -> dict[str, str | None]:
        """For each of a group's games, the name of the member who leads its board."""
        # A large group's leader is likely among the first few of all, and found sooner there.
        head = {"group_id": group.id, "start": 0, "skip": 0, "limit": group.size // _HEAD_SHARE}
        found = {}
        with self._database.querying() as connection:
            for game in group.games:
                values = head | {"board": board_name(game, day)}
                early = connection.scalar(_LEADER_IN_HEAD, values) if values["limit"] else None
                found[game] = early or connection.scalar(_LEADER, values)
        return found

    def own_entry(self, daily: Daily, view: View, player_id: int) -> Entry | None:
        """On the board of everyone."""
        with self._database.querying() as connection:
            return _own_entry(connection, board_name(daily.game, daily.day, view), player_id)


def _own_entry(connection: Connection, board: str, player_id: int) -> Entry | None:
    row = connection.execute(_OWN, {"board": board, "player_id": player_id}).first()
    return None if row is None else Entry(row[-1], *row[:-1])


def settle(connection: Connection, player_id: int, dailies: Iterable[tuple[str, date]]) -> None:
    """Make a locked player's entries agree with their results, after a removal or a hiding."""
    for game, day in sorted(dailies, key=lambda daily: board_name(*daily)):
        key = {"player_id": player_id, "game": game, "day": day}
        wins = connection.execute(_ELIGIBLE, key).all()
        places = {
            board_name(game, day, view): min(
                (
                    BoardPlace(sort_key(win.moves, win.ms), win.id)
                    for win in wins
                    if view.admits(first_try=win.first_try, undos=win.undos)
                ),
                default=None,
            )
            for view in View
        }
        ranking.move(connection, player_id, places)
