"""Klondike: a search over the cards in view, whose endings a learnt network values.

Redeals are unlimited, so the player first looks through the stock, making meanwhile only the moves
that it would make whatever the stock held. Once no card is hidden, the solver plays.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import Any

import numpy as np

from upcard.kernels.network import NO_TRACE, WON, Floats, Trace
from upcard.kernels.stopping import checkpoint
from upcard.players import solver
from upcard.players.interface import Estimate, Plan
from upcard.players.klondike import features
from upcard.players.klondike.notation import (
    Transfer,
    lay_out,
    steps_to,
    without_needless,
    write_line,
)
from upcard.players.klondike.playout import play_out
from upcard.players.klondike.search import search
from upcard.players.klondike.state import COLUMNS, NONE, Buffers, new_buffers
from upcard.players.lookahead import Candidate, best_candidate
from upcard.players.model import load_model
from upcard.players.odds import to_chance
from upcard.players.reasons.steps import steps_of
from upcard.players.sampling import STOCKS, with_stocks
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, HOME, Line

ROWS, STAGES = features.ROWS, features.STAGES
NODES, REPLY_NODES = 6000, 150
BEFORE_RESIGNING = 20
"""How many times further to search."""
RIVALS, CLOSE = 4, 0.5
"""How many plans to look one card beyond, and how near in log-odds they must be to the best."""
AGREED = 0.8
"""The share of the orders of an unseen stock that must call for the same move."""
SAMPLES = 11
MODEST_NODES, MODEST_NOISE = 20, 1.5
CAREFUL_NODES, CAREFUL_NOISE = 150, 0.1


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    plan(Observation(game.deal(1)), 0.0)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    if not observation.unseen:
        return solver.plan(observation, effort)
    if UNKNOWN in position.stock + position.waste:
        return _look_through_stock(position, effort)
    buffers, log_odds = _search(position, _budget(NODES, effort))
    best, chance = buffers.state["best"][0], to_chance(log_odds)
    if best == NONE:
        return Plan((), 0.0)
    if log_odds < WON and effort >= 1:
        best = _look_beyond(observation, buffers)
        chance = to_chance(buffers.nodes["value"][best])
    return Plan(write_line(position, _steps(position, buffers, best)), chance)


def value(position: Position, effort: float) -> float:
    if not position.unseen_count:
        return solver.value(position, effort)
    if UNKNOWN not in position.stock + position.waste:
        return to_chance(_search(position, _budget(NODES, effort))[1])
    return _over_stocks(with_stocks(position), effort).chance


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position = observation.position
    if not observation.unseen:
        return solver.weigh(observation, moves, effort)
    if UNKNOWN not in position.stock + position.waste:
        budget = _budget(NODES, effort)
        return [Estimate(to_chance(_search(position.play(move), budget)[1])) for move in moves]
    worlds = with_stocks(position)
    return [_over_stocks([each.play(move) for each in worlds], effort) for move in moves]


def foresee(position: Position, effort: float) -> Line:
    if UNKNOWN in position.stock + position.waste or not position.has_unknown_cards:
        return ()
    buffers, _ = _search(position, _budget(NODES, effort))
    if (best := buffers.state["best"][0]) == NONE:
        return ()
    return write_line(position, steps_to(buffers, buffers.nodes["ending"][best]))


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    nodes, noise = (CAREFUL_NODES, CAREFUL_NOISE) if careful else (MODEST_NODES, MODEST_NOISE)
    return sum(play_blind(start, _network(start.game), nodes, noise, seed)[0] for seed in seeds)


def play_blind(
    start: Position, network: Floats, nodes: int, noise: float, seed: int, trace: Trace = NO_TRACE
) -> tuple[bool, int]:
    """It knows the stock from the first, since a look through it is free."""
    buffers = new_buffers(BEFORE_RESIGNING * max(nodes, CAREFUL_NODES))
    lay_out(start, buffers)
    buffers.state["seed"], buffers.state["noise"] = seed, noise
    return play_out(buffers, network, _face_down_cards(start), nodes, *trace)


def _face_down_cards(position: Position) -> Any:
    hidden = np.zeros((COLUMNS, max(position.face_down) + 1), np.int64)
    for place, (column, count) in enumerate(zip(position.tableau, position.face_down, strict=True)):
        hidden[place, :count] = [card.ordinal for card in column[:count]]
    return hidden


def _budget(nodes: int, effort: float) -> int:
    return max(round(nodes * effort), 40)


def _network(game: Game) -> Floats:
    return load_model("klondike", game).weights


def _search(position: Position, budget: int) -> tuple[Buffers, float]:
    checkpoint()
    buffers = new_buffers(BEFORE_RESIGNING * budget)
    lay_out(position, buffers)
    return buffers, search(buffers, _network(position.game), budget)


def _steps(position: Position, buffers: Buffers, node: int) -> list[Transfer]:
    steps = steps_to(buffers, node)
    draws_one = buffers.state["draw"][0] == 1
    return without_needless(position, steps) if draws_one else steps


def _look_beyond(observation: Observation, buffers: Buffers) -> int:
    """Of the best few plans, the one that does best over the cards that it might turn up."""
    position, nodes = observation.position, buffers.nodes[: buffers.state["nodes"][0]]
    ranked = np.argsort(-nodes["score"], kind="stable")[:RIVALS]
    rivals = ranked[nodes["score"][ranked] >= nodes["score"][ranked[0]] - CLOSE]
    if len(rivals) == 1:
        return int(rivals[0])

    def short_search(after: Position) -> float:
        return to_chance(_search(after, REPLY_NODES)[1])

    candidates = []
    for index in rivals:
        line = write_line(position, steps_to(buffers, index))
        chance = to_chance(nodes["value"][index])
        candidates.append(Candidate(line, chance, short_search(position.replay(line))))
    error = load_model("klondike", position.game).fit.error
    return int(rivals[best_candidate(observation, candidates, short_search, SAMPLES, error)])


def _over_stocks(worlds: list[Position], effort: float) -> Estimate:
    chances = [to_chance(_search(each, _budget(REPLY_NODES, effort))[1]) for each in worlds]
    return Estimate(fmean(chances), pstdev(chances) / len(chances) ** 0.5)


def _look_through_stock(start: Position, effort: float) -> Plan:
    line: Line = ()
    position, met = start, {start}
    while True:
        move, chance = _vote(position, effort)
        if position.play(move) in met:
            move = DRAW
        line, position = (*line, move), position.play(move)
        met.add(position)
        if shows_card(start, position) or position.redeals_used > start.redeals_used:
            return Plan(line, chance)


def _vote(position: Position, effort: float) -> tuple[str, float]:
    votes: Counter[str] = Counter()
    chances = []
    for world in with_stocks(position):
        buffers, log_odds = _search(world, _budget(REPLY_NODES, effort))
        chances.append(to_chance(log_odds))
        votes.update(
            write_line(world, steps_to(buffers, buffers.state["best"][0])[:1])[:1] or [DRAW]
        )
    draw = int(buffers.state["draw"][0])
    for move in position.legal_moves():
        step = steps_of(position, (move,))[0]
        if step.move.target == HOME and (step.from_tableau or draw == 1) and not step.is_needed:
            return move, fmean(chances)
    move, count = votes.most_common(1)[0]
    # Going round brings the same cards to the top again only if the waste is whole draws.
    looking_is_free = len(position.waste) % draw == 0
    return DRAW if looking_is_free and count < AGREED * STOCKS else move, fmean(chances)
