"""Spider: a search over the cards in view, whose endings a learnt network values.

Where it finds no ending and nothing is hidden, the solver has the last word.
"""

import math
from collections.abc import Sequence

import numpy as np

from upcard.kernels.network import MOST_FEATURES, WON, Floats, load_network
from upcard.players import solver
from upcard.players.calibration import estimate_from, to_chance
from upcard.players.interface import Estimate, Plan
from upcard.players.spider import search
from upcard.players.spider.columns import Buffers
from upcard.players.spider.lookahead import best_ending
from upcard.players.spider.notation import lay_out, new_line, new_search, write_line
from upcard.players.spider.playout import play_out
from upcard.players.spider.route import shortest
from upcard.rules import Game, Observation, Position
from upcard.rules.notation import DRAW, Line

NODES = {1: 60_000, 2: 120_000, 4: 300_000}
MODEST_NODES = {1: 55, 2: 100, 4: 200}
"""Both by the number of suits."""
MODEST_NOISE = 8.0
ERROR = 0.2
"""The standard error of the network's log-odds."""


def warm_up(game: Game) -> None:
    plan(Observation(game.deal(1)), 0.0)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    buffers, moves = _search(position, _budget(position.game, effort))
    if moves is None:
        return Plan((), 0.0) if observation.unseen else solver.plan(observation, effort)
    chance = to_chance(buffers.state["best_value"][0])
    if effort >= 1:
        line = new_line()
        buffers.state["best"] = best_ending(observation, buffers, _network(position.game))
        moves = shortest(position, write_line(line[: search.write_plan(buffers, line)]))
    end = position.replay(moves)
    if end.won or end.unseen_count < position.unseen_count:
        return Plan(moves, chance)
    return Plan((*moves, DRAW), chance)


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position, budget = observation.position, _budget(observation.game, effort)
    if not observation.unseen:
        return solver.weigh(observation, moves, effort)
    values = []
    for move in moves:
        # With no nodes to spend, the only ending is the position itself, and so the deal.
        buffers, line = (
            _search(position, 0) if move == DRAW else _search(position.play(move), budget)
        )
        values.append(-WON if line is None else buffers.state["best_value"][0])
    return [estimate_from(value, ERROR) for value in values]


def modest_wins(start: Position, seeds: range) -> int:
    budget = MODEST_NODES[len(start.game.rules.pack.suits)]
    buffers, line = new_search(start, budget), new_line()
    buffers.state["noise"] = MODEST_NOISE
    network, stock = _network(start.game), np.array([c.ordinal for c in start.stock], np.int8)
    endings, values = np.zeros((0, MOST_FEATURES), np.int16), np.zeros(0, np.float32)
    wins = 0
    for seed in seeds:
        buffers.state["seed"] = seed
        table = lay_out(start)
        wins += play_out(buffers, network, table, stock, budget, line, endings, values)[0]
    return wins


def _budget(game: Game, effort: float) -> int:
    """Most searches end before a large budget does, so time grows more slowly than it."""
    return max(round(NODES[len(game.rules.pack.suits)] * math.pow(effort, 1.5)), 50)


def _network(game: Game) -> Floats:
    return load_network(f"spider-{len(game.rules.pack.suits)}")


def _search(position: Position, budget: int) -> tuple[Buffers, Line | None]:
    buffers, line = new_search(position, budget), new_line()
    length = search.plan(buffers, _network(position.game), lay_out(position), budget, line)
    return buffers, None if length == search.NONE else write_line(line[:length])
