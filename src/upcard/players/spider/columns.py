"""Spider's columns as shared linked lists of runs, and the buffers that a search works in.

A column is its top run (cards that descend in one suit) and the column below that. Each distinct
column is made once in a search, so its cost and its share of the network's hidden layer are
computed once, and a position is ten numbers. The list ends in a base, which has no run and counts
the face-down cards. A bare base with face-down cards stands for a card that the plan has turned
up: nothing moves on or off it.

Ranks count from 0. A card is four times its rank, plus its suit.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.hashing import mix
from upcard.kernels.heap import Heap
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import MOST_FEATURES, WIDTH, Features, Floats
from upcard.kernels.slots import find_slot

COLUMNS, RANKS, SUITS, CARDS = 10, 13, 4, 104
KING = RANKS - 1
FLOOR = RANKS * SUITS
"""What the bottom card of a column lies on. FLOOR + 1 + n is the face-down pile of column n."""
SUPPORTS = FLOOR + 1 + COLUMNS
MOST_NODES, MOST_COLUMNS = 1_000_000, 200_000
"""These keep a search within about 180 MB."""

# The cost that steers the search. The network, not this, chooses among the positions found.
FACE_DOWN, FACE_DOWN_ROOT, COVERED = 13.0, 9.0, 8.0
OFF_SUIT, BREAK, BREAK_ROOT, RISE = 11.0, 12.0, 2.5, 2.0
RUN_SQUARED, FINISHED_RUN = -0.2, -43.0
KING_ON_FLOOR, OTHER_ON_FLOOR = -2.0, 5.0

COLUMN = np.dtype(
    [
        ("key", "i8"),
        ("slot", "i4"),
        ("below", "i4"),
        ("links", "f4"),  # what the runs cost, each with the card that it lies on
        ("cost", "f4"),
        ("suit", "i1"),
        ("head", "i1"),  # the run's highest rank
        ("tail", "i1"),
        ("top", "i1"),  # the top card, or a base's number among the SUPPORTS
        ("face_down", "i1"),
        ("runs", "i1"),
        ("breaks", "i1"),  # runs that lie on a face-up card which is not their parent
        ("cards", "i1"),
        ("root", "i1"),  # the rank of the lowest face-up card
        ("summed", "?"),
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("key", "i8"),
        ("columns", "i4", COLUMNS),
        ("slot", "i4"),
        ("parent", "i4"),
        ("cost", "f4"),
        ("priority", "f4"),
        ("score", "f4"),  # as an ending, or minus infinity
        ("depth", "i2"),
        ("focus", "i1"),  # a column that the next move should use, since it was just uncovered
        ("parting", "?"),  # whether its turn has come for the moves that part a run
        ("source", "i1"),
        ("target", "i1"),
        ("count", "i1"),
        ("cards", "i1"),
        ("empty", "i1"),
        ("turned", "i1"),
    ],
    align=True,
)
STATE = np.dtype(
    [
        ("columns", "i8"),
        ("nodes", "i8"),
        ("mask", "i8"),
        ("deals", "i8"),
        ("strict", "?"),
        ("routing", "?"),  # whether costs count the moves to a goal
        ("seed", "i8"),
        ("noise", "f8"),
        ("crowds", "i4", 256),  # nodes made, by a hash of their kind
        ("best", "i8"),
        ("best_score", "f8"),
        ("best_value", "f8"),
        ("least_cost", "f8"),
        ("tidiest", "i8"),
        ("face_up", "i8", RANKS + 2),  # by rank + 1
        ("unseen", "i8", RANKS + 2),
        ("missing", "i8", SUITS),  # how many ranks of a suit are nowhere face up
        ("wanted", "u1", (SUPPORTS, FLOOR)),  # whether the goal has a card on a support
    ],
    align=True,
)


class Table(NamedTuple):
    cards: NDArray[np.int8]
    """By column, bottom first. A search never reads the face-down ones."""
    heights: NDArray[np.int64]
    face_down: NDArray[np.int64]


class Buffers(NamedTuple):
    state: NDArray[Any]
    columns: NDArray[Any]
    nodes: NDArray[Any]
    column_slots: NDArray[np.int32]
    node_slots: NDArray[np.int32]
    heap: Heap
    sums: Floats
    """Each column's share of the hidden layer, then the share that all positions have."""
    layer: Floats
    features: Features


def new_table() -> Table:
    return Table(np.zeros((COLUMNS, CARDS), np.int8), *np.zeros((2, COLUMNS), np.int64))


def new_buffers(nodes: int) -> Buffers:
    """Room for a search. Pages that it never touches cost nothing."""
    nodes = min(nodes + 1024, MOST_NODES)
    columns, slots = min(2 * nodes, MOST_COLUMNS), 4 << nodes.bit_length()
    return Buffers(
        np.zeros(1, STATE),
        np.zeros(columns, COLUMN),
        np.zeros(nodes, NODE),
        np.zeros(slots, np.int32),
        np.zeros(slots, np.int32),
        np.zeros(2 * nodes, np.int64),
        np.zeros((columns + 1, WIDTH), np.float32),
        np.zeros(WIDTH, np.float32),
        np.zeros(MOST_FEATURES, np.int16),
    )


@lean_inline
def make_base(buffers: Buffers, place: int, face_down: int) -> int:
    state = buffers.state[0]
    base = buffers.columns[state.columns]
    base.top = FLOOR + 1 + place if face_down else FLOOR
    base.key = mix(base.top)
    base.slot = base.below = -1
    base.face_down = base.cards = face_down
    base.runs = base.breaks = base.links = 0
    left = 0 if state.routing else max(face_down - 1, 0)
    base.cost = FACE_DOWN * left + FACE_DOWN_ROOT * np.sqrt(left)
    base.summed = False
    state.columns += 1
    return int(state.columns - 1)


@lean_kernel
def stack_run(
    state: Any, columns: Any, slots: Any, under: int, suit: int, head: int, tail: int
) -> int:
    """The column made by laying a run on another. It may join that one's top run, and leave."""
    below = columns[under]
    if below.runs and below.suit == suit and below.tail == head + 1:
        head, under = below.head, below.below
        below = columns[under]
    if head - tail == KING:
        return under
    key = mix(below.key + (suit << 8 | head << 4 | tail))
    slot = find_slot(slots, columns, state.columns, state.mask, key)
    if slot >= 0:
        return int(slots[slot])
    column = columns[state.columns]
    slots[~slot] = state.columns
    column.key, column.slot, column.below = key, ~slot, under
    column.suit, column.head, column.tail, column.top = suit, head, tail, tail * SUITS + suit
    column.face_down = below.face_down
    column.cards = below.cards + head - tail + 1
    column.runs = below.runs + 1
    column.breaks = below.breaks + (below.runs > 0 and below.tail != head + 1)
    column.root = below.root if below.runs else head
    column.summed = False
    if state.routing:
        _count_misplaced(state, column, below)
    else:
        _price(column, below)
    state.columns += 1
    return int(state.columns - 1)


@lean_inline
def _price(column: Any, below: Any) -> None:
    links = below.links + RUN_SQUARED * (column.head - column.tail + 1) ** 2
    if column.breaks > below.breaks:
        links += BREAK + RISE * (column.head > below.tail)
    elif below.runs:
        links += OFF_SUIT
    column.links = links
    cost = links + BREAK_ROOT * np.sqrt(column.breaks)
    if column.face_down:
        cost += FACE_DOWN * column.face_down + FACE_DOWN_ROOT * np.sqrt(column.face_down) + COVERED
    elif column.root == KING:
        cost += KING_ON_FLOOR
    elif column.runs > 1:
        cost += OTHER_ON_FLOOR
    column.cost = cost


@lean_inline
def _count_misplaced(state: Any, column: Any, below: Any) -> None:
    """A move changes what one card lies on, so this never overstates the moves to the goal."""
    cost, support = below.cost, below.top
    for rank in range(column.head, column.tail - 1, -1):
        card = rank * SUITS + column.suit
        cost += not state.wanted[support, card]
        support = card
    column.cost = cost
