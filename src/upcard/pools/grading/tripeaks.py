"""A TriPeaks player: never draws while a card fits, and likes long streaks and turning cards up."""

import numpy as np

from upcard.pools.grading.table import (
    KING,
    NONE,
    Table,
    cards_in,
    draw,
    move,
    peek,
    places_held,
    rank,
    roll,
    turn_up,
)
from upcard.solvers.jit import kernel
from upcard.solvers.registry import TRIPEAKS
from upcard.solvers.shapes import cover_masks

PLACES = 28

STOCK = PLACES
WASTE = PLACES + 1
COVERS = np.array(cover_masks(TRIPEAKS.rules[0]))

FOLLOW_UP = 6
UNCOVERING = 5
LOOSENING = 1
WHIM = 10


@kernel
def play(table: Table) -> float:
    """Play to the end, and return the share of the peaks cleared."""
    held = places_held(table, PLACES)
    while held:
        place = _choose(table, held)
        if place != NONE:
            move(table, place, WASTE, 1)
            held ^= 1 << place
            for other in range(place):
                if not held & COVERS[other]:
                    turn_up(table, other)
        elif table.size[STOCK]:
            draw(table, STOCK, WASTE)
        else:
            break
    return 1 - cards_in(table, 0, PLACES) / PLACES


@kernel
def _choose(table: Table, held: int) -> int:
    best, best_score, waste = NONE, -1, peek(table, WASTE, 0)
    for place in range(PLACES):
        if _fits(peek(table, place, 0), waste):
            score = _worth(table, held, place) + roll(table, WHIM)
            if score > best_score:
                best, best_score = place, score
    return best


@kernel
def _worth(table: Table, held: int, place: int) -> int:
    card, opening, follow_up = peek(table, place, 0), 0, 0
    for other in range(PLACES):
        if COVERS[other] >> place & 1:
            opening += UNCOVERING if held & COVERS[other] == 1 << place else LOOSENING
        if _fits(peek(table, other, 0), card):
            follow_up = FOLLOW_UP
    return opening + follow_up


@kernel
def _fits(card: int, other: int) -> bool:
    gap = abs(rank(card) - rank(other))
    return card != NONE and (gap == 1 or gap == KING - 1)
