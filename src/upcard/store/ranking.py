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

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Integer,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    text,
)

from upcard.contests.daily import View
from upcard.store.tables import IN_ORDER, entries, tallies

SHIFTS = (32, 16, 8)
"""How many low bits of the key the buckets of each depth ignore."""
MAX_MS = 2 ** SHIFTS[0] - 1
_NO_LIMIT = 62
_SHORT_SCAN = 500
"""Skipping this many entries is cheaper than another step down the tree."""


class BoardPlace(NamedTuple):
    """Where an entry sorts. Lower is better, and among equals the earlier result leads."""

    sort_key: int
    result_id: int


def board_name(game: str, day: date, view: View = View.BEST) -> str:
    return f"{day}/{game}/{view}" if view else f"{day}/{game}"


def sort_key(moves: int, ms: int) -> int:
    return moves << SHIFTS[0] | min(ms, MAX_MS)


_BOARD = bindparam("board", type_=Text)
_SIZE = func.coalesce(func.sum(tallies.c.size), 0)


def _siblings(shift: int, low: ColumnElement[int], high: ColumnElement[int]) -> ColumnElement[bool]:
    """The buckets of one depth from `low` up to, but without, `high`."""
    depth = tallies.c.shift == _constant(shift)
    return (
        (tallies.c.board == _BOARD) & depth & (tallies.c.bucket >= low) & (tallies.c.bucket < high)
    )


def _constant(number: int) -> ColumnElement[int]:
    return literal_column(str(number), Integer)


def rank_of(key: ColumnElement[int], result_id: ColumnElement[int]) -> ColumnElement[int]:
    """A place's rank on `board`, as part of a statement."""
    rank, start = _constant(1), _constant(0)
    for shift in SHIFTS:
        bits = _constant(shift)
        ahead = _siblings(shift, start.bitwise_rshift(bits), key.bitwise_rshift(bits))
        rank += select(_SIZE).where(ahead).scalar_subquery()
        start = key.bitwise_rshift(bits).self_group().bitwise_lshift(bits)
    others = entries.alias("others").c
    in_bucket = (others.board == _BOARD) & others.sort_key.between(start, key)
    before = (others.sort_key < key) | (others.result_id < result_id)
    return rank + select(func.count()).where(IN_ORDER, in_bucket, before).scalar_subquery()


# Statements are built once: building one costs more than running it.
_TOTAL = select(_SIZE).where(tallies.c.board == _BOARD, tallies.c.shift == _constant(SHIFTS[0]))
RANK = rank_of(cast(bindparam("sort_key"), BigInteger), bindparam("result_id"))
"""Of a `BoardPlace` on `board`. In one statement with `TOTAL`, the two agree while others write."""
TOTAL = _TOTAL.scalar_subquery()
_BUCKETS = {
    shift: select(tallies.c.bucket, tallies.c.size)
    .where(_siblings(shift, bindparam("low"), bindparam("high")))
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


def places_of(
    connection: Connection, boards: Iterable[str], player_id: int
) -> dict[str, BoardPlace]:
    rows = connection.execute(_PLACES, {"player_id": player_id, "boards": list(boards)})
    return {row.board: BoardPlace(row.sort_key, row.result_id) for row in rows}


def seek(connection: Connection, board: str, offset: int) -> tuple[int, int]:
    """Turn an offset within the board into a sort key to start from and a short offset after it."""
    start, end = 0, 1 << _NO_LIMIT
    for shift in SHIFTS:
        if offset <= _SHORT_SCAN:
            break
        bounds = {"board": board, "low": start >> shift, "high": end >> shift}
        for bucket, size in connection.execute(_BUCKETS[shift], bounds).all():
            if offset < size:
                start, end = bucket << shift, bucket + 1 << shift
                break
            offset -= size
    return start, offset


def move(connection: Connection, player_id: int, places: Mapping[str, BoardPlace | None]) -> None:
    """Put a player at these places, by board; None takes them off. The player must be locked."""
    _replace(connection, player_id, places_of(connection, places, player_id), places)


def improve(
    connection: Connection, player_id: int, boards: list[str], place: BoardPlace
) -> dict[str, BoardPlace]:
    """Give a locked player this place wherever it beats theirs, and return their places."""
    held = places_of(connection, boards, player_id)
    places = {board: min(place, held.get(board, place)) for board in boards}
    _replace(connection, player_id, held, places)
    return places


def _replace(
    connection: Connection,
    player_id: int,
    held: Mapping[str, BoardPlace],
    places: Mapping[str, BoardPlace | None],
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
