"""Arguments and options that several commands share."""

import math
from typing import Annotated

import typer

from upcard.cli.output import given_games
from upcard.formats.orientation import Orientation
from upcard.rules import GAMES, Game, UpcardError, find_game
from upcard.rules.errors import quote

MAX_JOBS = 512


class UsageError(UpcardError):
    """The command was called wrongly."""


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise UsageError("--seconds takes a number above 0")
    return seconds


_GAME = typer.Argument(
    metavar="GAME",
    help=f"A rules file, FILE.toml, or one of {', '.join(GAMES)}.",
    show_default=False,
)
_DEALS = typer.Argument(metavar="DEALS", help="A deal NUMBER, or a range FIRST-LAST.")

GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
Deals = Annotated[str, _DEALS]
OptionalDeals = Annotated[str | None, _DEALS]
File = Annotated[
    str | None,
    typer.Option("--file", "-f", metavar="FILE", help="A file of records; - is standard input."),
]
Board = Annotated[
    str | None,
    typer.Option("--board", metavar="FILE", help="One position, as other programs write it."),
]
Layout = Annotated[
    Orientation | None,
    typer.Option(help="Whether the board's lines are rows or columns, where it could be either."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Change a rule. It can be repeated."),
]
Seconds = Annotated[
    float | None,
    typer.Option(metavar="S", callback=_check_seconds, help="Spend at most S seconds on each."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, max=MAX_JOBS, metavar="N", help="Use N cores, not all."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at tcp://HOST:PORT."),
]


def game_with(name: str, options: list[str] | None = None) -> Game:
    pairs = [option.partition("=") for option in options or ()]
    for option, equals, _ in pairs:
        if not equals:
            raise UsageError(f"write --option NAME=VALUE, as in redeals=2, not {quote(option)}")
    game = find_game(name, {option: value for option, _, value in pairs})
    given_games[game.name] = game.default
    return game


def optional_game(name: str | None, options: list[str] | None = None) -> Game | None:
    if name is None and options:
        raise UsageError('--option needs a GAME; a record can have its own "options"')
    return None if name is None else game_with(name, options)


def parse_number(game: Game, text: str) -> int:
    digits = text.strip().lower()
    if game.rules.pack.shuffle == "microsoft":
        digits = digits.removeprefix("ms")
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
