"""A player's calendar of wins, and the streaks of days in it."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import select

from upcard.contests.daily import Unranked
from upcard.store.database import Database
from upcard.store.tables import results

_DAY = timedelta(days=1)


class DayWon(NamedTuple):
    games: list[str]
    on_the_day: bool
    """Whether one of the wins began on the day itself. Only those days make a streak."""


class Streaks(NamedTuple):
    current: int
    best: int


class Calendars:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_player(self, player_id: int) -> dict[date, DayWon]:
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


def streaks(calendar: dict[date, DayWon], today: date) -> Streaks:
    """Days won in a row. A streak is alive until a whole day passes without a win."""
    ending_on: dict[date, int] = {}
    for day in _kept_days(calendar):
        ending_on[day] = ending_on.get(day - _DAY, 0) + 1
    current = ending_on.get(today) or ending_on.get(today - _DAY, 0)
    return Streaks(current, max(ending_on.values(), default=0))


def _kept_days(calendar: dict[date, DayWon]) -> Iterable[date]:
    return sorted(day for day, won in calendar.items() if won.on_the_day)
