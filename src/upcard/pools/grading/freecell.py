"""A FreeCell player: builds where it can, then digs out the nearest card that has a use.

Every step sends a card home or puts one on a parent that it did not have, so a game ends.
"""

from upcard.pools.grading.table import (
    KING,
    NONE,
    Table,
    alternates,
    goes_home,
    move,
    peek,
    rank,
    roll,
    safe_home,
    share_home,
    suit,
)
from upcard.solvers.freecell.board import COLUMNS
from upcard.solvers.jit import kernel

CELLS = 4
HOME = COLUMNS + CELLS
MAX_STEPS = 200

# What a card's use is worth, less a price for each card that must be parked to reach it.
SAFE_HOME = 30
OTHER_HOME = 10
BUILDING = 12
FOUNDING = 0
FROM_CELL = 10
EMPTYING = 8
PARKING = 12
WHIM = 14


@kernel
def play(table: Table) -> float:
    """Play to the end, and return the share of the cards sent home."""
    for _ in range(MAX_STEPS):
        source, depth, size, target = _choose(table)
        if source == NONE:
            break
        for _ in range(depth):
            move(table, source, _parking_place(table, source, target), 1)
        move(table, source, target, size)
    return share_home(table, HOME)


@kernel
def _choose(table: Table) -> tuple[int, int, int, int]:
    """A pile, how many of its cards to park, how many to move then, and where to."""
    cells, columns = _empty(table, COLUMNS, HOME), _empty(table, 0, COLUMNS)
    best, best_score = (NONE, 0, 0, NONE), -PARKING * HOME
    for source in range(HOME):
        for depth in range(min(table.size[source], cells + columns + 1)):
            longest = (max(0, cells - depth) + 1) << max(0, columns - max(0, depth - cells))
            size, target, worth = _best_use(table, source, depth, longest)
            if target == NONE or (depth > cells and target < COLUMNS and not table.size[target]):
                continue
            score = worth - PARKING * depth + roll(table, WHIM)
            if score > best_score:
                best, best_score = (source, depth, size, target), score
    return best


@kernel
def _best_use(table: Table, source: int, depth: int, longest: int) -> tuple[int, int, int]:
    """For the card under `depth` others: how many cards move with it, where to, and the worth."""
    card = peek(table, source, depth)
    bonus = FROM_CELL if source >= COLUMNS else 0
    if goes_home(table, card, HOME):
        worth = SAFE_HOME if safe_home(table, card, HOME) else OTHER_HOME
        return 1, HOME + suit(card), worth + bonus
    if depth and alternates(peek(table, source, depth - 1), card):
        return 0, NONE, 0
    size = 1
    while alternates(card, peek(table, source, depth + size)):
        card = peek(table, source, depth + size)
        size += 1
    empties = source < COLUMNS and depth + size == table.size[source]
    for target in range(COLUMNS):
        if target != source and size <= longest and alternates(card, peek(table, target, 0)):
            return size, target, BUILDING + bonus + (EMPTYING if empties else 0)
    for target in range(COLUMNS):
        if not table.size[target] and not empties and size <= longest // 2:
            return size, target, FOUNDING + bonus + rank(card) - KING
    return 0, NONE, 0


@kernel
def _parking_place(table: Table, source: int, reserved: int) -> int:
    """A parent for a column's top card, or else a cell, or else an empty column."""
    card = peek(table, source, 0)
    for column in range(COLUMNS):
        if column != reserved and column != source and alternates(card, peek(table, column, 0)):
            return column
    for pile in range(HOME - 1, -1, -1):
        if not table.size[pile]:
            return pile
    return NONE


@kernel
def _empty(table: Table, first: int, end: int) -> int:
    count = 0
    for pile in range(first, end):
        if not table.size[pile]:
            count += 1
    return count
