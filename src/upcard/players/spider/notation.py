"""Between the rules' positions and moves, and the search's."""

import numpy as np
from numpy.typing import NDArray

from upcard.players.spider import search
from upcard.players.spider.columns import COLUMNS, Buffers, Table, new_buffers, new_table
from upcard.rules import Position
from upcard.rules.notation import Line, format_move
from upcard.rules.tables import DealToColumns


def new_search(position: Position, budget: int) -> Buffers:
    buffers = new_buffers(search.REACH * budget + search.FILL_NODES)
    start_at(buffers, position)
    return buffers


def start_at(buffers: Buffers, position: Position) -> None:
    state = buffers.state[0]
    state["deals"] = len(position.stock) // COLUMNS
    state["strict"] = position.game.rules.draw == DealToColumns(strict=True)


def lay_out(position: Position) -> Table:
    table = new_table()
    for place, column in enumerate(position.tableau):
        table.cards[place, : len(column)] = [card.ordinal if card.rank else 0 for card in column]
        table.heights[place] = len(column)
        just_turned = bool(column) and not column[-1].rank
        table.face_down[place] = len(column) if just_turned else position.face_down[place]
    return table


def new_line() -> NDArray[np.int64]:
    return np.zeros((search.LONGEST_LINE, 4), np.int64)


def write_line(moves: NDArray[np.int64]) -> Line:
    return tuple(format_move(source + 1, target + 1, size) for source, target, size, _ in moves)
