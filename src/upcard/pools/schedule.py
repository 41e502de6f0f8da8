"""The daily schedule: a fixed shuffle of a pool, stored so that a growing pool moves no date."""

import zlib
from datetime import date
from functools import cache
from pathlib import Path

from upcard.pools.files import SHIPPED, PoolError, format_header, parse_table, read_text
from upcard.pools.pool import Pool
from upcard.rules import Game, game_named
from upcard.rules.shuffle import shuffle

FIRST_DAY = date(2026, 1, 1)
MIN_DAYS = 1500
"""A pool gets its schedule once it can fill this many days without a repeat."""

Schedule = tuple[int, ...]
"""A deal number a day from `FIRST_DAY`. After its last day, a schedule starts again."""


def daily_number(game: str | Game, day: date) -> int:
    """The deal of a date. There is one for `FIRST_DAY` and for every date after it."""
    if day < FIRST_DAY:
        raise PoolError(f"there is no daily deal before {FIRST_DAY}")
    game = game_named(game) if isinstance(game, str) else game
    if not game.daily:
        raise PoolError(f"{game.key} has no daily deal")
    schedule = load_schedule(game)
    return schedule[(day - FIRST_DAY).days % len(schedule)]


@cache
def load_schedule(game: Game) -> Schedule:
    return read_schedule(game, schedule_path(game))


def schedule_path(game: Game, folder: Path = SHIPPED) -> Path:
    return folder / f"{game.name}.days"


def read_schedule(game: Game, path: Path) -> Schedule:
    _, numbers = parse_table(read_text(path), path, game, "schedule", int)
    return tuple(numbers)


def draw_schedule(pool: Pool) -> str:
    """The text of a schedule that deals each of a pool's deals once."""
    # Seeded by name, so that games with much the same numbers do not share an order.
    numbers = shuffle([deal.number for deal in pool.deals], zlib.crc32(pool.game.name.encode()))
    header = format_header(pool.game, "schedule", start=FIRST_DAY)
    return header + "".join(f"{number}\n" for number in numbers)
