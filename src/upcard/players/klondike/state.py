"""Klondike as bit masks, and the buffers that a search works in.

A card is four times its rank, from 0, plus its suit, and a set of cards is a mask. A column's
face-up cards descend, so their mask says all: its lowest bit is the top card. A column with only
face-down cards has just had one turned up, and nothing moves on or off it.

The talon is the waste and the stock as one row of slots, in drawing order. Redeals are unlimited,
so a draw is part of the move that plays the card drawn.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.heap import Heap
from upcard.kernels.jit import lean_inline
from upcard.kernels.network import MOST_FEATURES, WIDTH, Features, Floats
from upcard.kernels.slots import Slots

COLUMNS, RANKS, SUITS, SLOTS = 7, 13, 4, 24
PACK = (1 << RANKS * SUITS) - 1
ACES = 0b1111
KINGS = ACES << (RANKS - 1) * SUITS
CLUBS = PACK // ACES
HOME, TALON = COLUMNS, COLUMNS + 1
NONE = -1

NODE = np.dtype(
    [
        ("key", "i8"),
        ("face_up", "i8", COLUMNS),
        ("home", "i8"),
        ("talon", "i8"),  # the slots that hold a card
        ("slot", "i4"),
        ("parent", "i4"),
        ("first", "i4"),  # the node, on the way here, that first turned up a card
        ("ending", "i4"),  # the best of those that have this node as their first
        ("score", "f4"),
        ("value", "f4"),
        ("depth", "i2"),
        ("face_down", "i1", COLUMNS),
        ("drawn", "i1"),  # the slots before this are the waste
        ("pending", "i1"),  # a column that the next move must build on
        ("card", "i1"),
        ("source", "i1"),
        ("target", "i1"),
    ],
    align=True,
)
STATE = np.dtype(
    [
        ("nodes", "i8"),
        ("draw", "i8"),
        ("cards", "i8", SLOTS),
        ("seed", "i8"),
        ("noise", "f8"),
        ("best", "i8"),  # the node to go to
        ("status", "i1", (RANKS + 1) * SUITS),
    ],
    align=True,
)


class Buffers(NamedTuple):
    state: NDArray[Any]
    nodes: NDArray[Any]
    """Node 0 is the position to search from."""
    slots: Slots
    heap: Heap
    layer: Floats
    features: Features


def new_buffers(nodes: int) -> Buffers:
    nodes += 128
    return Buffers(
        np.zeros(1, STATE),
        np.zeros(nodes, NODE),
        np.zeros(2 << nodes.bit_length(), np.int32),
        np.zeros(nodes + 1, np.int64),
        np.zeros(WIDTH, np.float32),
        np.zeros(MOST_FEATURES, np.int16),
    )


@lean_inline
def twins(cards: int) -> int:
    """The cards of the same rank and colour. Suits go clubs, diamonds, hearts, spades."""
    return (
        (cards & CLUBS) << 3
        | (cards & CLUBS << 1) << 1
        | (cards & CLUBS << 2) >> 1
        | (cards & CLUBS << 3) >> 3
    )


@lean_inline
def other_colour(cards: int) -> int:
    swapped = (cards & CLUBS * 0b0101) << 1 | (cards & CLUBS * 0b1010) >> 1
    return swapped | twins(swapped)


@lean_inline
def children(cards: int) -> int:
    """The cards that can lie on any of these."""
    return other_colour(cards) >> SUITS


@lean_inline
def next_home(home: int) -> int:
    return (home << SUITS | ACES) & ~home & PACK


@lean_inline
def safe_at_home(home: int) -> int:
    """The cards on which nothing is left to lie, and the aces and twos."""
    needed = other_colour(~home & PACK & ~ACES) << SUITS
    return next_home(home) & ~needed


@lean_inline
def reachable(node: Any, draw: int) -> int:
    """The slots whose cards can be brought to the top of the waste, in this pass or the next."""
    if draw == 1:
        return int(node.talon)
    found, rest, count, waste = 0, node.talon, 0, 0
    while rest:
        slot = rest & -rest
        rest ^= slot
        count += 1
        if slot >> node.drawn == 0:
            waste = count
            ends_draw = (rest & -rest) >> node.drawn != 0
        else:
            ends_draw = (count - waste) % draw == 0
        if ends_draw or count % draw == 0 or not rest:
            found |= slot
    return found
