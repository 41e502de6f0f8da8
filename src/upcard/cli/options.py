"""Arguments and options that several commands share."""

from typing import Annotated

import typer

from upcard.rules import GAMES, Game, UpcardError, find_game
from upcard.rules.errors import quote

MAX_JOBS = 512

_GAME = typer.Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.", show_default=False)
_FILE = typer.Option(
    "--file", "-f", metavar="FILE", help="Records, one a line; - is standard input."
)

GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
File = Annotated[str, _FILE]
OptionalFile = Annotated[str | None, _FILE]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, max=MAX_JOBS, metavar="N", help="Use N cores, not all."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at tcp://HOST:PORT."),
]


class UsageError(UpcardError):
    """The command was called wrongly."""


def optional_game(name: str | None) -> Game | None:
    return None if name is None else find_game(name)


def parse_number(game: Game, text: str) -> int:
    digits = text.strip()
    in_range = digits.isdecimal() and len(digits) < 30 and 1 <= int(digits) <= game.max_number
    if not in_range:
        raise UsageError(
            f"{quote(text)} is not a {game.name} deal number: they run from 1 to {game.max_number}"
        )
    return int(digits)


def parse_range(game: Game, text: str) -> range:
    """NUMBER, or FIRST-LAST with both ends included."""
    first, dash, last = text.partition("-")
    if dash and not (first and last):
        raise UsageError(f"{quote(text)} is not a range: write FIRST-LAST, as in 1-100")
    numbers = range(parse_number(game, first), parse_number(game, last or first) + 1)
    if not numbers:
        raise UsageError(f"the range {quote(text)} runs backwards: write FIRST-LAST, as in 1-100")
    return numbers
