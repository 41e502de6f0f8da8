"""A player's own past: the calendar of wins, the run of days, and the export of everything."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

from upcard.store.database import Database
from upcard.store.results import unpack_events
from upcard.store.tables import Unranked, attempts, players, results, visits

EXPORT_VERSION = 1
_DAY = timedelta(days=1)
_NOT_EXPORTED = frozenset({"player_id", "recovery_hash"})


class DayWon(NamedTuple):
    games: list[str]
    on_the_day: bool
    """Whether one of the wins began on the day itself. Only those days make a run."""


class Runs(NamedTuple):
    current: int
    best: int


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def calendar(self, player_id: int) -> dict[date, DayWon]:
        wins = (
            select(results.c.day, results.c.game, results.c.unranked)
            .where(results.c.player_id == player_id)
            .distinct()
            .order_by(results.c.day, results.c.game)
        )
        days: dict[date, DayWon] = {}
        with self._database.reading() as connection:
            for day, game, unranked in connection.execute(wins):
                games, on_the_day = days.get(day, DayWon([], on_the_day=False))
                games = games if game in games else [*games, game]
                days[day] = DayWon(games, on_the_day or unranked != Unranked.PAST_DAY)
        return days

    def export(self, player_id: int) -> dict[str, Any]:
        """All that is stored about a player, but for the hashes of secrets, ready for JSON."""
        with self._database.reading() as connection:
            player = connection.execute(select(players).where(players.c.id == player_id))
            return {
                "version": EXPORT_VERSION,
                "player": next((_plain(row._asdict()) for row in player), None),
                "results": _owned(connection, results, player_id),
                "open_attempts": _owned(connection, attempts, player_id),
                "dailies_visited": _owned(connection, visits, player_id),
            }


def runs(calendar: dict[date, DayWon], today: date) -> Runs:
    """Days won in a row. A run is alive until a whole day passes without a win."""
    ending_on: dict[date, int] = {}
    for day in _kept_days(calendar):
        ending_on[day] = ending_on.get(day - _DAY, 0) + 1
    current = ending_on.get(today) or ending_on.get(today - _DAY, 0)
    return Runs(current, max(ending_on.values(), default=0))


def _kept_days(calendar: dict[date, DayWon]) -> Iterable[date]:
    return sorted(day for day, won in calendar.items() if won.on_the_day)


def _owned(connection: Connection, table: Table, player_id: int) -> list[dict[str, Any]]:
    rows = select(table).where(table.c.player_id == player_id).order_by(table.c.day, table.c.game)
    return [_plain(row._asdict()) for row in connection.execute(rows)]


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    plain = {}
    for name, value in row.items():
        if name == "events":
            value = unpack_events(value)
        elif name == "day":
            value = value.isoformat()
        elif name.endswith("_at"):
            value = datetime.fromtimestamp(value, UTC).isoformat(timespec="milliseconds")
        if name not in _NOT_EXPORTED:
            plain[str(name)] = value
    return plain
