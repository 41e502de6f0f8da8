"""Groups and their members. Whatever locks both a player and a group takes the player first."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Row, bindparam, cast, func, select

from upcard.contests import access, limits
from upcard.contests.access import Action, Actor, Role
from upcard.contests.contest import Window
from upcard.contests.daily import utc_day
from upcard.contests.errors import ConflictError, NotFoundError
from upcard.store import players
from upcard.store.codes import random_code, random_id, read_code
from upcard.store.database import Database
from upcard.store.names import MAX_NAME_LENGTH, clean_name, name_key
from upcard.store.ranking import board_name
from upcard.store.standings import Page, Standing, by_totals, cut, ranked
from upcard.store.tables import entries, groups, members, removals, results

_INVITE_LENGTH = 16


class Group(NamedTuple):
    id: str
    name: str
    owner_id: int
    invite: str
    zone: str
    games: list[str]
    size: int


class Member(NamedTuple):
    id: int
    name: str


_EVERYONE = members.alias()
_SIZE = select(func.count()).where(_EVERYONE.c.group_id == groups.c.id).scalar_subquery()
_GROUP = select(*(groups.c[field] for field in Group._fields[:-1]), _SIZE)
_TOTALS: dict[str, ColumnElement[Any]] = {
    "wins": func.count(),
    "moves": func.sum(results.c.moves),
    "ms": cast(func.sum(results.c.ms), BigInteger),
}
_BEGUN_AT = results.c.finished_at - results.c.ms / 1000.0
_STANDINGS = ranked(
    select(
        members.c.player_id,
        members.c.name,
        *(total.label(name) for name, total in _TOTALS.items()),
        func.count().label("finished"),
    )
    .join_from(members, entries, entries.c.player_id == members.c.player_id)
    .join(results, results.c.id == entries.c.result_id)
    .where(
        members.c.group_id == bindparam("group_id"),
        entries.c.board.in_(bindparam("boards", expanding=True)),
        bindparam("opens_at") <= _BEGUN_AT,
        bindparam("closes_at") > _BEGUN_AT,
    )
    .group_by(members.c.player_id, members.c.name),
    *by_totals(_TOTALS),
    func.max(results.c.id),
)


class Groups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self,
        player_id: int,
        name: str,
        zone: str,
        games: Sequence[str],
        now: float,
        member_name: str | None = None,
    ) -> Group:
        invite = random_code(_INVITE_LENGTH)
        group = Group(random_id(), clean_name(name), player_id, invite, zone, list(games), 0)
        row = group._asdict() | {"games": " ".join(games), "created_at": now}
        del row["size"]
        with self._database.writing() as connection:
            player = players.lock(connection, player_id)
            connection.execute(groups.insert(), row)
            _admit(connection, group, player, member_name, now)
        return group._replace(size=1)

    def read(self, group_id: str, player_id: int | None) -> tuple[Group, Actor]:
        """A group, for one of its members alone."""
        with self._database.reading() as connection:
            return checked(connection, group_id, player_id, Action.READ)

    def invited(self, invite: str, player_id: int | None) -> tuple[Group, Actor]:
        """The group that an invite leads to."""
        with self._database.reading() as connection:
            return _invited(connection, invite, player_id)

    def of_player(self, player_id: int) -> list[Group]:
        own = _GROUP.join(members).where(members.c.player_id == player_id)
        with self._database.reading() as connection:
            return list(map(_group, connection.execute(own.order_by(members.c.joined_at))))

    def named(self, text: str, limit: int) -> list[Group]:
        """For the operator: the newest groups whose names hold this text."""
        matches = _GROUP.where(groups.c.name.icontains(text, autoescape=True))
        newest = matches.order_by(groups.c.created_at.desc()).limit(limit)
        with self._database.reading() as connection:
            return list(map(_group, connection.execute(newest)))

    def members(self, group: Group) -> list[Member]:
        names = select(members.c.player_id, members.c.name).filter_by(group_id=group.id)
        with self._database.reading() as connection:
            return [Member(*row) for row in connection.execute(names.order_by(members.c.name_key))]

    def standings(
        self, group: Group, window: Window, limit: int, offset: int, player_id: int | None
    ) -> Page[Standing]:
        """Totals over the group's games, of each member's best wins that began in a window."""
        first, last = map(utc_day, window)
        days = [first + timedelta(days) for days in range(-1, (last - first).days + 2)]
        boards = [board_name(game, day) for day in days for game in group.games]
        values = {"group_id": group.id, "boards": boards, **window._asdict()}
        with self._database.reading() as connection:
            return cut(connection, _STANDINGS, values, Standing, limit, offset, player_id)

    def join(self, invite: str, player_id: int, name: str | None, now: float) -> tuple[Group, str]:
        """The group, and the player's name in it. Joining again changes nothing."""
        with self._database.writing() as connection:
            player = players.lock(connection, player_id)
            _lock(connection, groups.c.invite == read_code(invite))
            group, actor = _invited(connection, invite, player_id)
            if access.allowed(actor, Action.READ):
                return group, _member_name(connection, group.id, player_id)
            return group, _admit(connection, group, player, name, now)

    def change(
        self,
        group_id: str,
        player_id: int | None,
        *,
        name: str | None = None,
        zone: str | None = None,
        games: Sequence[str] | None = None,
        owner_id: int | None = None,
    ) -> None:
        with self._changing(group_id, player_id, Action.MANAGE) as connection:
            if owner_id is not None:
                _member_name(connection, group_id, owner_id)
            given = {
                "name": None if name is None else clean_name(name),
                "zone": zone,
                "games": None if games is None else " ".join(games),
                "owner_id": owner_id,
            }
            if values := {field: value for field, value in given.items() if value is not None}:
                connection.execute(groups.update().filter_by(id=group_id).values(values))

    def replace_invite(self, group_id: str, player_id: int | None) -> str:
        """The old invite stops working. The new one lets in anyone, removed members too."""
        invite = random_code(_INVITE_LENGTH)
        with self._changing(group_id, player_id, Action.MANAGE) as connection:
            connection.execute(groups.update().filter_by(id=group_id).values(invite=invite))
            connection.execute(removals.delete().filter_by(group_id=group_id))
        return invite

    def rename_member(self, group_id: str, player_id: int | None, member_id: int, name: str) -> str:
        with self._changing(group_id, player_id, Action.RENAME_MEMBER, member_id) as connection:
            name, old = clean_name(name), _member_name(connection, group_id, member_id)
            if name_key(name) != name_key(old):
                _check_free(connection, group_id, name)
            member = members.update().filter_by(group_id=group_id, player_id=member_id)
            connection.execute(member.values(name=name, name_key=name_key(name)))
        return name

    def remove_member(self, group_id: str, player_id: int | None, member_id: int) -> None:
        """Leave, or take another member out."""
        with self._changing(group_id, player_id, Action.REMOVE_MEMBER, member_id) as connection:
            _member_name(connection, group_id, member_id)
            key = {"group_id": group_id, "player_id": member_id}
            connection.execute(members.delete().filter_by(**key))
            if member_id != player_id:
                connection.execute(removals.insert(), key)

    def close(self, group_id: str, player_id: int | None) -> None:
        """Delete a group with its contests. Its members' dailies stay theirs."""
        with self._changing(group_id, player_id, Action.MANAGE) as connection:
            connection.execute(groups.delete().filter_by(id=group_id))

    def close_as_operator(self, group_id: str) -> None:
        with self._database.writing() as connection:
            if not connection.execute(groups.delete().filter_by(id=group_id)).rowcount:
                raise NotFoundError(f"there is no group {group_id}", "no_group")

    @contextmanager
    def _changing(
        self, group_id: str, player_id: int | None, action: Action, subject_id: int | None = None
    ) -> Iterator[Connection]:
        with self._database.writing() as connection:
            checked(connection, group_id, player_id, action, subject_id, lock=True)
            yield connection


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
        _lock(connection, groups.c.id == group_id)
    row = connection.execute(_GROUP.where(groups.c.id == group_id)).first()
    if row is None:
        raise access.not_found()
    actor = _actor(connection, _group(row), player_id)
    access.require(actor, action, subject_id=subject_id)
    return _group(row), actor


def hand_over_all(connection: Connection, player_id: int) -> None:
    """Pass each of a player's groups to its longest-standing other member, or else delete it."""
    own = select(groups.c.id).join(members).where(members.c.player_id == player_id)
    _lock(connection, groups.c.id.in_(own))
    heir = (
        select(members.c.player_id)
        .where(members.c.group_id == groups.c.id, members.c.player_id != player_id)
        .order_by(members.c.joined_at, members.c.player_id)
        .limit(1)
    )
    owned = groups.c.owner_id == player_id
    connection.execute(groups.delete().where(owned, ~heir.exists()))
    connection.execute(groups.update().where(owned).values(owner_id=heir.scalar_subquery()))


def _lock(connection: Connection, which: ColumnElement[bool]) -> None:
    """A statement of its own, so that the next one sees what the last holder wrote."""
    ids = select(groups.c.id).where(which).order_by(groups.c.id)
    connection.execute(ids.with_for_update(key_share=True)).all()


def _group(row: Row[*tuple[Any, ...]]) -> Group:
    return Group(*row)._replace(games=row.games.split())


def _actor(connection: Connection, group: Group, player_id: int | None) -> Actor:
    if player_id == group.owner_id:
        return Actor(player_id, Role.OWNER)
    for table, role in ((members, Role.MEMBER), (removals, Role.REMOVED)):
        if connection.execute(
            table.select().filter_by(group_id=group.id, player_id=player_id)
        ).all():
            return Actor(player_id, role)
    return Actor(player_id)


def _invited(connection: Connection, invite: str, player_id: int | None) -> tuple[Group, Actor]:
    row = connection.execute(_GROUP.where(groups.c.invite == read_code(invite))).first()
    if row is None:
        raise NotFoundError("no group has this invite: it may have been replaced", "no_invite")
    actor = _actor(connection, _group(row), player_id)
    access.require(actor, Action.JOIN)
    return _group(row), actor


def _admit(
    connection: Connection, group: Group, player: players.Player, name: str | None, now: float
) -> str:
    limits.MEMBERS.check_room(group.size)
    joined = select(func.count()).where(members.c.player_id == player.id)
    limits.GROUPS.check_room(connection.execute(joined).scalar_one())
    if name is None:
        taken = set(connection.scalars(select(members.c.name_key).filter_by(group_id=group.id)))
        name = next(each for each in _numbered(player.name) if name_key(each) not in taken)
    else:
        _check_free(connection, group.id, name := clean_name(name))
    row = {"group_id": group.id, "player_id": player.id, "name": name, "name_key": name_key(name)}
    connection.execute(members.insert(), row | {"joined_at": now})
    return name


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME_LENGTH - 5].rstrip()} {number}"


def _check_free(connection: Connection, group_id: str, name: str) -> None:
    same = members.select().filter_by(group_id=group_id, name_key=name_key(name))
    if connection.execute(same).first():
        raise ConflictError("another member of the group has that name", "name_taken")


def _member_name(connection: Connection, group_id: str, player_id: int) -> str:
    name = select(members.c.name).filter_by(group_id=group_id, player_id=player_id)
    if (found := connection.scalar(name)) is None:
        raise NotFoundError("the group has no such member", "no_member")
    return str(found)
