"""Who is waiting for a contest to start. A page says so again and again, while it is open."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, func, select

from upcard.contests import limits
from upcard.contests.access import Action
from upcard.contests.contest import Phase
from upcard.contests.sealed import SealedContest
from upcard.store import contests, players, tables
from upcard.store.database import Database
from upcard.store.tables import lobbies, members

PRESENT_SECONDS = 45


class Waiter(NamedTuple):
    player_id: int
    name: str


_HERE = lobbies.c.contest_id == bindparam("which")
_OWN = _HERE & (lobbies.c.player_id == bindparam("who"))
_RENEW = lobbies.update().where(_OWN)
_NAME = select(lobbies.c.name).where(_OWN)
_MEMBER = (members.c.group_id == tables.contests.c.group_id) & (
    members.c.player_id == lobbies.c.player_id
)
_PRESENT = (
    select(
        lobbies.c.player_id, func.coalesce(members.c.name, lobbies.c.name, tables.players.c.name)
    )
    .join_from(lobbies, tables.contests)
    .join(tables.players, tables.players.c.id == lobbies.c.player_id)
    .outerjoin(members, _MEMBER)
    .where(
        _HERE,
        lobbies.c.seen_at > bindparam("since"),
        tables.players.c.hidden == false(),
        tables.contests.c.group_id.is_(None) | members.c.name.is_not(None),
    )
    .order_by(lobbies.c.came_at, lobbies.c.player_id)
)


class Lobbies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def wait(self, contest_id: str, player_id: int, name: str | None, now: float) -> None:
        """List a player for a while. After the start there is no lobby, and this does nothing."""
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            contest, _ = contests.checked(connection, contest_id, player_id, Action.WAIT, now)
            if contest.phase(now) is not Phase.LOBBY:
                return
            contests.hold_open(connection, contest_id)
            seen = {"seen_at": now} | ({"name": name} if name and not contest.group_id else {})
            if not connection.execute(
                _RENEW, {"which": contest_id, "who": player_id} | seen
            ).rowcount:
                _make_room(connection, contest_id, now)
                row = {"contest_id": contest_id, "player_id": player_id, "came_at": now}
                connection.execute(lobbies.insert(), row | seen)

    def present(self, contest: SealedContest, now: float) -> list[Waiter]:
        """In the order in which they came."""
        if contest.phase(now) is not Phase.LOBBY:
            return []
        with self._database.querying() as connection:
            values = {"which": contest.id, "since": now - PRESENT_SECONDS}
            return list(map(Waiter._make, connection.execute(_PRESENT, values).all()))


def name_given(connection: Connection, contest_id: str, player_id: int) -> str | None:
    name: str | None = connection.scalar(_NAME, {"which": contest_id, "who": player_id})
    return name


def _make_room(connection: Connection, contest_id: str, now: float) -> None:
    key = {"which": contest_id}
    held = connection.execute(select(func.count()).where(_HERE), key).scalar_one()
    if held >= limits.ENTRANTS.most:
        gone = lobbies.delete().where(_HERE, lobbies.c.seen_at <= now - PRESENT_SECONDS)
        limits.ENTRANTS.check_room(held - connection.execute(gone, key).rowcount)
