"""The table that every grading player plays on.

A table is one NumPy record. Its piles are numbered in the order of `Position.piles()`, and a
card is its `ordinal`. Players read cards only through `peek`, which shows none that is face
down, and take their chances from `roll`, which depends on the seed alone.
"""

from typing import Any, TypeAlias

import numpy as np

from upcard.solvers.jit import kernel

Table: TypeAlias = Any
"""A record of `TABLE`, whose fields Numba reads as attributes."""

NONE = -1
"""No card, or no pile."""
KING = 13
SUITS = 4
MAX_PILES = 31
MAX_CARDS = 104
MAX_MOVES = 1000

TABLE = np.dtype(
    [
        ("random", np.uint64),
        ("count", np.int64),
        ("draw", np.int64),
        ("size", np.int64, MAX_PILES),
        ("face_down", np.int64, MAX_PILES),
        ("cards", np.int8, (MAX_PILES, MAX_CARDS)),
        ("log", np.int8, (MAX_MOVES, 3)),
    ],
    align=True,
)


@kernel
def rank(card: int) -> int:
    """From 1 for an ace to 13 for a king, and 0 for no card."""
    return (card >> 2) + 1


@kernel
def suit(card: int) -> int:
    return card & 3


@kernel
def red(card: int) -> bool:
    return suit(card) == 1 or suit(card) == 2


@kernel
def alternates(card: int, parent: int) -> bool:
    return rank(card) + 1 == rank(parent) and red(card) != red(parent)


@kernel
def peek(table: Table, pile: int, depth: int) -> int:
    """The card with `depth` cards above it, or NONE where that is face down or missing."""
    index = table.size[pile] - 1 - depth
    return int(table.cards[pile, index]) if index >= table.face_down[pile] else NONE


@kernel
def roll(table: Table, sides: int) -> int:
    """A random number from 0 to `sides` - 1, by SplitMix64."""
    table.random += np.uint64(0x9E3779B97F4A7C15)
    bits = table.random
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32)) * sides >> 32)


@kernel
def shift(table: Table, source: int, target: int, size: int) -> None:
    """Carry cards to another pile. Nothing turns up, so a player may do this to think ahead."""
    table.size[source] -= size
    for offset in range(size):
        card = table.cards[source, table.size[source] + offset]
        table.cards[target, table.size[target] + offset] = card
    table.size[target] += size


@kernel
def turn_up(table: Table, pile: int) -> None:
    table.face_down[pile] = max(0, min(table.face_down[pile], table.size[pile] - 1))


@kernel
def write(table: Table, source: int, target: int, size: int) -> None:
    """Log a move. A draw has no target."""
    if table.count < MAX_MOVES:
        table.log[table.count, 0] = source
        table.log[table.count, 1] = target
        table.log[table.count, 2] = size
        table.count += 1


@kernel
def move(table: Table, source: int, target: int, size: int) -> None:
    shift(table, source, target, size)
    turn_up(table, source)
    write(table, source, target, size)


@kernel
def turn_over(table: Table, source: int, target: int, size: int) -> None:
    """Deal up to `size` cards one by one, which reverses them, as a draw or a redeal does."""
    for _ in range(min(size, table.size[source])):
        shift(table, source, target, 1)
    table.face_down[source] = min(table.face_down[source], table.size[source])


@kernel
def draw(table: Table, stock: int, waste: int) -> None:
    """Draw from the stock, or turn the waste over when the stock is empty."""
    if table.size[stock]:
        turn_over(table, stock, waste, table.draw)
    else:
        turn_over(table, waste, stock, table.size[waste])
        table.face_down[stock] = table.size[stock]
    write(table, stock, NONE, 1)


@kernel
def cards_in(table: Table, first: int, count: int) -> int:
    total = 0
    for pile in range(first, first + count):
        total += table.size[pile]
    return total


@kernel
def share_home(table: Table, home: int) -> float:
    return cards_in(table, home, SUITS) / (KING * SUITS)


@kernel
def places_held(table: Table, places: int) -> int:
    """Which of the first piles hold a card, as a bit mask."""
    held = 0
    for place in range(places):
        held |= table.size[place] << place
    return held


@kernel
def goes_home(table: Table, card: int, home: int) -> bool:
    """Whether a card is next on its suit's pile; those piles are numbered from `home`."""
    return card != NONE and bool(table.size[home + suit(card)] + 1 == rank(card))


@kernel
def safe_home(table: Table, card: int, home: int) -> bool:
    """Whether a card goes home and is at most two ranks ahead of the other colour."""
    for other in range(SUITS):
        if red(other) != red(card) and table.size[home + other] + 2 < rank(card):
            return False
    return goes_home(table, card, home)
