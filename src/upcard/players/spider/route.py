"""Taking the detours out of a plan, by A* between its first position and its last."""

from itertools import pairwise

import numpy as np

from upcard.kernels.network import WIDTH
from upcard.players.spider import search
from upcard.players.spider.columns import COLUMNS, FLOOR
from upcard.players.spider.notation import lay_out, new_search
from upcard.rules import Position
from upcard.rules.notation import Line, format_move, parse_move

NODES = 20_000
NO_NETWORK = np.zeros((0, WIDTH), np.float32)


def shortest(position: Position, line: Line) -> Line:
    """The fewest moves to the same position, if A* finds them within its budget.

    A run that leaves is first built, which the count of misplaced cards does not foresee; so each
    stretch between two finished runs is shortened by itself, up to the move that finishes it.
    """
    shorter: list[str] = []
    stretch: list[str] = []
    start = reached = position
    for move in (*line, None):
        after = position.play(move) if move else position
        if move and after.heights == position.heights:
            stretch.append(move)
        else:
            # Columns with nothing face down are interchangeable, so a route may swap them.
            found = _renamed(_route(start, tuple(stretch)), start, reached)
            reached = reached.replay(found)
            finishing = _renamed((move,) if move else (), position, reached)
            shorter += [*found, *finishing]
            start, reached, stretch = after, reached.replay(finishing), []
        position = after
    return tuple(shorter)


def _renamed(line: Line, old: Position, new: Position) -> Line:
    """A line from one position, as played from another with the same columns in another order."""
    before, after = (sorted(range(COLUMNS), key=each.tableau.__getitem__) for each in (old, new))
    names = {str(one + 1): other + 1 for one, other in zip(before, after, strict=True)}
    moves = map(parse_move, line)
    return tuple(format_move(names[move.source], names[move.target], move.size) for move in moves)


def _route(start: Position, line: Line) -> Line:
    if len(line) < 2:
        return line
    buffers = new_search(start, NODES // 8)
    goal, state = start.replay(line), buffers.state[0]
    state["routing"], state["wanted"] = True, False
    table = lay_out(goal)
    for place in range(COLUMNS):
        face_down = table.face_down[place]
        cards = table.cards[place, face_down : table.heights[place]].tolist()
        for support, card in pairwise([FLOOR + 1 + place if face_down else FLOOR, *cards]):
            state["wanted"][support, card] = True
    search.set_root(buffers, table, NODES)
    key = buffers.nodes["key"][0]
    search.set_root(buffers, lay_out(start), NODES)
    search.explore(buffers, NO_NETWORK, search.ROUTE, 0, NODES, key)
    moves, node = [], state["best"]
    while node > 0:
        node, source, target, count = buffers.nodes[["parent", "source", "target", "count"]][node]
        moves.append(format_move(source + 1, target + 1, count))
    return tuple(reversed(moves)) if 0 < len(moves) < len(line) else line
