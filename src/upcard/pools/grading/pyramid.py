"""A Pyramid player: takes what it sees, pyramid cards first, and now and then lets a pair go by."""

import numpy as np
from numpy.typing import NDArray

from upcard.pools.grading.table import (
    KING,
    NONE,
    Table,
    cards_in,
    draw,
    peek,
    places_held,
    rank,
    roll,
    shift,
    turn_up,
    write,
)
from upcard.solvers.jit import kernel
from upcard.solvers.registry import PYRAMID
from upcard.solvers.shapes import cover_masks

PLACES, REDEALS = 28, 2

Piles = NDArray[np.int64]

STOCK = PLACES
WASTE = PLACES + 1
HOME = PLACES + 2
COVERS = np.array(cover_masks(PYRAMID.rules[0]))

PYRAMID_CARD = 20
WHIM = 24
# A pair must score this much. Stock with waste has only its whim, so it is seldom taken.
WORTH_TAKING = 21


@kernel
def play(table: Table) -> float:
    """Play to the end, and return the share of the pyramid cleared."""
    redeals, in_play = REDEALS, np.empty(HOME, np.int64)
    while table.size[0]:
        held = places_held(table, PLACES)
        first, second = _choose(table, in_play[: _list_in_play(table, held, in_play)])
        if first != NONE:
            shift(table, first, HOME, 1)
            if second != HOME:
                shift(table, second, HOME, 1)
            write(table, first, second, 1)
        elif table.size[STOCK] or (redeals and table.size[WASTE]):
            if not table.size[STOCK]:
                redeals -= 1
            draw(table, STOCK, WASTE)
        else:
            break
        turn_up(table, STOCK)
    return 1 - cards_in(table, 0, PLACES) / PLACES


@kernel
def _list_in_play(table: Table, held: int, piles: Piles) -> int:
    count = 0
    for pile in range(HOME):
        if table.size[pile] and (pile >= PLACES or not held & COVERS[pile]):
            piles[count] = pile
            count += 1
    return count


@kernel
def _choose(table: Table, in_play: Piles) -> tuple[int, int]:
    """The piles of a pair, or a king's pile and HOME, or NONE to draw."""
    best, best_score = (NONE, NONE), WORTH_TAKING - 1
    for index, first in enumerate(in_play):
        wanted = KING - rank(peek(table, first, 0))
        if not wanted:
            return first, HOME
        for second in in_play[:index]:
            if rank(peek(table, second, 0)) == wanted:
                score = PYRAMID_CARD * (int(first < PLACES) + int(second < PLACES))
                score += roll(table, WHIM)
                if score > best_score:
                    best, best_score = (first, second), score
    return best
