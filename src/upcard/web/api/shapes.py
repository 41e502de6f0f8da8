"""Pieces that several routes take or give."""

import re
from datetime import date
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from upcard.pools import FIRST_DAY, load_pool
from upcard.rules import GAMES, Game
from upcard.store import NotFoundError, boards

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def _read_day(text: object) -> date | None:
    if text is None or text == "":
        return None
    if not (isinstance(text, str) and _DATE.fullmatch(text)):
        raise ValueError("write a date as YYYY-MM-DD")
    return date.fromisoformat(text)


OptionalDay = Annotated[date | None, BeforeValidator(_read_day)]
EpochMs = Annotated[int, Field(description="Milliseconds since 1970, by the server's clock.")]
Par = Annotated[int | None, Field(description="The length of the solver's line.")]
Score = Annotated[int | None, Field(description="Null in a game that keeps no score.")]
GAME_EXAMPLES = list(GAMES)


class Problem(BaseModel):
    detail: str


class Entry(BaseModel):
    rank: int
    name: str
    moves: int
    score: Score
    ms: int
    first_try: bool
    replay: int | None = Field(description="For /api/replays/ID, once the day is over.")

    @classmethod
    def of(cls, entry: boards.Entry, *, day_is_over: bool) -> "Entry":
        return cls(**entry._asdict(), replay=entry.result_id if day_is_over else None)


def dealt_day(day: date | None, today: date) -> date:
    """A date that has had its daily: today, unless one is given."""
    day = day or today
    if day > today:
        raise NotFoundError(f"the daily of {day} is not out yet: it is {today} in UTC")
    if day < FIRST_DAY:
        raise NotFoundError(f"there is no daily before {FIRST_DAY}")
    return day


def par(game: str | Game, number: int) -> int | None:
    deal = load_pool(game).find(number)
    return deal.par if deal else None
