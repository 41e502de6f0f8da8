"""Exact ranks and deep pages at a cost that hardly grows with the board.

A board is its `entries` in the order of (sort key, result id). The key holds the moves in its high
bits and the milliseconds in its low 32. `tallies` counts the entries that share a key's high bits,
at three depths: the same moves; then also the same minute (65 s); then the same quarter second.
The buckets form a tree, so a rank is a short sum at each depth plus a count inside one smallest
bucket, and the entry at an offset is found by walking down.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, text

from upcard.contests.daily import View
from upcard.store.tables import IN_ORDER, entries, tallies

SHIFTS = (32, 16, 8)
"""How many low bits of the key the buckets of each depth ignore."""
MAX_MS = 2 ** SHIFTS[0] - 1
_NO_LIMIT = 62
_SHORT_SCAN = 500
"""Skipping this many entries is cheaper than another step down the tree."""


class Place(NamedTuple):
    """Where an entry sorts. Lower is better, and among equals the earlier result leads."""

    sort_key: int
    result_id: int


def board_name(game: str, day: date, view: View = View.BEST) -> str:
    return f"{day}/{game}/{view}" if view else f"{day}/{game}"


def sort_key(moves: int, ms: int) -> int:
    return moves << SHIFTS[0] | min(ms, MAX_MS)


def _siblings(shift: int) -> ColumnElement[bool]:
    """The buckets of one depth from `low_SHIFT` up to, but without, `high_SHIFT`."""
    return (
        (tallies.c.board == bindparam("board"))
        & (tallies.c.shift == shift)
        & (tallies.c.bucket >= bindparam(f"low_{shift}"))
        & (tallies.c.bucket < bindparam(f"high_{shift}"))
    )


# Statements are built once: building one costs more than running it.
_SIZE = func.coalesce(func.sum(tallies.c.size), 0)
_TOTAL = select(_SIZE).where(tallies.c.board == bindparam("board"), tallies.c.shift == SHIFTS[0])
_AHEAD = select(
    *(select(_SIZE).where(_siblings(shift)).scalar_subquery() for shift in SHIFTS),
    select(func.count())
    .where(
        IN_ORDER,
        entries.c.board == bindparam("board"),
        entries.c.sort_key.between(bindparam("low_key"), bindparam("key")),
        (entries.c.sort_key < bindparam("key")) | (entries.c.result_id < bindparam("result_id")),
    )
    .scalar_subquery(),
)
_AHEAD_AND_TOTAL = _AHEAD.add_columns(_TOTAL.scalar_subquery())
_BUCKETS = {
    shift: select(tallies.c.bucket, tallies.c.size)
    .where(_siblings(shift))
    .order_by(tallies.c.bucket)
    for shift in SHIFTS
}
_PLACES = select(entries.c.board, entries.c.sort_key, entries.c.result_id).where(
    entries.c.player_id == bindparam("player_id"), entries.c.board.in_(bindparam("boards"))
)
_ADD = entries.insert()
_REMOVE = entries.delete().where(
    entries.c.player_id == bindparam("player_id"), entries.c.board == bindparam("board")
)
_COUNT = text(
    "INSERT INTO tallies (board, shift, bucket, size) VALUES (:board, :shift, :bucket, :size) "
    "ON CONFLICT (board, shift, bucket) DO UPDATE SET size = tallies.size + excluded.size"
)


def total(connection: Connection, board: str) -> int:
    return int(connection.execute(_TOTAL, {"board": board}).scalar_one())


def places_of(connection: Connection, boards: Iterable[str], player_id: int) -> dict[str, Place]:
    rows = connection.execute(_PLACES, {"player_id": player_id, "boards": list(boards)})
    return {row.board: Place(row.sort_key, row.result_id) for row in rows}


def rank(connection: Connection, board: str, place: Place) -> int:
    return 1 + int(sum(connection.execute(_AHEAD, _bounds(board, place)).one()))


def rank_and_total(connection: Connection, board: str, place: Place) -> tuple[int, int]:
    """In one statement, so that the two agree while others write."""
    *ahead, size = connection.execute(_AHEAD_AND_TOTAL, _bounds(board, place)).one()
    return 1 + int(sum(ahead)), int(size)


def _bounds(board: str, place: Place) -> dict[str, object]:
    key = place.sort_key
    bounds = {"board": board, "key": key, "result_id": place.result_id}
    start = 0
    for shift in SHIFTS:
        bounds |= {f"low_{shift}": start >> shift, f"high_{shift}": key >> shift}
        start = key >> shift << shift
    return bounds | {"low_key": start}


def seek(connection: Connection, board: str, offset: int) -> tuple[int, int]:
    """Turn an offset within the board into a sort key to start from and a short offset after it."""
    start, end = 0, 1 << _NO_LIMIT
    for shift in SHIFTS:
        if offset <= _SHORT_SCAN:
            break
        bounds = {"board": board, f"low_{shift}": start >> shift, f"high_{shift}": end >> shift}
        for bucket, size in connection.execute(_BUCKETS[shift], bounds).all():
            if offset < size:
                start, end = bucket << shift, bucket + 1 << shift
                break
            offset -= size
    return start, offset


def move(connection: Connection, player_id: int, places: Mapping[str, Place | None]) -> None:
    """Put a player at these places, by board; None takes them off. The player must be locked."""
    _replace(connection, player_id, places_of(connection, places, player_id), places)


def improve(
    connection: Connection, player_id: int, boards: list[str], place: Place
) -> dict[str, Place]:
    """Give a locked player this place wherever it beats theirs, and return their places."""
    held = places_of(connection, boards, player_id)
    places = {board: min(place, held.get(board, place)) for board in boards}
    _replace(connection, player_id, held, places)
    return places


def _replace(
    connection: Connection,
    player_id: int,
    held: Mapping[str, Place],
    places: Mapping[str, Place | None],
) -> None:
    changes: Counter[tuple[str, int, int]] = Counter()
    removed, added = [], []
    for board, new in places.items():
        old = held.get(board)
        if old == new:
            continue
        entry = {"board": board, "player_id": player_id}
        if old is not None:
            removed.append(entry)
            changes.subtract((board, shift, old.sort_key >> shift) for shift in SHIFTS)
        if new is not None:
            added.append(entry | new._asdict())
            changes.update((board, shift, new.sort_key >> shift) for shift in SHIFTS)
    # Every writer locks the tallies in the same order, so none can deadlock.
    counts = [
        {"board": board, "shift": shift, "bucket": bucket, "size": size}
        for (board, shift, bucket), size in sorted(changes.items())
        if size
    ]
    for statement, rows in ((_REMOVE, removed), (_ADD, added), (_COUNT, counts)):
        if rows:
            connection.execute(statement, rows)
