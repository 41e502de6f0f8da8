"""Writing out a search's moves, with the columns' numbers and the draws that they imply."""

import numpy as np

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import KING, SUITS
from upcard.rules.notation import DRAW, HOME, WASTE, Line, format_move
from upcard.solvers.klondike.state import (
    COLUMNS,
    CROSSED,
    HOME_SHIFT,
    HOMEWARD,
    HOMING,
    Start,
    Words,
    moved,
    waste_under,
)
from upcard.solvers.masks import KINGS, RANK

_PILES = (*range(1, COLUMNS + 1), WASTE, HOME, *(HOME + suit for suit in SUITS))
_PILE_COUNT = len(_PILES)
_WASTE, _HOME, _FOUNDATIONS = range(COLUMNS, COLUMNS + 3)
_NAMES = (
    *(
        format_move(source, target, size)
        for size in range(1, KING + 1)
        for source in _PILES
        for target in _PILES
    ),
    DRAW,
)
_DRAW = len(_NAMES) - 1
_MOST_DRAWS = 25
"""Before one card of the stock."""


def write_line(start: Start, moves: Words) -> Line:
    line = np.empty(len(moves) * (_MOST_DRAWS + 1), np.int64)
    length = _write(start, start.columns.copy(), moves, line)
    return tuple(map(_NAMES.__getitem__, line[:length].tolist()))


@lean_kernel
def _write(start: Start, columns: Words, moves: Words, line: Words) -> int:
    """The line holds places in `_NAMES`."""
    state, waste, length = start.state, start.waste, 0
    for move in moves:
        card, way = move >> 2, move & 3
        source, size = _FOUNDATIONS + (lowest_bit(start.layout[HOMING, card]) - HOME_SHIFT) // 4, 1
        if state.stock >> card & 1:
            source, cards = _WASTE, count_bits(state.stock)
            while waste != waste_under(start.layout, state, card) + 1:
                waste = 0 if waste == cards else min(waste + start.draw, cards)
                line[length] = _DRAW
                length += 1
            waste -= 1
        for column in range(COLUMNS):
            for at in range(1, columns[column, 0] + 1):
                if columns[column, at] == card:
                    source, size = column, columns[column, 0] - at + 1
        target = _HOME if way == HOMEWARD else _parent_column(columns, card, way)
        if target < COLUMNS:
            top = columns[target, 0]
            columns[target, 0], columns[target, top + 1] = top + size, card
            for at in range(1, size):
                columns[target, top + 1 + at] = columns[source, columns[source, 0] - size + 1 + at]
        if source < COLUMNS:
            columns[source, 0] -= size
        state = moved(start.layout, state, card, way == HOMEWARD)
        line[length] = ((size - 1) * _PILE_COUNT + source) * _PILE_COUNT + target
        length += 1
    return length


@lean_inline
def _parent_column(columns: Words, card: int, way: int) -> int:
    parent = (card ^ (way == CROSSED)) + RANK
    for column in range(COLUMNS):
        height = columns[column, 0]
        if columns[column, height] == parent if height else KINGS >> card & 1:
            return column
    return _HOME
