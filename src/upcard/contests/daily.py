"""The daily: one open deal for everyone, for a UTC day, as many tries as one likes."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

from upcard.contests.contest import Contest, Window
from upcard.contests.errors import NotFoundError, RefusedError
from upcard.pools import FIRST_DAY, daily_number
from upcard.rules import DAILY_GAMES, Game

ATTEMPT_LIFE = timedelta(days=30)
"""How long an attempt stays open, so that a result held up in a browser still finds it."""


class Unranked(StrEnum):
    """Why a win stays off the board. The values are stored."""

    PAST_DAY = "past-day"
    COACHED = "coached"
    HIDDEN = "hidden"


class View(StrEnum):
    """A daily's boards. Each holds every player's best win of one kind. The values are stored."""

    BEST = ""
    FIRST_TRY = "first"
    NO_UNDO = "no-undo"

    @classmethod
    def chosen(cls, *, first_try: bool, no_undo: bool) -> "View":
        if first_try and no_undo:
            raise RefusedError("choose first tries or wins with no undo, not both", "two_views")
        return cls.FIRST_TRY if first_try else cls.NO_UNDO if no_undo else cls.BEST

    def admits(self, *, first_try: bool, undos: int) -> bool:
        return {View.BEST: True, View.FIRST_TRY: first_try, View.NO_UNDO: not undos}[self]


@dataclass(frozen=True, slots=True)
class Daily(Contest):
    day: date

    @classmethod
    def of(cls, game: str, day: date, group_id: str | None = None) -> "Daily":
        return cls(game, 1, Window(start_of(day), end_of(day)), group_id, None, day)

    @property
    def number(self) -> int:
        return daily_number(self.game, self.day)

    def why_unranked(self, started_at: float, *, coached: bool, hidden: bool) -> Unranked | None:
        if not self.window.holds(started_at):
            return Unranked.PAST_DAY
        return Unranked.COACHED if coached else Unranked.HIDDEN if hidden else None


def find_daily(game: Game, day: date | None, now: float, group_id: str | None = None) -> Daily:
    """A daily that has been dealt: today's, unless a day is given."""
    return Daily.of(require_daily(game).name, dealt_day(day, utc_day(now)), group_id)


def require_daily(game: Game) -> Game:
    if not game.daily:
        detail = f"{game.key} has no daily deal: choose from {', '.join(DAILY_GAMES)}"
        raise RefusedError(detail, "no_daily")
    return game


def dealt_day(day: date | None, today: date) -> date:
    """A date that has had its dailies: today, unless one is given."""
    day = day or today
    if day > today:
        raise NotFoundError(f"the daily of {day} is not out yet: it is {today} in UTC", "not_out")
    if day < FIRST_DAY:
        raise NotFoundError(f"there is no daily before {FIRST_DAY}", "no_daily")
    return day


def utc_day(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()


def end_of(day: date) -> float:
    return start_of(day + timedelta(days=1))
