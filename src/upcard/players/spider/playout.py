"""Whole games inside a kernel, for training and grading. The search still sees only the face-up."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import WON, Features, Floats
from upcard.players.spider.columns import COLUMNS, RANKS, SUITS, Buffers, Table
from upcard.players.spider.features import list_features
from upcard.players.spider.search import NONE, Line, plan


@lean_kernel
def play_out(
    buffers: Buffers,
    network: Floats,
    table: Table,
    stock: NDArray[np.int8],
    budget: int,
    line: Line,
    endings: Features,
    values: Floats,
) -> tuple[bool, int]:
    """Play to the end, keeping each plan's ending and value while there is room for them.

    Returns whether the game was won, and how many were kept.
    """
    state = buffers.state[0]
    dealt = kept = 0
    while True:
        state.deals = (len(stock) - dealt) // COLUMNS
        length = plan(buffers, network, table, budget, line)
        if length == NONE or state.best_value == WON:
            return length != NONE, kept
        ending = buffers.nodes[state.best]
        if kept < len(values):
            list_features(buffers, ending, endings[kept])
            values[kept] = state.best_value
            kept += 1
        for step in range(length):
            source, target, count = line[step, 0], line[step, 1], line[step, 2]
            table.heights[source] -= count
            for card in range(count):
                _lay(table, target, table.cards[source, table.heights[source] + card])
            _turn_up(table, source)
        if not ending.turned:
            for place in range(COLUMNS):
                _lay(table, place, stock[dealt + place])
            dealt += COLUMNS


@lean_inline
def _lay(table: Table, place: int, card: int) -> None:
    height = table.heights[place]
    table.cards[place, height] = card
    table.heights[place] += 1
    if card >= SUITS or height + 1 - table.face_down[place] < RANKS:
        return
    for rank in range(RANKS):
        if table.cards[place, height - rank] != card + rank * SUITS:
            return
    table.heights[place] -= RANKS
    _turn_up(table, place)


@lean_inline
def _turn_up(table: Table, place: int) -> None:
    table.face_down[place] = min(table.face_down[place], max(table.heights[place] - 1, 0))
