"""A player for any rules file: a search over the cards in view, valued by a learnt network.

Where no network has been found that beats them, `playouts` take its place.
"""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from statistics import fmean, pstdev

import numpy as np

from upcard.players import solver
from upcard.players.generic import features, playouts
from upcard.players.generic.plans import (
    Searched,
    find,
    line_to,
    moves_to,
    network_of,
    play_blind,
    until_shown,
)
from upcard.players.generic.search import NO_NODE
from upcard.players.interface import LIGHT, Estimate, Plan
from upcard.players.lookahead import Candidate, best_candidate
from upcard.players.model import load_model
from upcard.players.odds import to_chance
from upcard.players.sampling import seed_of, with_stocks
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, Line
from upcard.solvers.generic.encoder import encode

ROWS, STAGES = features.ROWS, features.STAGES
NODES, REPLY_NODES = 6000, 100
RIVALS, CLOSE, SAMPLES = 3, 0.3, 8
"""How many plans to look beyond, how near in log-odds they must be, and on how many cards."""
MODEST_NODES, MODEST_NOISE = 20, 1.0
CAREFUL_NODES, CAREFUL_NOISE = 150, 0.1


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    plan(Observation(game.deal(1)), 0.0)
    quick_wins(game.deal(1), range(1), False)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    if _may_look_through_stock(position):
        return Plan((DRAW,), value(position, min(effort, 2 * LIGHT)))
    if (guess := _guessing_waste(position)) is not position:
        line, chance = plan(Observation(guess), effort)
        return Plan(until_shown(position, line), chance)
    found = find(position, _budget(NODES, effort))
    if found.best == NO_NODE:
        return Plan((), 0.0)
    if found.chance < 1 and not _has_network(position):
        return playouts.plan(position, found, effort)
    best = _look_beyond(observation, found) if effort >= 1 else found.best
    return Plan(line_to(position, found.nodes, best), to_chance(found.log_odds(best)))


def value(position: Position, effort: float) -> float:
    return _estimate(position, (), effort).chance


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    return [_estimate(observation.position, (move,), effort) for move in moves]


def foresee(position: Position, effort: float) -> Line:
    if UNKNOWN in position.stock + position.waste and position.game.rules.turned:
        return ()
    found = find(position, _budget(NODES, effort))
    if found.best == NO_NODE:
        return ()
    line = moves_to(position, found.nodes, found.nodes["leaf"][found.best])
    return line if position.game.rules.turned else tuple(takewhile(DRAW.__ne__, line))


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    nodes, noise = (CAREFUL_NODES, CAREFUL_NOISE) if careful else (MODEST_NODES, MODEST_NOISE)
    network = network_of(start.game)
    return sum(play_blind(start, network, nodes, noise, seed)[0] == 1 for seed in seeds)


def _budget(nodes: int, effort: float) -> int:
    return max(round(nodes * effort), 40)


def _after(position: Position, line: Line, budget: int) -> float:
    """The chance after a line, with any card that it shows unknown. A draw ends a plan."""
    after = position.replay(line)
    drew = line[-1:] == (DRAW,) and shows_card(position, after)
    return find(after, 1 if drew else budget).chance


def _may_look_through_stock(position: Position) -> bool:
    """With no limit to the redeals, that is free."""
    engine, state = position.game.engine, position.state
    unknown = UNKNOWN in position.stock or state.unseen[engine.stock] or state.unseen[engine.waste]
    return bool(unknown and encode(position).rules["folds_draws"])


def _guessing_waste(position: Position) -> Position:
    """The search takes a waste as seen, so any unknown cards under its top are sampled."""
    waste, state = position.game.engine.waste, position.state
    if not state.unseen[waste]:
        return position
    sample = Observation(position).sample(Random(seed_of(position)))
    state.piles[waste], state.unseen[waste] = sample.waste, 0
    return Position(position.game, state)


def _estimate(position: Position, line: Line, effort: float) -> Estimate:
    if not _has_network(position):
        return playouts.weigh(_guessing_waste(position), line, effort)
    if not _may_look_through_stock(position):
        return Estimate(_after(_guessing_waste(position), line, _budget(NODES, effort)))
    chances = [_after(each, line, _budget(REPLY_NODES, effort)) for each in with_stocks(position)]
    return Estimate(fmean(chances), pstdev(chances) / len(chances) ** 0.5)


def _has_network(position: Position) -> bool:
    return bool(network_of(position.game).size)


def _look_beyond(observation: Observation, found: Searched) -> int:
    position, scores = observation.position, found.nodes["score"]
    ranked = np.argsort(-scores, kind="stable")[:RIVALS]
    rivals = ranked[scores[ranked] >= scores[found.best] - CLOSE]
    if len(rivals) == 1 or found.chance == 1:
        return found.best
    candidates = []
    for ending in rivals:
        line, chance = line_to(position, found.nodes, ending), to_chance(found.log_odds(ending))
        candidates.append(Candidate(line, chance, _after(position, line, REPLY_NODES)))

    def short_search(after: Position) -> float:
        return find(after, REPLY_NODES).chance

    error = load_model("generic", position.game).fit.error
    return int(rivals[best_candidate(observation, candidates, short_search, SAMPLES, error)])
