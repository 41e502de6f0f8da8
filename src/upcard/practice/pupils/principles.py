"""What each lesson teaches, as points for a move. A draw scores nought.

They read only face-up cards, and nothing of the stock.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.practice.pupils.table import (
    HOME,
    KING,
    KLONDIKE,
    NONE,
    PYRAMID,
    RANKS,
    SPIDER,
    STOCK,
    TRIPEAKS,
    WASTE,
    card_at,
    goes_home,
    goes_on,
    open_places,
)

Points = NDArray[np.float64]

PRINCIPLES = {
    "tripeaks": "draws_early short_chain misses_turn shallow_pile strands_card few_ranks",
    "pyramid": "draws_early misses_turn shallow_pile strands_card wrong_pair next_pair",
    "spider": "deals_early off_suit misses_turn pins_run takes_place few_ranks",
    "klondike": "misses_turn shallow_pile home_early plays_early stock_order needless_gap",
    "freecell": "fills_cell out_of_order low_cards "
    "misses_column fills_column takes_place home_early",
}
"""By family, in the order of the kinds of table. The functions below score them in these orders."""
EAGER = 1.5
"""How much a pupil likes a plain gain, against a whim of up to 2 either way."""


@lean_kernel
def weigh(table: Any, source: int, target: int, size: int, points: Points) -> float:
    """Fill in each principle's points, and give those of a pupil who knows none."""
    if table.kind == TRIPEAKS:
        return _tripeaks(table, source, points)
    if table.kind == PYRAMID:
        return _pyramid(table, source, target, points)
    if table.kind == SPIDER:
        return _spider(table, source, target, size, points)
    if table.kind == KLONDIKE:
        return _klondike(table, source, target, size, points)
    return _freecell(table, source, target, size, points)


@lean_inline
def _tripeaks(table: Any, place: int, points: Points) -> float:
    rank, left = card_at(table, place, 0) // 4, table.left & ~(1 << place)
    before, after = open_places(table, table.left), open_places(table, left)
    points[0] = 4
    points[1] = 3 * _chain(table, left, rank)
    points[2] = 2 * count_bits(after & ~before)
    points[3] = count_bits(table.buries[place])
    points[4] = table.gone[(rank + 1) % RANKS] + table.gone[(rank + KING) % RANKS]
    points[5] = 3 * (_of_rank(table, after, rank) != 0)
    return EAGER


@lean_inline
def _chain(table: Any, left: int, rank: int) -> int:
    """How many face-up cards follow, taking the first that fits each time."""
    length = 0
    while True:
        free = open_places(table, left)
        fitting = _of_rank(table, free, (rank + 1) % RANKS) | _of_rank(
            table, free, (rank + KING) % RANKS
        )
        if not fitting:
            return length
        place = lowest_bit(fitting)
        left, rank, length = left & ~(1 << place), card_at(table, place, 0) // 4, length + 1


@lean_inline
def _of_rank(table: Any, places: int, rank: int) -> int:
    found = 0
    while places:
        place = lowest_bit(places)
        places &= places - 1
        found |= (card_at(table, place, 0) // 4 == rank) << place
    return found


@lean_inline
def _pyramid(table: Any, source: int, target: int, points: Points) -> float:
    rank, taken = card_at(table, source, 0) // 4, table.left & (1 << source | 1 << target)
    left, buried, pairs = table.left ^ taken, 0, 0
    after = open_places(table, left)
    fresh = after & ~open_places(table, table.left)
    for place in range(STOCK):
        buried += (taken >> place & 1) * count_bits(table.buries[place])
        if fresh >> place & 1:
            partner = KING - 1 - card_at(table, place, 0) // 4
            pairs += partner < 0 or _of_rank(table, after, partner) != 0
    points[0] = 3 * (taken != 0)
    points[1] = 2 * count_bits(fresh)
    points[2] = 0.4 * buried
    points[3] = -50 * (target != HOME and _strands(table, left, rank))
    points[4] = 8 * (count_bits(taken) == 2)
    points[5] = 3 * pairs
    return EAGER


@lean_inline
def _strands(table: Any, left: int, rank: int) -> bool:
    """Whether, after one more pair, all of some card's partners lie on it or under it."""
    for own in (rank, KING - 1 - rank):
        cards, partners = _of_rank(table, left, own), _of_rank(table, left, KING - 1 - own)
        for place in range(STOCK):
            in_line = 0
            for other in range(STOCK if cards >> place & 1 else 0):
                related = table.buries[place] >> other | table.buries[other] >> place
                in_line += partners >> other & related & 1
            if in_line and in_line == 3 - table.gone[own]:
                return True
    return False


@lean_inline
def _spider(table: Any, source: int, target: int, size: int, points: Points) -> float:
    card, under = card_at(table, source, size - 1), card_at(table, source, size)
    parent, rest = card_at(table, target, 0), table.heights[source] - size
    joins, parts = parent == card + 4, under == card + 4
    gains, turns = not goes_on(table, card, under), under == NONE and rest > 0
    builds, opens = gains and parent != NONE, gains and _has_place(table, under, target)
    points[0] = 4 * builds
    points[1] = 7 * (joins and not gains) - 7 * parts - 4 * (builds and not joins)
    points[2] = 4 * turns
    points[3] = 0.4 * (card // 4) * builds
    points[4] = 3 * opens
    points[5] = 2 * (builds and _tops_of_rank(table, parent // 4) > 1)
    return 0.0 if gains else -2 * EAGER


@lean_inline
def _klondike(table: Any, source: int, target: int, size: int, points: Points) -> float:
    card, in_column = card_at(table, source, size - 1), source != WASTE
    under, rest = card_at(table, source, size), table.heights[source] - size
    turns, parts = in_column and under == NONE and rest > 0, in_column and under != NONE
    awaited = kings = False
    for column in range(table.columns):
        head = card_at(table, column, table.heights[column] - table.down[column] - 1)
        if table.down[column]:
            awaited, kings = awaited or goes_on(table, head, card), kings or head // 4 == KING
    drawn = not in_column and target != HOME
    points[0] = 8 * turns
    points[1] = 2 * turns * table.down[source]
    points[2] = -4 * (target == HOME and not turns and _is_needed(table, card))
    points[3] = -4 * (drawn and table.turned == 1 and not awaited)
    points[4] = 3 * (drawn and table.turned > 1)
    points[5] = -6 * (in_column and rest == 0 and target != HOME and not kings)
    if parts and target != HOME:
        return -2 * EAGER if goes_home(table, under) else -np.inf
    return EAGER


@lean_inline
def _freecell(table: Any, source: int, target: int, size: int, points: Points) -> float:
    card, under = card_at(table, source, size - 1), card_at(table, source, size)
    from_cell, to_column = source >= table.columns, target < table.columns
    builds = to_column and table.heights[target] > 0
    points[0] = 4 * from_cell - 4 * (not to_column and target != HOME)
    points[1] = 4 * builds - 4 * (goes_on(table, card, under) and target != HOME)
    points[2] = 4 * _nearness(table, source, size)
    points[3] = 6 * (not from_cell and under == NONE)
    points[4] = 0.5 * (card // 4 - KING) * (to_column and not builds)
    points[5] = 4 * _has_place(table, under, target)
    points[6] = -8 * (target == HOME and _is_needed(table, card))
    return 8 * EAGER if target == HOME else 0.0


@lean_inline
def _nearness(table: Any, column: int, lifted: int) -> float:
    """1 where a card that is due home is on top, a half where one card lies on it, and so on."""
    for depth in range(lifted, table.heights[column]):
        if goes_home(table, card_at(table, column, depth)):
            return 1 / (1 + depth - lifted)
    return 0.0


@lean_inline
def _has_place(table: Any, card: int, covered: int) -> bool:
    for column in range(table.columns):
        if column != covered and goes_on(table, card, card_at(table, column, 0)):
            return True
    return False


@lean_inline
def _tops_of_rank(table: Any, rank: int) -> int:
    count = 0
    for column in range(table.columns):
        count += card_at(table, column, 0) // 4 == rank
    return count


@lean_inline
def _is_needed(table: Any, card: int) -> bool:
    """Whether a card of the other colour and the rank below is still in play."""
    lowest = min(table.home[card % 4 ^ 1], table.home[card % 4 ^ 2])
    return bool(card // 4 > max(lowest, 1))
