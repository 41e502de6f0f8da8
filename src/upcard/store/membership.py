"""A group, and what someone is to it. Whoever locks a player and a group takes the player first."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from upcard.contests import access
from upcard.contests.access import Action, Actor, Role
from upcard.contests.errors import NotFoundError, NotYoursError
from upcard.store.codes import read_code
from upcard.store.tables import groups, members, removals


class Group(NamedTuple):
    id: str
    name: str
    owner_id: int
    invite: str
    zone: str
    games: list[str]
    size: int


_EVERYONE = members.alias()
_SIZE = select(func.count()).where(_EVERYONE.c.group_id == groups.c.id).scalar_subquery()
GROUP = select(*(groups.c[field] for field in Group._fields[:-1]), _SIZE)
"""For `read_group`."""

_WITH_ROLE = GROUP.add_columns(
    *(
        select(table.c.player_id)
        .where(table.c.group_id == groups.c.id, table.c.player_id == bindparam("viewer"))
        .exists()
        .label(label)
        for table, label in ((members, "member"), (removals, "removed"))
    )
)
_BY_ID = _WITH_ROLE.where(groups.c.id == bindparam("id"))
_BY_INVITE = _WITH_ROLE.where(groups.c.invite == bindparam("invite"))


def checked(
    connection: Connection,
    group_id: str,
    player_id: int | None,
    action: Action,
    subject_id: int | None = None,
    *,
    lock: bool = False,
) -> tuple[Group, Actor]:
    """A group in which the player may do this."""
    if lock:
        lock_groups(connection, groups.c.id == group_id)
    row = connection.execute(_BY_ID, {"id": group_id, "viewer": player_id or 0}).first()
    if row is None:
        raise NotYoursError()
    actor = _actor(row, player_id)
    access.require(actor, action, subject_id=subject_id)
    return read_group(row), actor


def invited(connection: Connection, invite: str, player_id: int | None) -> tuple[Group, Actor]:
    """The group that an invite lets this player into."""
    key = {"invite": read_code(invite), "viewer": player_id or 0}
    row = connection.execute(_BY_INVITE, key).first()
    if row is None:
        raise NotFoundError("no group has this invite: it may have been replaced", "no_invite")
    actor = _actor(row, player_id)
    access.require(actor, Action.JOIN)
    return read_group(row), actor


def lock_groups(connection: Connection, which: ColumnElement[bool]) -> None:
    """A statement of its own, so that the next one sees what the last holder wrote."""
    ids = select(groups.c.id).where(which).order_by(groups.c.id)
    connection.execute(ids.with_for_update(key_share=True)).all()


def read_group(row: Row[*tuple[Any, ...]]) -> Group:
    return Group(*row[: len(Group._fields)])._replace(games=row.games.split())


def _actor(row: Row[*tuple[Any, ...]], player_id: int | None) -> Actor:
    if player_id == row.owner_id:
        return Actor(player_id, Role.OWNER)
    return Actor(
        player_id, Role.MEMBER if row.member else Role.REMOVED if row.removed else Role.STRANGER
    )
