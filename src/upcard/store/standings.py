"""Pages of standings that are small enough to sort as they are read: a daily's among a group."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, bindparam, func, select

Row = TypeVar("Row")
_NO_OFFSET = 2**31


@dataclass(frozen=True, slots=True)
class Page(Generic[Row]):
    entries: list[Row]
    total: int
    own: Row | None


def ranked(rows: Select[*tuple[Any, ...]], *order: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """A query for `cut`, from one that has a `player_id`."""
    rank = func.row_number().over(order_by=order).label("place")
    *fields, place, total = rows.add_columns(rank, func.count().over().label("total")).subquery().c
    on_page = place.between(bindparam("first", type_=BigInteger), bindparam("last"))
    own = next(field for field in fields if field.name == "player_id") == bindparam("own")
    # The leader always comes, to bring the total.
    wanted = on_page | own | (place == 1)
    return select(total, own.label("is_own"), place, *fields).where(wanted).order_by(place)


def cut(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    values: Mapping[str, object],
    make: Callable[..., Row],
    limit: int,
    offset: int,
    player_id: int | None,
) -> Page[Row]:
    """A slice of the standings, and the player's own row wherever it stands."""
    offset = min(offset, _NO_OFFSET)
    bounds = {"first": offset + 1, "last": offset + limit, "own": player_id or 0}
    rows = connection.execute(query, {**values, **bounds}).all()
    return Page(
        [make(*row[2:]) for row in rows if offset < row.place <= offset + limit],
        rows[0].total if rows else 0,
        next((make(*row[2:]) for row in rows if row.is_own), None),
    )
