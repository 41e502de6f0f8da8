"""The five games that have lessons, in a form that plays a deal in microseconds.

A card is four times its rank, from 0, plus its suit. Piles are numbered as the rules number them,
but for the stock and the waste. A move is a source, a target and a count of cards.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int
from upcard.kernels.jit import lean_inline

TRIPEAKS, PYRAMID, SPIDER, KLONDIKE, FREECELL = range(5)
STOCK, WASTE, PILES = 28, 29, 30
HOME, DRAW, NONE = PILES, PILES + 1, -1
RANKS, KING = 13, 12

TABLE = np.dtype(
    [
        ("kind", "i8"),
        ("columns", "i8"),  # or places
        ("cells", "i8"),
        ("turned", "i8"),
        ("redeals", "i8"),
        ("cards", "i1", (PILES, 104)),
        ("heights", "i8", PILES),
        ("down", "i8", PILES),
        ("home", "i8", 4),
        ("gone", "i8", RANKS),  # from a shape's game, by rank
        ("covers", "i8", STOCK),  # the places that lie on each
        ("buries", "i8", STOCK),  # the places that each keeps covered, however indirectly
        ("left", "i8"),  # the places that hold a card
    ]
)
Moves = NDArray[np.int64]


@lean_inline
def card_at(table: Any, pile: int, depth: int) -> int:
    """The card under so many others, unless it is face down."""
    height = table.heights[pile] - depth
    return as_int(table.cards[pile, height - 1]) if height > table.down[pile] else NONE


@lean_inline
def goes_on(table: Any, card: int, parent: int) -> bool:
    if card == NONE or parent == NONE or card // 4 + 1 != parent // 4:
        return False
    return bool(table.kind == SPIDER or (card + 1 & 2) != (parent + 1 & 2))


@lean_inline
def goes_home(table: Any, card: int) -> bool:
    return bool(table.kind != SPIDER and card != NONE and table.home[card % 4] == card // 4)


@lean_inline
def run_length(table: Any, pile: int) -> int:
    size = 0 if card_at(table, pile, 0) == NONE else 1
    while pile < table.columns and size:
        card, under = card_at(table, pile, size - 1), card_at(table, pile, size)
        if not goes_on(table, card, under) or (table.kind == SPIDER and under != card + 4):
            break
        size += 1
    return size


@lean_inline
def open_places(table: Any, left: int) -> int:
    found = 0
    for place in range(STOCK):
        found |= (left >> place & 1 and not table.covers[place] & left) << place
    return found


@lean_inline
def adjoins(rank: int, other: int) -> bool:
    return (rank - other) % RANKS in (1, KING)


@lean_inline
def is_won(table: Any) -> bool:
    for pile in range(table.columns if table.kind < SPIDER else PILES):
        if table.heights[pile]:
            return False
    return True


@lean_inline
def can_draw(table: Any) -> bool:
    if table.kind == SPIDER:
        for column in range(table.columns):
            if not table.heights[column]:
                return False
    return bool(table.heights[STOCK] or (table.heights[WASTE] and table.redeals))


@lean_inline
def list_moves(table: Any, moves: Moves) -> int:
    """All but the draw, and a card's return from home."""
    return _shape_moves(table, moves) if table.kind < SPIDER else _column_moves(table, moves)


@lean_inline
def _add(moves: Moves, count: int, source: int, target: int, size: int) -> int:
    moves[count, 0], moves[count, 1], moves[count, 2] = source, target, size
    return count + 1


@lean_inline
def _shape_moves(table: Any, moves: Moves) -> int:
    count, free = as_int(0), open_places(table, table.left)
    for pile in (STOCK, WASTE):
        free |= (table.kind == PYRAMID and table.heights[pile] > 0) << pile
    for source in range(PILES):
        if not free >> source & 1:
            continue
        rank = card_at(table, source, 0) // 4
        if table.kind == TRIPEAKS:
            if adjoins(rank, card_at(table, WASTE, 0) // 4):
                count = _add(moves, count, source, WASTE, 1)
        elif rank == KING:
            count = _add(moves, count, source, HOME, 1)
        else:
            for target in range(source + 1, PILES):
                if free >> target & 1 and rank + card_at(table, target, 0) // 4 == KING - 1:
                    count = _add(moves, count, source, target, 1)
    return count


@lean_inline
def _column_moves(table: Any, moves: Moves) -> int:
    count, gap, cell, gaps, cells = as_int(0), NONE, NONE, 0, 0
    for pile in range(table.columns + table.cells):
        if not table.heights[pile] and pile < table.columns:
            gap, gaps = pile, gaps + 1
        elif not table.heights[pile]:
            cell, cells = pile, cells + 1
    room = cells + 1 << gaps if table.kind == FREECELL else RANKS * 2
    for source in range(PILES):
        run = run_length(table, source)
        if source == STOCK or not run:
            continue
        top = card_at(table, source, 0)
        if goes_home(table, top):
            count = _add(moves, count, source, HOME, 1)
        if cell != NONE and source < table.columns:
            count = _add(moves, count, source, cell, 1)
        for target in range(table.columns):
            size = card_at(table, target, 0) // 4 - top // 4
            if target == gap:
                size = min(run, room // 2)
                fits = table.kind != KLONDIKE or top // 4 + size == RANKS
                if fits and (size < table.heights[source] or source >= table.columns):
                    count = _add(moves, count, source, target, size)
            elif 0 < size <= min(run, room) and goes_on(
                table, card_at(table, source, size - 1), card_at(table, target, 0)
            ):
                count = _add(moves, count, source, target, size)
    return count


@lean_inline
def play(table: Any, source: int, target: int, size: int) -> None:
    if target == DRAW:
        _draw(table)
    elif table.kind == PYRAMID:
        _discard(table, source)
        if target != HOME:
            _discard(table, target)
    elif table.kind == TRIPEAKS:
        _lay(table, WASTE, _discard(table, source))
    else:
        table.heights[source] -= size
        for at in range(table.heights[source], table.heights[source] + size):
            if target == HOME:
                table.home[table.cards[source, at] % 4] += 1
            else:
                _lay(table, target, table.cards[source, at])
        _turn_up(table, source)


@lean_inline
def _discard(table: Any, pile: int) -> int:
    card = card_at(table, pile, 0)
    table.heights[pile] -= 1
    table.gone[card // 4] += 1
    table.left &= ~(1 << pile)
    for place in range(STOCK):
        table.down[place] *= table.covers[place] & table.left != 0
    return card


@lean_inline
def _draw(table: Any) -> None:
    source, target, count = STOCK, WASTE, table.turned or table.columns
    if not table.heights[STOCK]:
        source, target, count = WASTE, STOCK, table.heights[WASTE]
        table.redeals -= 1
    for at in range(min(count, table.heights[source])):
        table.heights[source] -= 1
        card = table.cards[source, table.heights[source]]
        table.gone[card // 4] += table.kind == TRIPEAKS
        _lay(table, at if table.kind == SPIDER else target, card)


@lean_inline
def _lay(table: Any, pile: int, card: int) -> None:
    table.cards[pile, table.heights[pile]] = card
    table.heights[pile] += 1
    if table.kind == SPIDER and card < 4 and run_length(table, pile) == RANKS:
        table.heights[pile] -= RANKS
        _turn_up(table, pile)


@lean_inline
def _turn_up(table: Any, pile: int) -> None:
    table.down[pile] = min(table.down[pile], max(table.heights[pile] - 1, 0))
