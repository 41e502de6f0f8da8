"""What a server asks again and again for its streams: has anything changed, and who may still look?

A stamp is a few sums that change with a move, an arrival or a departure. One query gives those of
every contest or group that is being watched.
"""

from collections.abc import Collection, Hashable
from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, bindparam, func, select

from upcard.contests.access import Actor, Role
from upcard.store.database import Database
from upcard.store.lobbies import PRESENT_SECONDS
from upcard.store.tables import contest_games, contests, groups, lobbies, members


def _sum(column: ColumnElement[Any], *where: ColumnElement[bool]) -> ScalarSelect[Any]:
    return select(func.sum(column)).where(*where).scalar_subquery()


_NOW = bindparam("now", type_=contests.c.opens_at.type)
_CONTESTS = select(
    *contests.c["id", "opens_at", "closes_at", "settled", "repeats_at", "rematch_id"],
    contests.c.opens_at <= _NOW,
    contests.c.closes_at <= _NOW,
    _sum(contest_games.c.revision + 1, contest_games.c.contest_id == contests.c.id),
    _sum(members.c.player_id, members.c.group_id == contests.c.group_id),
    _sum(
        lobbies.c.player_id,
        lobbies.c.contest_id == contests.c.id,
        lobbies.c.seen_at > _NOW - PRESENT_SECONDS,
    ),
).where(contests.c.id.in_(bindparam("ids")))
_CURRENT = (contests.c.group_id == groups.c.id, contests.c.closes_at > _NOW)
_GROUPS = select(
    groups.c.id,
    _sum(members.c.player_id, members.c.group_id == groups.c.id),
    _sum(contests.c.closes_at, *_CURRENT),
    _sum(contests.c.opens_at, *_CURRENT, contests.c.opens_at > _NOW),
).where(groups.c.id.in_(bindparam("ids")))
_MEMBERS = (
    select(members.c.player_id, groups.c.owner_id)
    .join_from(members, groups)
    .where(groups.c.id == bindparam("group_id"), members.c.player_id.in_(bindparam("player_ids")))
)


class Stamps:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_contests(self, ids: Collection[str], now: float) -> dict[str, Hashable]:
        with self._database.querying() as connection:
            rows = connection.execute(_CONTESTS, {"ids": list(ids), "now": now})
            return {row.id: tuple(row) for row in rows}

    def of_groups(self, ids: Collection[str], now: float) -> dict[str, Hashable]:
        with self._database.querying() as connection:
            rows = connection.execute(_GROUPS, {"ids": list(ids), "now": now})
            return {row.id: tuple(row) for row in rows}

    def actors(
        self, group_id: str | None, player_ids: Collection[int | None]
    ) -> dict[int | None, Actor]:
        """What each of these is to a group at this moment."""
        found = {id: Actor(id) for id in player_ids}
        if group_id:
            values = {"group_id": group_id, "player_ids": [id for id in player_ids if id]}
            with self._database.querying() as connection:
                for id, owner_id in connection.execute(_MEMBERS, values).all():
                    found[id] = Actor(id, Role.OWNER if id == owner_id else Role.MEMBER)
        return found
