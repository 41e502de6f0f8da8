"""`upcard deal`."""

import secrets
from typing import Annotated

import typer

from upcard.cli.layout import draw
from upcard.cli.options import GameName, Json, parse_number
from upcard.cli.output import Answer, heading, report, wrapped
from upcard.rules import find_game


def deal(
    name: GameName,
    number: Annotated[
        str | None, typer.Argument(metavar="NUMBER", help="A deal number; by default any.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show a deal."""
    game = find_game(name)
    chosen = (
        1 + secrets.randbelow(game.max_number) if number is None else parse_number(game, number)
    )
    answer = {"game": game.name, "number": chosen, "cards": " ".join(game.cards(chosen))}
    report([answer], as_json, _describe)


def _describe(answer: Answer) -> str:
    table = draw(find_game(answer["game"]).deal(answer["number"]))
    return f"{heading(answer)}\n\n{table}\n\nIn dealing order:\n{wrapped(answer['cards'])}"
