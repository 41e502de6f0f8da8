"""A* over Pyramid's positions.

A state is one integer with the fields below. Its bound is `Deal.removals`, which no move lowers
by more than one, so states leave the queue by their shortest lines. Each pruning keeps one of the
shortest wins:

1. A state with fewer pairs of a couple than `Deal.needs` is lost.
2. A state is dropped when the same cards lay the same way before, with no fewer redeals left.
3. An uncovered king in the pyramid leaves at once: it has to leave, and is nobody's partner.
4. A king on the stock is removed instead of drawn: both take a move, and it could only block.
5. After a draw, only the stock's top card is played. A pair within the pyramid could have gone
   before the draw, and the card just drawn could have been paired from the stock a move sooner.
   So drawing goes straight on to the next card that can be played.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import highest_bit, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import KING
from upcard.solvers.pyramid.tables import (
    CLEARED,
    UNCOVERED,
    WITHOUT,
    Deal,
    Numbers,
    covers,
    tally,
)

SLOTS = 24
"""Also the slot of the stock's top card when the stock is empty."""

# Where each field of a state starts. The lowest is the mask of the slots that hold a card.
TOP = SLOTS
SHAPE = TOP + 5
REDEALS = SHAPE + 11
DREW = REDEALS + 2
MOVES = DREW + 1

SLOT_MASK = (1 << SLOTS) - 1
LAYOUT_MASK = (1 << REDEALS) - 1

PRIORITIES = 128
"""More than the moves of any game: 74 draws and 52 removals."""
MOST_CHILDREN = 32
"""Nine cards in play make at most 17 pairs."""

PAUSED = -1
EXHAUSTED = -2

NODE = np.dtype(
    [("state", np.int64), ("pairs", np.int32), ("parent", np.int32), ("next", np.int32)]
)
"""`pairs` tallies the pairs left, and `next` links the nodes that wait at one priority."""
PROGRESS = np.dtype([("nodes", np.int64), ("seen", np.int64), ("priority", np.int64)])


class Search(NamedTuple):
    nodes: NDArray[np.void]
    """Node 0 stands for none."""
    queue: NDArray[np.int32]
    """By priority, the last node queued."""
    seen: Numbers
    """An open-addressed table of the states expanded, cut off above their redeals."""
    progress: NDArray[np.void]


@lean_kernel
def start(search: Search, deal: Deal, state: int, pairs: int) -> None:
    search.progress[0]["nodes"] = 1
    _queue(search, deal, 0, state, pairs)


@lean_kernel
def advance(search: Search, deal: Deal, steps: int) -> int:
    """Search until a win, whose node is returned, or for some steps, or until room runs out."""
    progress = search.progress[0]
    for _ in range(steps):
        if is_short_of_nodes(search) or is_short_of_table(search):
            break
        while not search.queue[progress["priority"]]:
            progress["priority"] += 1
            if progress["priority"] == PRIORITIES:
                return EXHAUSTED
        node = search.queue[progress["priority"]]
        search.queue[progress["priority"]] = search.nodes[node]["next"]
        state = search.nodes[node]["state"]
        if shape_of(state) == CLEARED:
            return int(node)
        if is_news(search, state):
            expand(search, deal, node)
    return PAUSED


@lean_kernel
def is_short_of_nodes(search: Search) -> bool:
    return bool(search.progress[0]["nodes"] + MOST_CHILDREN > len(search.nodes))


@lean_kernel
def is_short_of_table(search: Search) -> bool:
    return bool(2 * search.progress[0]["seen"] > len(search.seen))


@lean_kernel
def rehash(old: Numbers, new: Numbers) -> None:
    for index in range(len(old)):
        if old[index]:
            new[_index_of(new, old[index])] = old[index]


@lean_inline
def shape_of(state: int) -> int:
    return (state & LAYOUT_MASK) >> SHAPE


@lean_inline
def _top_of(state: int) -> int:
    return state >> TOP & 31


@lean_inline
def _index_of(seen: Numbers, state: int) -> int:
    """Where a state's layout is, or belongs, in the table."""
    index = (state & LAYOUT_MASK) * 0x1E3779B97F4A7C15 >> 36 & len(seen) - 1
    while seen[index] and (seen[index] ^ state) & LAYOUT_MASK:
        index = index + 1 & len(seen) - 1
    return index


@lean_inline
def is_news(search: Search, state: int) -> bool:
    entry = state & (1 << DREW) - 1
    index = _index_of(search.seen, entry)
    if search.seen[index] >= entry:
        return False
    search.progress[0]["seen"] += search.seen[index] == 0
    search.seen[index] = entry
    return True


@lean_inline
def _queue(search: Search, deal: Deal, parent: int, state: int, pairs: int) -> None:
    shape = shape_of(state)
    if not covers(pairs, deal.needs[shape]):
        return
    progress = search.progress[0]
    priority = (state >> MOVES) + deal.removals[shape]
    node = search.nodes[progress["nodes"]]
    node["state"], node["pairs"], node["parent"] = state, pairs, parent
    node["next"], search.queue[priority] = search.queue[priority], progress["nodes"]
    progress["nodes"] += 1


@lean_inline
def expand(search: Search, deal: Deal, node: int) -> None:
    state, pairs = search.nodes[node]["state"], search.nodes[node]["pairs"]
    moved = (state & ~(1 << DREW)) + (1 << MOVES)
    uncovered = UNCOVERED[shape_of(state)]
    kings = uncovered & deal.places_of[KING]
    if kings:
        _queue(search, deal, node, _without_place(moved, lowest_bit(kings)), pairs)
        return
    top = _top_of(state)
    waste = _waste_top(state)
    rank, waste_rank = deal.slot_ranks[top], deal.slot_ranks[waste]
    stock_played = _with_top(moved & ~(1 << top)) if rank else moved
    if rank == KING:
        _queue(search, deal, node, stock_played, pairs)
    else:
        drawn = _draw_on(deal, state)
        if drawn:
            _queue(search, deal, node, drawn, pairs)
    if rank and waste_rank and rank + waste_rank == KING:
        _queue(search, deal, node, stock_played ^ 1 << waste, pairs - tally(rank))
    if rank:
        _pair_with_pyramid(search, deal, node, stock_played, rank, uncovered)
    if state >> DREW & 1:
        return
    if waste_rank == KING:
        _queue(search, deal, node, moved ^ 1 << waste, pairs)
    elif waste_rank:
        _pair_with_pyramid(search, deal, node, moved ^ 1 << waste, waste_rank, uncovered)
    while uncovered:
        place = lowest_bit(uncovered)
        uncovered &= uncovered - 1
        rank = deal.place_ranks[place]
        if uncovered & deal.places_of[KING - rank]:
            _pair_with_pyramid(search, deal, node, _without_place(moved, place), rank, uncovered)


@lean_inline
def _pair_with_pyramid(
    search: Search, deal: Deal, node: int, state: int, rank: int, places: int
) -> None:
    """Queue each way to complete a pair, of which `state` has already lost a card of this rank."""
    partners = places & deal.places_of[KING - rank]
    while partners:
        child = _without_place(state, lowest_bit(partners))
        _queue(search, deal, node, child, search.nodes[node]["pairs"] - tally(rank))
        partners &= partners - 1


@lean_inline
def _draw_on(deal: Deal, state: int) -> int:
    """The state after drawing until the stock's top card can be played; 0 if it never can."""
    wanted = deal.wanted[shape_of(state)]
    top = _top_of(state)
    while top < SLOTS or state >> REDEALS & 3:
        step = 1 << TOP if top < SLOTS else -(1 << REDEALS) - (SLOTS << TOP)
        state = _with_top(state + step + (1 << MOVES))
        drawn, top = top, _top_of(state)
        if wanted >> top & 1 or deal.slot_ranks[drawn] + deal.slot_ranks[top] == KING:
            return state | 1 << DREW
    return 0


@lean_inline
def _with_top(state: int) -> int:
    """The state with its stock's top moved on past any empty slots."""
    return state + (lowest_bit((state | 1 << SLOTS) >> _top_of(state)) << TOP)


@lean_inline
def _waste_top(state: int) -> int:
    waste = state & (1 << _top_of(state)) - 1
    return highest_bit(waste) if waste else SLOTS


@lean_inline
def _without_place(state: int, place: int) -> int:
    shape = shape_of(state)
    return state + (int(WITHOUT[shape, place]) - shape << SHAPE)
