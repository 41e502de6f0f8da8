"""What a rating is measured against. `training/scale.py` writes it from the coach's games."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from upcard.rules import Game

PATH = Path(__file__).with_name("scales.json")


class Scale(NamedTuple):
    coach: float | None
    """The coach's win rate. Without it, the mean of its chances at the start stands in."""
    turns: int
    """How many turns the coach's wins usually take."""


def scale_of(game: Game) -> Scale:
    scale = scales().get(game.name if game.ships else "", Scale(None, 0))
    return scale if game == game.default else scale._replace(coach=None)


@cache
def scales() -> dict[str, Scale]:
    return {name: Scale(**fields) for name, fields in json.loads(PATH.read_bytes()).items()}
