"""Handing a position to its family's player, and reading back what it did."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import cast

import numpy as np

from upcard.pools.grading.table import NONE, TABLE, Table
from upcard.rules import Position
from upcard.rules.notation import DRAW, HOME, Line, format_move


def play_outs(start: Position, seeds: Iterable[int]) -> list[float]:
    """For each seed, how far the player gets from the start of a deal: 1 is a win."""
    play, laid_out = _player(start), _lay_out(start)
    return [play(_seeded(laid_out, seed)) for seed in seeds]


def played_line(start: Position, seed: int) -> Line:
    """The moves of one play-out."""
    table = _seeded(_lay_out(start), seed)
    _player(start)(table)
    sources = list(start.piles())
    targets = [HOME if name.startswith(HOME) else name for name in sources]
    return tuple(
        DRAW if target == NONE else format_move(sources[source], targets[target], size)
        for source, target, size in table["log"][: table["count"]].tolist()
    )


def _player(start: Position) -> Callable[[Table], float]:
    module = import_module(f"{__package__}.{start.game.family}")
    return cast(Callable[[Table], float], module.play)


def _lay_out(start: Position) -> Table:
    table = np.zeros(1, TABLE)[0]
    for index, (cards, face_down) in enumerate(start.piles().values()):
        table["cards"][index, : len(cards)] = [card.ordinal for card in cards]
        table["size"][index] = len(cards)
        table["face_down"][index] = face_down
    table["draw"] = getattr(start, "draw", 1)
    return table


def _seeded(laid_out: Table, seed: int) -> Table:
    table = laid_out.copy()
    table["random"] = seed
    return table
