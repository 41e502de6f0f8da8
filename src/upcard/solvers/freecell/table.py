"""FreeCell's positions and moves, as the kernels see them.

A table is ten masks of cards (see `masks`): eight columns, the cells and home. A column's mask
holds only its top run, whose lowest bit is therefore the top card. Whatever lies beneath the run
has not moved since the search began, so the bits above the mask need only name the *base*, the
card directly under the run; base 0 is the bare table. Runs are always as long as they can be,
so two tables hold the same position exactly when they have the same masks in any column order.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline
from upcard.solvers.masks import ALL, RANK, either, ready, safe

Table = NDArray[np.int64]
Bases = NDArray[np.void]

COLUMNS = 8
CELLS = 8
HOME = 9
PILES = 10
CELL_COUNT = 4
BASE = 52
"""Where a column's base starts: one more than the place of its card in a mask."""

BASE_FACTS = np.dtype(
    [
        ("column", np.int64),  # What the column is once this card is its top.
        ("cards", np.int64),  # This card and all beneath it.
        ("height", np.int64),
        ("over_lower", np.int64),  # The cards of a higher rank than one of those.
        ("over_suit", np.int64),  # The same within a suit.
        ("cost", np.int64),
    ]
)

# A move is its source, its target and the highest card that moves, starting at these bits.
TARGET = 4
HEAD = 8
MOVE_BITS = 14
NO_MOVE = 0
MOST_MOVES = 160


@lean_inline
def pack(source: int, target: int, head: int) -> int:
    return source | target << TARGET | head << HEAD


@lean_inline
def source_of(move: int) -> int:
    return move & 15


@lean_inline
def target_of(move: int) -> int:
    return move >> TARGET & 15


@lean_inline
def moving(table: Table, move: int) -> int:
    """The cards that a move takes."""
    head = 1 << (move >> HEAD)
    return head if source_of(move) == CELLS else int(table[source_of(move)] & 2 * head - 1)


@lean_inline
def play(table: Table, bases: Bases, move: int) -> None:
    cards = moving(table, move)
    left = table[source_of(move)] ^ cards
    table[source_of(move)] = left if left & ALL else bases[left >> BASE]["column"]
    table[target_of(move)] |= cards


@lean_inline
def safe_move(table: Table) -> int:
    """A move home that can do no harm, if there is one."""
    free = table[CELLS]
    for column in range(COLUMNS):
        free |= table[column] & -table[column]
    cards = free & ready(table[HOME]) & safe(table[HOME])
    if not cards:
        return NO_MOVE
    card = cards & -cards
    source = CELLS
    for column in range(COLUMNS):
        source = column if table[column] & card else source
    return pack(source, HOME, lowest_bit(card))


@lean_inline
def settle(table: Table, bases: Bases) -> None:
    move = safe_move(table)
    while move:
        play(table, bases, move)
        move = safe_move(table)


@lean_inline
def list_moves(table: Table, moves: NDArray[np.int64]) -> int:
    """Write the legal moves and count them. Of equal cells or empty columns, one stands for all."""
    cells, wanted = table[CELLS], ready(table[HOME])
    tops = empties = 0
    for column in range(COLUMNS):
        tops |= table[column] & -table[column]
        empties |= (table[column] == 0) << column
    longest = CELL_COUNT + 1 - count_bits(cells) << count_bits(empties)
    fitting = either(tops) >> RANK
    count = 0
    for source in range(COLUMNS + 1):
        cards = table[source] & ALL
        free = cards if source == CELLS else cards & -cards
        homing = free & wanted
        while homing:
            count = _add(moves, count, pack(source, HOME, lowest_bit(homing)))
            homing &= homing - 1
        if free and source != CELLS and count_bits(cells) < CELL_COUNT:
            count = _add(moves, count, pack(source, CELLS, lowest_bit(free)))
        heads = cards if empties else cards & fitting
        while heads:
            head = lowest_bit(heads)
            heads &= heads - 1
            run = 1 << head if source == CELLS else cards & (2 << head) - 1
            if count_bits(run) <= longest:
                count = _add_builds(table, moves, count, source, head, tops)
            whole_column = source != CELLS and run == table[source]
            if empties and 2 * count_bits(run) <= longest and not whole_column:
                count = _add(moves, count, pack(source, lowest_bit(empties), head))
    return count


@lean_inline
def _add_builds(
    table: Table, moves: NDArray[np.int64], count: int, source: int, head: int, tops: int
) -> int:
    parents = either(1 << head) << RANK & tops
    while parents:
        parent, target = parents & -parents, 0
        for column in range(COLUMNS):
            target = column if table[column] & parent else target
        count = _add(moves, count, pack(source, target, head))
        parents ^= parent
    return count


@lean_inline
def _add(moves: NDArray[np.int64], count: int, move: int) -> int:
    moves[count] = move
    return count + 1


@lean_inline
def digest(table: Table) -> int:
    """A hash that the order of the columns does not change."""
    total = table[CELLS] * 0x2545F4914F6CDD1D
    for column in range(COLUMNS):
        mixed = table[column] * 0x1E3779B97F4A7C15
        total += (mixed ^ mixed >> 29) * 0x3F58476D1CE4E5B9
    return int(total ^ total >> 32)


@lean_inline
def same(table: Table, other: Table) -> bool:
    """Whether two tables hold one position. Every card of one lies where it does in the other."""
    if table[CELLS] != other[CELLS] or table[HOME] != other[HOME]:
        return False
    for column in range(COLUMNS):
        found = False
        for match in range(COLUMNS):
            found |= table[column] == other[match]
        if not found:
            return False
    return True
