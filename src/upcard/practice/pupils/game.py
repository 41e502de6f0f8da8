"""A pupil's whole game: the best liked move each time, with no thought ahead and no undo."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.hashing import jitter, mix
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.practice.pupils.principles import Points, weigh
from upcard.practice.pupils.table import (
    DRAW,
    KLONDIKE,
    NONE,
    SPIDER,
    STOCK,
    WASTE,
    Moves,
    can_draw,
    card_at,
    is_won,
    list_moves,
    play,
)

WHIM = 2.0
NEVER = -50.0
"""A move that scores less is not even a last resort."""


@lean_kernel
def play_out(
    table: Any,
    known: int,
    seed: int,
    moves: Moves,
    points: Points,
    met: NDArray[np.int64],
    line: Moves,
) -> int:
    """The length of the line if it wins, and else 0. `known` has a bit for each principle."""
    key = changes = draws = 0
    for made in range(len(line)):
        # One who has gone right through the stock in vain takes what was passed up.
        passes = (
            draws * table.turned / (table.heights[STOCK] + table.heights[WASTE] + table.turned + 1)
        )
        idle = table.kind == KLONDIKE and passes > 1
        best, most = NONE, 0.0 if can_draw(table) and not idle else NEVER
        for index in range(list_moves(table, moves)):
            source, target, size = moves[index, 0], moves[index, 1], moves[index, 2]
            liking = weigh(table, source, target, size, points)
            liking += WHIM * jitter(mix(seed + made) + 64 * source + target)
            for principle in range(len(points)):
                liking += points[principle] * (known >> principle & 1)
            if liking > most and not _is_among(
                met, changes, key + _change(table, source, target, size)
            ):
                best, most = index, liking
        if best != NONE:
            source, target, size = moves[best, 0], moves[best, 1], moves[best, 2]
            met[changes], changes, draws = key, changes + 1, 0
            key += _change(table, source, target, size)
        elif can_draw(table) and not (idle and passes > 3):
            source, target, size, draws = STOCK, DRAW, 0, draws + 1
            changes *= table.kind != SPIDER
        else:
            return 0
        line[made, 0], line[made, 1], line[made, 2] = source, target, size
        play(table, source, target, size)
        if is_won(table):
            return made + 1
    return 0


@lean_inline
def _change(table: Any, source: int, target: int, size: int) -> int:
    """A position's key is the sum, over its cards, of a hash of each with what it lies on."""
    card = card_at(table, source, size - 1)
    return _lying(table, card, target, 0) - _lying(table, card, source, size)


@lean_inline
def _lying(table: Any, card: int, pile: int, depth: int) -> int:
    if table.kind < SPIDER or pile >= WASTE:
        under = 64 + pile
    elif pile >= table.columns:
        under = 60
    else:
        under = card_at(table, pile, depth) if table.heights[pile] > depth else 61
    return mix(card * 256 + under) >> 12


@lean_inline
def _is_among(keys: NDArray[np.int64], count: int, key: int) -> bool:
    while count and keys[count - 1] != key:
        count -= 1
    return count > 0
