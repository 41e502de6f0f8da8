"""Spider: a search over the cards in view, whose endings a learnt network values."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from upcard.players.calibration import estimate_from, to_chance
from upcard.players.interface import Estimate, Plan
from upcard.players.kernels.network import MOST_FEATURES, WON, Floats, load_network
from upcard.players.spider import search
from upcard.players.spider.columns import COLUMNS, FLOOR, Memory, Table, new_memory, new_table
from upcard.players.spider.playout import play_out
from upcard.rules import Game, Observation, Position
from upcard.rules.notation import DRAW, Line, format_move

NODES = 40_000
ROUTE_NODES = 20_000
MODEST_NODES, MODEST_NOISE = 150, 6.0
TUNING = (25, 6, 0, 0, 0.3, 0, 0, 0, 45)
TRUST = 100.0
"""What one unit of the network's log-odds is worth in the cost of an ending."""
ERROR = 0.2
"""The standard error of the network's log-odds."""


def warm_up(game: Game) -> None:
    plan(Observation(game.deal(1)), 0.0)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    memory, moves = _search(position, _budget(effort))
    if moves is None:
        return Plan((), 0.0)
    chance = to_chance(memory.state["best_value"][0])
    line = _shortest(position, moves, memory) if effort >= 1 and len(moves) > 2 else moves
    end = position.replay(line)
    if end.won or end.unseen_count < position.unseen_count:
        return Plan(line, chance)
    return Plan((*line, DRAW), chance)


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position = observation.position
    values = []
    for move in moves:
        # With no nodes to spend, the only ending is the position itself, and so the deal.
        child, budget = (position, 0) if move == DRAW else (position.play(move), _budget(effort))
        memory, line = _search(child, budget)
        values.append(-WON if line is None else memory.state["best_value"][0])
    return [estimate_from(value, ERROR) for value in values]


def modest_wins(start: Position, seeds: range) -> int:
    memory, line = new_search(start, MODEST_NODES), _new_line()
    memory.state["noise"] = MODEST_NOISE
    network, stock = _network(start.game), np.array([c.ordinal for c in start.stock], np.int8)
    endings, values = np.zeros((0, MOST_FEATURES), np.int16), np.zeros(0, np.float32)
    wins = 0
    for seed in seeds:
        memory.state["seed"] = seed
        table = lay_out(start)
        wins += play_out(memory, network, table, stock, MODEST_NODES, line, endings, values)[0]
    return wins


def new_search(position: Position, budget: int) -> Memory:
    memory = new_memory(search.REACH * budget + search.FILL_NODES)
    state, stock = memory.state[0], position.game.rules.stock
    state["deals"] = len(position.stock) // COLUMNS
    state["strict"] = stock is not None and stock.deal == "strict"
    state["trust"], state["tuning"] = TRUST, TUNING
    return memory


def lay_out(position: Position) -> Table:
    table = new_table()
    for place, column in enumerate(position.tableau):
        table.cards[place, : len(column)] = [card.ordinal if card.rank else 0 for card in column]
        table.heights[place] = len(column)
        just_turned = bool(column) and not column[-1].rank
        table.face_down[place] = len(column) if just_turned else position.face_down[place]
    return table


def _budget(effort: float) -> int:
    return max(round(NODES * effort), 50)


def _network(game: Game) -> Floats:
    return load_network(f"spider-{len(game.rules.pack.suits)}")


def _search(position: Position, budget: int) -> tuple[Memory, Line | None]:
    memory, line = new_search(position, budget), _new_line()
    length = search.plan(memory, _network(position.game), lay_out(position), budget, line)
    return memory, None if length == search.NONE else _notation(line[:length])


def _shortest(position: Position, line: Line, memory: Memory) -> Line:
    """The fewest moves to the same position, if A* finds them within its budget.

    A run that leaves is first built, which the count of misplaced cards does not foresee; so each
    stretch between two finished runs is shortened by itself, up to the move that finishes it.
    """
    shorter: list[str] = []
    stretch: list[str] = []
    start = position
    for move in line:
        after = position.play(move)
        if after.heights == position.heights:
            stretch.append(move)
        else:
            shorter += [*_route(start, tuple(stretch), memory), move]
            start, stretch = after, []
        position = after
    return (*shorter, *_route(start, tuple(stretch), memory))


def _route(start: Position, line: Line, memory: Memory) -> Line:
    if len(line) < 2:
        return line
    goal, state = start.replay(line), memory.state[0]
    state["routing"], state["wanted"] = True, False
    table = lay_out(goal)
    for place in range(COLUMNS):
        face_down = table.face_down[place]
        cards = table.cards[place, face_down : table.heights[place]].tolist()
        for support, card in pairwise([FLOOR + 1 + place if face_down else FLOOR, *cards]):
            state["wanted"][support, card] = True
    search.set_root(memory, table, ROUTE_NODES)
    key = memory.nodes["key"][0]
    search.set_root(memory, lay_out(start), ROUTE_NODES)
    search.explore(memory, _network(start.game), search.ROUTE, 0, ROUTE_NODES, key)
    moves, node = [], state["best"]
    while node > 0:
        node, source, target, count = memory.nodes[["parent", "source", "target", "count"]][node]
        moves.append(format_move(source + 1, target + 1, count))
    found = tuple(reversed(moves))
    # The search takes columns without face-down cards for interchangeable; later moves do not.
    return found if 0 < len(found) < len(line) and start.replay(found) == goal else line


def _new_line() -> NDArray[np.int64]:
    return np.zeros((search.LONGEST_LINE, 4), np.int64)


def _notation(moves: NDArray[np.int64]) -> Line:
    return tuple(format_move(source + 1, target + 1, size) for source, target, size, _ in moves)
