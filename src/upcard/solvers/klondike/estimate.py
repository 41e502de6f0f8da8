"""How many extra moves a win will take: a bound that is certain, and a score that is closer."""

from typing import NamedTuple

import numpy as np

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import SUIT_CARDS
from upcard.solvers.klondike.nodes import Node, draws_for, uncovered
from upcard.solvers.klondike.state import (
    BENEATH,
    STOCK_ORDER,
    Start,
    State,
    Words,
    fitting,
    spare_columns,
    stock_places,
)
from upcard.solvers.masks import CARDS, RANK, mask_of, ready, upwards

MOVE = 32
"""What one extra move scores. Lower scores are better."""


class Weights(NamedTuple):
    # For each card still where it was dealt:
    dealt: int
    blocker: int
    """More if it lies above a lower card of its suit."""
    depth: int
    """More for each card beneath it."""
    over_lower: int
    """More for each card of a lower rank beneath it."""
    # For each card of the stock:
    stock: int
    undrawn: int
    waste: int
    waste_blocker: int
    """More if it lies above a lower card of its suit in the waste."""
    waste_rise: int
    """More if it lies right on a lower rank there."""
    # For the columns and the homes:
    loose: int
    stranded: int
    free_base: int
    """For each base that can move now."""
    covered_base: int
    spare_column: int
    rank_home: int
    """For each rank that is all home."""


WEIGHTS = {
    1: Weights(20, 16, 2, 8, 30, 26, 8, 18, 8, 6, 32, -4, -8, 12, -8),
    3: Weights(16, 26, 6, 3, 38, 8, 4, 5, 2, 10, 32, -2, -8, 12, -8),
}
"""For each size of draw."""

_HIGHER_IN_SUIT = np.array([mask_of(SUIT_CARDS[card.suit][card.rank :]) for card in CARDS])


class Scales(NamedTuple):
    """The weights, worked out for the cards of one position."""

    weights: Weights
    blockers: int
    """The dealt cards that lie above a lower card of their suit, and so must move to a column."""
    burdens: Words
    """What each card scores until it leaves the stock or the place where it was dealt."""


def scales_for(start: Start) -> Scales:
    weights = WEIGHTS[start.draw]
    burdens = np.empty(len(CARDS), np.int64)
    return Scales(weights, _weigh(start.layout, start.state.stock, weights, burdens), burdens)


@lean_kernel
def _weigh(layout: Words, stock: int, weights: Weights, burdens: Words) -> int:
    blockers = 0
    for card in range(len(burdens)):
        beneath = layout[BENEATH, card]
        blocks = upwards(beneath) >> card & 1
        blockers |= blocks << card
        lower_ranks = (1 << card // RANK * RANK) - 1
        burdens[card] = (
            (weights.stock if stock >> card & 1 else weights.dealt)
            + weights.blocker * blocks
            + weights.depth * count_bits(beneath)
            + weights.over_lower * count_bits(beneath & lower_ranks)
        )
    return blockers


@lean_kernel
def bound(node: Node, blockers: int, draw: int) -> int:
    """No win through this node has fewer extra moves: blockers must move, and cards be drawn."""
    state = node.state
    undrawn = count_bits(state.stock) - node.waste
    unmoved = blockers & ~(state.home | state.loose)
    return node.extra + count_bits(unmoved) + draws_for(undrawn, draw)


@lean_inline
def score_wastes(layout: Words, state: State, weights: Weights, scores: Words) -> None:
    """Score the waste at every size that this stock can give it."""
    places = stock_places(state)
    size = blocked = scores[0] = 0
    last = len(_HIGHER_IN_SUIT)
    while places:
        card = layout[STOCK_ORDER, lowest_bit(places)]
        places &= places - 1
        scores[size + 1] = (
            scores[size]
            + weights.waste
            + weights.waste_blocker * (blocked >> card & 1)
            + weights.waste_rise * (card // RANK > last // RANK)
        )
        blocked |= _HIGHER_IN_SUIT[card]
        size, last = size + 1, card


@lean_inline
def score(node: Node, weights: Weights) -> int:
    """A node's score, but for its burdens and its waste."""
    state = node.state
    free = uncovered(node)
    return (
        MOVE * node.extra
        + weights.undrawn * (count_bits(state.stock) - node.waste)
        + weights.loose * count_bits(state.loose)
        + weights.stranded * count_bits(node.stranded)
        + weights.free_base * count_bits(state.bases & (fitting(state) | ready(state.home) & free))
        + weights.covered_base * count_bits(state.bases & ~free)
        + weights.spare_column * spare_columns(state.bases, state.loose)
        + weights.rank_home * (lowest_bit(~state.home) // RANK)
    )
