"""A group's seasons. Each adds up the points of the contests that closed in it."""

from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, func, select

from upcard.contests.access import Action
from upcard.contests.errors import ConflictError, NotFoundError
from upcard.store import contests, membership, tables
from upcard.store.database import Database
from upcard.store.tables import entrants, members, players, season_winners, seasons

LISTED_SEASONS = 50


class Standing(NamedTuple):
    rank: int
    """Equal points share one."""
    player_id: int
    name: str
    points: int
    played: int
    left: bool


class Ended(NamedTuple):
    number: int
    ended_at: float
    winners: list[str]


class Season(NamedTuple):
    number: int
    present: int
    standings: list[Standing]
    past: list[Ended]
    """The group's latest seasons that have ended, the last first."""


_HIDDEN = select(players.c.id).where(tables.HIDDEN)
_GROUP = bindparam("group_id", type_=Text)
_SUMS = (
    select(
        entrants.c.player_id,
        func.max(entrants.c.name).label("name"),
        func.sum(entrants.c.points).label("points"),
        func.count().label("played"),
    )
    .join_from(tables.contests, entrants)
    .where(
        tables.contests.c.group_id == _GROUP,
        tables.contests.c.season == bindparam("season"),
        entrants.c.points.is_not(None),
        entrants.c.player_id.not_in(_HIDDEN),
    )
    .group_by(entrants.c.player_id)
    .subquery()
)
_STANDINGS = (
    select(
        func.rank().over(order_by=_SUMS.c.points.desc()),
        _SUMS.c.player_id,
        func.coalesce(members.c.name, _SUMS.c.name),
        *_SUMS.c["points", "played"],
        members.c.name.is_(None),
    )
    .outerjoin_from(
        _SUMS, members, (members.c.group_id == _GROUP) & (members.c.player_id == _SUMS.c.player_id)
    )
    .order_by(_SUMS.c.points.desc(), _SUMS.c.played, _SUMS.c.player_id)
)
_WON_BY = (
    (season_winners.c.group_id == seasons.c.group_id)
    & (season_winners.c.season == seasons.c.season)
    & season_winners.c.player_id.not_in(_HIDDEN)
)
_PAST = (
    select(*seasons.c["season", "ended_at"], season_winners.c.name)
    .outerjoin_from(seasons, season_winners, _WON_BY)
    .where(seasons.c.group_id == _GROUP, seasons.c.season >= bindparam("since"))
    .order_by(seasons.c.season.desc(), season_winners.c.player_id)
)
_UNCOUNTED = (
    select(tables.contests.c.id)
    .filter_by(group_id=_GROUP, season=None)
    .where(tables.contests.c.settled | (tables.contests.c.closes_at <= bindparam("now")))
    .order_by(tables.contests.c.id)
)


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, group_id: str, number: int | None, now: float) -> Season:
        """The present season, unless another's number is given."""
        with self._database.querying() as connection:
            due = connection.scalars(_UNCOUNTED, {"group_id": group_id, "now": now}).all()
        for contest_id in due:
            contests.settle_alone(self._database, contest_id, group_id, now)
        with self._database.reading() as connection:
            present = contests.present_season(connection, group_id)
            if (number := number or present) > present:
                raise NotFoundError(f"the group has seasons 1 to {present}", "no_season")
            rows = connection.execute(
                _PAST, {"group_id": group_id, "since": present - LISTED_SEASONS}
            )
            past = [
                Ended(*ended, [row.name for row in winners if row.name])
                for ended, winners in groupby(rows, lambda row: (row.season, row.ended_at))
            ]
            return Season(number, present, _standings(connection, group_id, number), past)

    def end(self, group_id: str, player_id: int | None, now: float) -> None:
        """Begin the next season. Contests that are still open will count in that one."""
        with self._database.writing() as connection:
            membership.checked(connection, group_id, player_id, Action.MANAGE, lock=True)
            for id in connection.scalars(_UNCOUNTED, {"group_id": group_id, "now": now}).all():
                contests.settle(connection, id, group_id, now)
            number = contests.present_season(connection, group_id)
            if not (standings := _standings(connection, group_id, number)):
                raise ConflictError("nobody has a point in this season yet", "empty_season")
            key = {"group_id": group_id, "season": number}
            connection.execute(seasons.insert(), key | {"ended_at": now})
            winners = [
                key | {"player_id": row.player_id, "name": row.name, "points": row.points}
                for row in standings
                if row.rank == 1
            ]
            connection.execute(season_winners.insert(), winners)


def _standings(connection: Connection, group_id: str, number: int) -> list[Standing]:
    rows = connection.execute(_STANDINGS, {"group_id": group_id, "season": number}).all()
    return list(map(Standing._make, rows))
