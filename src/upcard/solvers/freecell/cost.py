"""A guess at the work that a board has left. It orders the search and proves nothing."""

import numpy as np
from numpy.typing import NDArray

from upcard.solvers.bits import count_bits, highest_bit, lowest_bit
from upcard.solvers.freecell.board import BASE, CELLS, COLUMNS, HOME, Bases, Board
from upcard.solvers.lean import lean_inline, lean_kernel
from upcard.solvers.masks import ACES, ALL, KINGS, RANK, either, next_in_suit, ready, upwards

Weights = NDArray[np.void]

_TABLE = {
    # What is counted: its weight in the first search, and in the search for a short line.
    "move": (4, 32),
    "card_out": (10, 2),
    "run_on_base": (10, 10),
    "run_over_lower": (10, 12),
    "run_over_suit": (5, 14),
    "card_over_lower": (4, 2),
    "inversion": (1, 0),
    "run_over_parent": (2, 3),
    "king_on_base": (4, 3),
    "over_ready": (3, 2),
    "over_second": (1, 1),
    "over_lowest": (3, 1),
    "cell": (12, 6),
    "cell_rank": (0, 0),
    "column": (16, 8),
    "column_rank": (0, 0),
    "no_room": (10, 8),
    "little_room": (4, 3),
    "stranded": (3, 3),
    "stranded_cell": (3, 3),
    "ahead": (2, 1),
    "rut": (6, 0),
    "stage": (3, 0),
}
QUICK, SHORT = (
    np.array([weights], [(name, np.int64) for name in _TABLE])
    for weights in zip(*_TABLE.values(), strict=True)
)


@lean_kernel
def lay_out(cards: NDArray[np.uint8], weights: Weights, board: Board, bases: Bases) -> None:
    """Fill a board's columns and their bases, all zero so far.

    Each column is its cards' bases from the bottom up, and then a 0.
    """
    column = base = 0
    for index in range(len(cards)):
        below, facts = bases[base], bases[cards[index]]
        if not cards[index]:
            board[column] = below["column"]
            column, base = column + 1, 0
            continue
        place = np.int64(cards[index]) - 1
        card = 1 << place
        builds = base and either(card) << RANK & 1 << base - 1
        facts["column"] = card | (below["column"] if builds else base << BASE)
        facts["cards"] = below["cards"] | card
        facts["height"] = below["height"] + 1
        facts["over_lower"] = below["over_lower"] | ALL & -1 << (place | RANK - 1) + 1
        facts["over_suit"] = below["over_suit"] | upwards(card)
        facts["cost"] = _column_cost(facts["column"], bases, weights)
        base = place + 1


@lean_inline
def _column_cost(column: int, bases: Bases, weights: Weights) -> int:
    weight, base, run = weights[0], bases[column >> BASE], column & ALL
    head = highest_bit(run | 1)
    on_base = column > ALL
    return int(
        base["cost"]
        + weight["run_on_base"] * on_base
        + weight["run_over_lower"] * (run & base["over_lower"] != 0)
        + weight["run_over_suit"] * (run & base["over_suit"] != 0)
        + weight["card_over_lower"] * count_bits(run & base["over_lower"])
        + weight["inversion"] * count_bits(base["cards"] & (1 << (head & -RANK)) - 1)
        + weight["run_over_parent"] * count_bits(base["cards"] & 3 << (head & -2) + RANK)
        + weight["king_on_base"] * (on_base & (run & KINGS != 0))
        + weight["column_rank"] * ((column != 0) & (not on_base)) * (12 - (head >> 2))
    )


@lean_inline
def cost(board: Board, bases: Bases, weights: Weights) -> int:
    weight, home, cells = weights[0], board[HOME], board[CELLS]
    first = ready(home)
    second = next_in_suit(first)
    lowest = ACES << (lowest_bit(~home) & -RANK) & ~home
    total = tops = heads = buried = columns = 0
    for index in range(COLUMNS):
        column = board[index]
        base = bases[column >> BASE]
        cards, run = base["cards"], column & ALL
        total += _column_cost(column, bases, weights)
        total += (base["height"] + count_bits(run)) * (
            weight["over_ready"] * count_bits(cards & first)
            + weight["over_second"] * count_bits(cards & second)
            + weight["over_lowest"] * count_bits(cards & lowest)
        )
        tops |= run & -run
        heads |= (column > ALL) << highest_bit(run | 1)
        buried |= cards
        columns += column != 0
    total -= weight["over_ready"] * _heights(first & buried, bases)
    total -= weight["over_second"] * _heights(second & buried, bases)
    total -= weight["over_lowest"] * _heights(lowest & buried, bases)
    stranded = ~(either(tops) >> RANK | first)
    used = count_bits(cells) + columns
    return int(
        total
        + weight["card_out"] * count_bits(ALL ^ home)
        + weight["cell"] * count_bits(cells)
        + weight["cell_rank"] * count_bits(cells >> lowest_bit(~home) >> 5 * RANK)
        + weight["column"] * columns
        + weight["no_room"] * (used == 12)
        + weight["little_room"] * (used >= 11)
        + weight["stranded"] * count_bits(heads & stranded)
        + weight["stranded_cell"] * count_bits(cells & stranded)
        + weight["ahead"] * count_bits(home >> (lowest_bit(~home) & -RANK) >> 2 * RANK)
    )


@lean_inline
def _heights(cards: int, bases: Bases) -> int:
    """How high up to four buried cards lie, in all."""
    total = 0
    for _ in range(4):
        total += bases[lowest_bit(cards) + 1 if cards else 0]["height"]
        cards &= cards - 1
    return total


@lean_inline
def fewest_detours(board: Board, bases: Bases) -> int:
    """A true lower bound on the moves still needed besides those home."""
    count = 0
    for column in range(COLUMNS):
        count += board[column] & bases[board[column] >> BASE]["over_suit"] != 0
    return count


@lean_inline
def outline(board: Board, bases: Bases) -> int:
    total = board[HOME]
    for column in range(COLUMNS):
        total += bases[board[column] >> BASE]["cards"]
    return total * 0x1E3779B97F4A7C15 >> 54 & 1023


@lean_inline
def stage(board: Board, bases: Bases) -> int:
    return 1024 + count_bits(board[HOME])
