"""`upcard deal`."""

import secrets
from typing import Annotated

import typer

from upcard.cli.options import GameName, Json, Options, game_with, parse_number
from upcard.cli.output import Answer, game_of, heading, report, table, wrapped
from upcard.formats.drawing import DEALING_ORDER


def deal(
    name: GameName,
    number: Annotated[
        str | None, typer.Argument(metavar="NUMBER", help="A deal number; by default any.")
    ] = None,
    option: Options = None,
    as_json: Json = False,
) -> None:
    """Show a deal."""
    game = game_with(name, option)
    chosen = (
        1 + secrets.randbelow(game.max_number) if number is None else parse_number(game, number)
    )
    answer = game.record() | {"number": chosen, "cards": " ".join(game.cards(chosen))}
    report([answer], as_json, _describe)


def _describe(answer: Answer) -> str:
    drawn = table(game_of(answer).deal(answer["number"]))
    return f"{heading(answer)}\n\n{drawn}\n\n{DEALING_ORDER}\n{wrapped(answer['cards'])}"
