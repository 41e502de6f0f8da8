"""One level of the beam: score every move from its nodes, then keep the best that differ.

Nothing here proves anything, so it prunes freely and its tables may forget.
"""

from typing import NamedTuple

import numpy as np

from upcard.kernels.bits import lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.solvers.klondike.choices import wanted
from upcard.solvers.klondike.deadlocks import Deadlocks, find_deadlocks, known_deadlock
from upcard.solvers.klondike.estimate import Scales, bound, score, score_wastes
from upcard.solvers.klondike.nodes import (
    NODE_WORDS,
    Node,
    covering,
    load_node,
    played,
    store_node,
    uncovered,
)
from upcard.solvers.klondike.state import (
    CARDS_LEFT,
    COLUMNS,
    MAX_STOCK,
    Start,
    Words,
    drawable,
    scrambled,
    spare_columns,
)
from upcard.solvers.masks import ALL, KINGS, RANK, ready, safe, tops, twins

# A candidate is one word: its score, its parent's place in the level, and its move. Only the move
# of the line that leads the beam has no score.
_PARENT_SHIFT = 8
_SCORE_SHIFT = 32
_LEVEL_SCORE = 1 << 29
"""Added to every score, to keep it above zero."""

_MOST_MOVES = 2 * COLUMNS + 4 + 4
"""Two children for each column, four kings, and four cards to go home."""
_RELIEF = NODE_WORDS
"""A row of a level is a node, and then the burdens that it has shed."""
_EXTRA_BITS = (1 << 16) - 1
_CROWD = 6
"""How many nodes of a level may have the same cards left in the stock and the dealt places."""
_DEADLOCK_STATES = 2
"""How many states the search for deadlocks may spend for each node."""


class Beam(NamedTuple):
    layout: Words
    draw: int
    scales: Scales
    deadlocks: Deadlocks
    candidates: Words
    seen: Words
    """The top of a node's hash, with the fewest extra moves that have reached it."""
    crowds: Words
    waste_scores: Words


def new_beam(start: Start, scales: Scales, deadlocks: Deadlocks, width: int) -> Beam:
    slots = 1 << width.bit_length()
    return Beam(
        start.layout,
        start.draw,
        scales,
        deadlocks,
        candidates=np.empty(width * _MOST_MOVES + 1, np.int64),
        seen=np.zeros(16 * slots, np.int64),
        crowds=np.empty(2 * slots, np.int64),
        waste_scores=np.empty(MAX_STOCK + 1, np.int64),
    )


def new_level(width: int, first: Node) -> Words:
    level = np.zeros((width, NODE_WORDS + 1), np.int64)
    level[0, :NODE_WORDS] = *first.state, *first[1:]
    return level


@lean_kernel
def unpack(candidate: int) -> tuple[int, int]:
    """A candidate's parent and move."""
    return divmod(candidate & (1 << _SCORE_SHIFT) - 1, 1 << _PARENT_SHIFT)


@lean_kernel
def expand(beam: Beam, level: Words, count: int, best: int) -> int:
    """Add each move that could beat `best` to the `count` candidates; returns their new count."""
    layout, draw, scales = beam.layout, beam.draw, beam.scales
    scored_stock = -1
    for parent in range(len(level)):
        node = load_node(level[parent])
        if node.state.stock != scored_stock:
            scored_stock = node.state.stock
            score_wastes(layout, node.state, scales.weights, beam.waste_scores)
        for way, cards in enumerate(_options(layout, node, draw)):
            while cards:
                move = 4 * lowest_bit(cards) + way
                cards &= cards - 1
                child = played(layout, node, move, draw)
                if bound(child, scales.blockers, draw) < best:
                    total = score(child, scales.weights) + beam.waste_scores[child.waste]
                    total += _LEVEL_SCORE - _relief(scales, level[parent], move)
                    beam.candidates[count] = total << _SCORE_SHIFT | parent << _PARENT_SHIFT | move
                    count += 1
    return count


@lean_inline
def _options(layout: Words, node: Node, draw: int) -> tuple[int, int, int]:
    """The cards worth moving in each of the three ways."""
    state = node.state
    free = uncovered(node)
    next_home, settled = ready(state.home), safe(state.home)
    forced = free & next_home & settled
    if forced:
        return 0, 0, forced & -forced
    offer = drawable(layout, state, node.waste, draw)
    movers = (state.bases | tops(state.home) & ~settled) & wanted(layout, state, offer, 0)
    movers |= offer | covering(node, next_home)
    kings = KINGS if spare_columns(state.bases, state.loose) else 0
    return movers & (free >> RANK | kings), movers & twins(free) >> RANK, next_home & (free | offer)


@lean_inline
def _relief(scales: Scales, row: Words, move: int) -> int:
    """The burdens that a node has shed after this move."""
    state, card = load_node(row).state, move >> 2
    relief: int = row[_RELIEF] + scales.burdens[card] * ((state.stock | state.bases) >> card & 1)
    return relief


@lean_kernel
def select(beam: Beam, level: Words, ranked: Words, following: Words) -> tuple[int, int, int]:
    """Fill the next level, and move its candidates to the front of `ranked`.

    Returns its size, and the place and extra moves of its best win (or -1 and 0).
    """
    size, winner, extra = 0, -1, 0
    deadlock_credit = 0
    beam.crowds[:] = 0
    for candidate in ranked:
        parent, move = unpack(candidate)
        node = played(beam.layout, load_node(level[parent]), move, beam.draw)
        state = node.state
        mixed = scrambled(scrambled(state.key) + node.crossed + (node.waste << 52))
        slot, mark = mixed >> 36 & len(beam.seen) - 1, mixed & ~_EXTRA_BITS
        crowd = scrambled(state.key & CARDS_LEFT) >> 36 & len(beam.crowds) - 1
        if candidate >> _SCORE_SHIFT:
            if mark <= beam.seen[slot] <= mark | node.extra or beam.crowds[crowd] >= _CROWD:
                continue
            deadlock_credit += _DEADLOCK_STATES
            if deadlock_credit > 0 and not known_deadlock(beam.deadlocks, state):
                deadlock_credit -= find_deadlocks(beam.layout, beam.deadlocks, state)
            if known_deadlock(beam.deadlocks, state):
                continue
        beam.seen[slot] = mark | node.extra
        beam.crowds[crowd] += 1
        store_node(following[size], node)
        following[size, _RELIEF] = _relief(beam.scales, level[parent], move)
        ranked[size] = candidate
        if state.home == ALL and winner < 0:
            winner, extra = size, node.extra
        size += 1
        if size == len(following):
            break
    return size, winner, extra
