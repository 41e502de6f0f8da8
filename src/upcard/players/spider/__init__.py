"""Spider: a search over the cards in view, whose endings a learnt network values.

Where it finds no ending and nothing is hidden, the solver has the last word.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.network import NO_TRACE, Floats, Trace
from upcard.kernels.stopping import checkpoint
from upcard.players import solver
from upcard.players.interface import Estimate, Plan
from upcard.players.lookahead import Candidate, best_candidate
from upcard.players.model import load_model
from upcard.players.odds import to_chance
from upcard.players.spider import features, search
from upcard.players.spider.columns import Buffers
from upcard.players.spider.notation import lay_out, new_line, new_search, start_at, write_line
from upcard.players.spider.playout import play_out
from upcard.players.spider.route import shortest
from upcard.rules import Game, Observation, Position
from upcard.rules.notation import DRAW, Line

ROWS, STAGES = features.ROWS, features.STAGES
NODES = {1: 20_000, 2: 50_000, 4: 100_000}
MODEST_NODES, CAREFUL_NODES = {1: 55, 2: 100, 4: 200}, {1: 300, 2: 600, 4: 1500}
"""All by the number of suits."""
MODEST_NOISE, CAREFUL_NOISE = 8.0, 4.0
RIVALS, WINDOW = 4, 0.3
"""How many endings to look beyond, and how far one may trail the best, in log-odds."""
SURE = 4.0
"""Beyond these log-odds, either way, the choice hardly matters."""
REPLY_NODES, SAMPLES = 400, 13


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
        buffers.state["best"] = _best_ending(observation, buffers)
        moves = shortest(position, write_line(line[: search.write_plan(buffers, line)]))
    return Plan(_with_deal(position, moves), chance)


def value(position: Position, effort: float) -> float:
    buffers, line = _search(position, _budget(position.game, effort))
    if line is None and not position.has_unknown_cards:
        return solver.value(position, effort)
    return to_chance(buffers.state["best_value"][0])


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position = observation.position
    # With no nodes to spend, the only ending is the position itself, and so the deal.
    return [
        Estimate(to_chance(_search(position, 0)[0].state["best_value"][0]))
        if move == DRAW
        else Estimate(value(position.play(move), effort))
        for move in moves
    ]


def foresee(position: Position, effort: float) -> Line:
    (buffers, moves), line = _search(position, _budget(position.game, effort)), new_line()
    if moves is None:
        return ()
    return write_line(line[: search.trace(buffers, buffers.state["best"][0], line)])


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    nodes = (CAREFUL_NODES if careful else MODEST_NODES)[len(start.game.rules.pack.suits)]
    network, noise = _network(start.game), CAREFUL_NOISE if careful else MODEST_NOISE
    return sum(play_blind(start, network, nodes, noise, seed)[0] for seed in seeds)


def play_blind(
    start: Position, network: Floats, nodes: int, noise: float, seed: int, trace: Trace = NO_TRACE
) -> tuple[bool, int]:
    buffers, stock = new_search(start, nodes), np.array([c.ordinal for c in start.stock], np.int8)
    buffers.state["noise"], buffers.state["seed"] = noise, seed
    return play_out(buffers, network, lay_out(start), stock, nodes, new_line(), *trace)


def _budget(game: Game, effort: float) -> int:
    """Most searches end before a large budget does, so time grows more slowly than it."""
    return max(round(NODES[len(game.rules.pack.suits)] * math.pow(effort, 1.25)), 50)


def _network(game: Game) -> Floats:
    return load_model("spider", game).weights


def _search(position: Position, budget: int) -> tuple[Buffers, Line | None]:
    checkpoint()
    buffers, line = new_search(position, budget), new_line()
    length = search.plan(buffers, _network(position.game), lay_out(position), budget, line)
    return buffers, None if length == search.NONE else write_line(line[:length])


def _with_deal(position: Position, moves: Line) -> Line:
    end = position.replay(moves)
    return moves if end.won or end.unseen_count < position.unseen_count else (*moves, DRAW)


def _best_ending(observation: Observation, buffers: Buffers) -> int:
    """`buffers` hold a search that has found an ending from the observation's position."""
    position, state, line = observation.position, buffers.state[0], new_line()
    if not -SURE < state["best_value"] < SURE:
        return int(state["best"])
    endings, candidates = _shortlist(buffers), []
    for index in endings:
        moves = write_line(line[: search.trace(buffers, index, line)])
        behind = (state["best_score"] - buffers.nodes["score"][index]) / search.TRUST
        chance = to_chance(state["best_value"] - behind)
        candidates.append(Candidate(_with_deal(position, moves), chance, chance))
    model, reply = load_model("spider", position.game), new_search(position, REPLY_NODES)

    def short_search(after: Position) -> float:
        start_at(reply, after)
        search.plan(reply, model.weights, lay_out(after), REPLY_NODES, line)
        return to_chance(reply.state["best_value"][0])

    chosen = best_candidate(observation, candidates, short_search, SAMPLES, model.fit.error)
    return int(endings[chosen])


def _shortlist(buffers: Buffers) -> NDArray[np.intp]:
    """The best endings that differ in the ranks on top, or in the cards that they turn up."""
    state = buffers.state[0]
    scores = buffers.nodes["score"][: state["nodes"]]
    near = np.flatnonzero(scores >= state["best_score"] - WINDOW * search.TRUST)
    near = near[np.argsort(-scores[near], kind="stable")[:2000]]
    columns = buffers.columns[buffers.nodes["columns"][near]]
    tops = np.where(columns["runs"], columns["tail"], columns["top"])
    _, firsts = np.unique(np.sort(tops), axis=0, return_index=True)
    return near[np.sort(firsts)[:RIVALS]]
