"""A quick search for a win on one order of the stock, and a simple player for grading.

The states, moves and prunings are the solver's. This search is greedy and gives up early, so it
counts as lost what could be won only by a narrow line; a player who cannot see the stock would
seldom find that line either.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import highest_bit, lowest_bit
from upcard.kernels.hashing import jitter, mix, shuffle
from upcard.kernels.heap import Heap, pop, push
from upcard.kernels.jit import kernel, lean_inline, lean_kernel
from upcard.rules.cards import KING
from upcard.solvers.pyramid.search import (
    MOST_CHILDREN,
    REDEALS,
    SLOTS,
    TOP,
    Search,
    expand,
    is_news,
    shape_of,
)
from upcard.solvers.pyramid.tables import CLEARED, PLACES, UNCOVERED, WITHOUT, Deal, Numbers, fill

SLOT_COST = 0.2
"""What going one card through the stock costs, against one move of clearing the pyramid."""
PROGRESS = 0.02
PYRAMID_CARD, MODEST_NOISE, WORTH_TAKING = 1.0, 0.6, 0.45


@kernel
def try_state(
    search: Search,
    deal: Deal,
    heap: Heap,
    unseen: Numbers,
    state: int,
    pairs: int,
    seed: int,
    results: NDArray[np.float64],
) -> None:
    """Search from a state, with each shuffle of the unseen ranks in the slots that hold -1."""
    slots = deal.slot_ranks.copy()
    for sample in range(len(results)):
        cards = unseen.copy()
        shuffle(cards, seed + sample)
        dealt = 0
        for slot in range(SLOTS):
            if slots[slot] < 0:
                deal.slot_ranks[slot] = cards[dealt]
                dealt += 1
        fill(deal)
        results[sample] = _search(search, deal, heap, state, pairs)


@lean_kernel
def _search(search: Search, deal: Deal, heap: Heap, state: int, pairs: int) -> float:
    progress, nodes = search.progress[0], search.nodes
    for index in range(len(search.seen)):
        search.seen[index] = 0
    nodes[1].state, nodes[1].pairs = state, pairs
    progress.nodes, heap[0], queued, fewest = 2, 0, 1, PLACES
    while progress.nodes + MOST_CHILDREN < len(nodes):
        while queued < progress.nodes:
            state = nodes[queued].state
            if shape_of(state) == CLEARED:
                return 1.0
            removals = deal.removals[shape_of(state)]
            fewest = min(fewest, removals)
            passed = (state >> TOP & 31) - SLOTS * (state >> REDEALS & 3)
            push(heap, removals + SLOT_COST * passed, queued)
            queued += 1
        if not heap[0]:
            break
        node = pop(heap)
        if is_news(search, nodes[node].state):
            expand(search, deal, node)
    return float(PROGRESS * (1 - fewest / PLACES))


@lean_kernel
def play_modestly(deal: Deal, shape: int, slots: int, top: int, redeals: int, seed: int) -> bool:
    """Take what is in view, pyramid cards first, and now and then let a pair go by."""
    while shape != CLEARED:
        waste, stock = slots & (1 << top) - 1, slots >> top << top
        in_play = UNCOVERED[shape] | (stock & -stock) << PLACES
        if waste:
            in_play |= 1 << PLACES + highest_bit(waste)
        seed = mix(seed)
        taken = _choose(deal, in_play, seed)
        slots &= ~(taken >> PLACES)
        places = taken & (1 << PLACES) - 1
        while places:
            shape = WITHOUT[shape, lowest_bit(places)]
            places &= places - 1
        if taken:
            continue
        if stock:
            top = lowest_bit(stock) + 1
        elif redeals:
            top, redeals = 0, redeals - 1
        else:
            return False
    return True


@lean_inline
def _choose(deal: Deal, in_play: int, seed: int) -> int:
    """The mask of a king or a pair, or 0 to draw. The slots follow the places."""
    best, best_score = 0, WORTH_TAKING
    while in_play:
        first = lowest_bit(in_play)
        others = in_play = in_play & in_play - 1
        if _rank(deal, first) == KING:
            return 1 << first
        while others:
            second = lowest_bit(others)
            others &= others - 1
            if _rank(deal, first) + _rank(deal, second) == KING:
                score = PYRAMID_CARD * (first < PLACES) + PYRAMID_CARD * (second < PLACES)
                score += MODEST_NOISE * jitter(seed + 64 * first + second)
                if score > best_score:
                    best, best_score = 1 << first | 1 << second, score
    return best


@lean_inline
def _rank(deal: Deal, at: int) -> int:
    return int(deal.place_ranks[at] if at < PLACES else deal.slot_ranks[at - PLACES])
