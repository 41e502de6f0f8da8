"""A player for any rules file: a search over the cards in view, valued by a learnt network."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

import numpy as np

from upcard.kernels.network import NO_TRACE, WIDTH, WON, Floats, Trace
from upcard.kernels.stopping import checkpoint
from upcard.players import solver
from upcard.players.generic import features
from upcard.players.generic.search import NO_NODE, Search, explore, new_search, play_out
from upcard.players.interface import Estimate, Plan
from upcard.players.lookahead import Candidate, best_candidate
from upcard.players.model import load_model
from upcard.players.odds import to_chance
from upcard.players.sampling import seed_of, with_stocks
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, Line
from upcard.solvers.generic.encoder import encode
from upcard.solvers.generic.notation import write_line
from upcard.solvers.generic.weights import weights_for

ROWS, STAGES = features.ROWS, features.STAGES
NODES, REPLY_NODES = 3000, 100
BEFORE_RESIGNING = 20
"""How many times further to search."""
RIVALS, CLOSE, SAMPLES = 3, 0.3, 8
"""How many plans to look beyond, how near in log-odds they must be, and on how many cards."""
MODEST_NODES, MODEST_NOISE = 20, 1.0
CAREFUL_NODES, CAREFUL_NOISE = 150, 0.1


class _Found(NamedTuple):
    nodes: np.ndarray
    best: int

    def log_odds(self, ending: int) -> float:
        return -WON if ending == NO_NODE else float(self.nodes["value"][self.nodes["leaf"][ending]])

    @property
    def chance(self) -> float:
        return to_chance(self.log_odds(self.best))


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    value(Observation(game.deal(1)).position, 0.0)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    if _may_look_through_stock(position):
        return Plan((DRAW,), _over_stocks(position, (), effort).chance)
    if (guess := _guessing_waste(position)) is not position:
        line, chance = plan(Observation(guess), effort)
        return Plan(_until_shown(position, line), chance)
    found = _search(position, _budget(NODES, effort))
    if found.best == NO_NODE:
        return Plan((), 0.0)
    best = _look_beyond(observation, found) if effort >= 1 else found.best
    return Plan(_line_to(position, found.nodes, best), to_chance(found.log_odds(best)))


def value(position: Position, effort: float) -> float:
    if _may_look_through_stock(position):
        return _over_stocks(position, (), effort).chance
    return _search(_guessing_waste(position), _budget(NODES, effort)).chance


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position = observation.position
    if _may_look_through_stock(position):
        return [_over_stocks(position, (move,), effort) for move in moves]
    position = _guessing_waste(position)
    return [Estimate(_after(position, (move,), _budget(NODES, effort))) for move in moves]


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    nodes, noise = (CAREFUL_NODES, CAREFUL_NOISE) if careful else (MODEST_NODES, MODEST_NOISE)
    network = _network(start.game)
    return sum(play_blind(start, network, nodes, noise, seed)[0] == 1 for seed in seeds)


def play_blind(
    start: Position,
    network: Floats,
    nodes: int,
    noise: float,
    seed: int,
    trace: Trace = NO_TRACE,
    steer: float = 0.0,
) -> tuple[float, int]:
    """The share of the cards that one game clears, and how much of the trace it fills."""
    search = _new_search(start.game, nodes, BEFORE_RESIGNING * max(nodes, REPLY_NODES))
    search.settings[["noise", "seed", "steer"]] = noise, seed, steer
    truth, view = encode(start), encode(start, hide_unseen=True).rules
    search.tables["under"][0] = truth.under
    return play_out(search, truth.rules, view, network, weights_for(start.game.rules), *trace)


def _budget(nodes: int, effort: float) -> int:
    return max(round(nodes * effort), 40)


def _network(game: Game) -> Floats:
    return load_model("generic", game).weights.reshape(-1, WIDTH)


def _new_search(game: Game, size: int, most: int) -> Search:
    return new_search(size, most, [card.ordinal for card in game.pack])


def _search(position: Position, budget: int) -> _Found:
    checkpoint()
    game, (view, under) = position.game, encode(position)
    search = _new_search(game, budget, BEFORE_RESIGNING * budget)
    search.tables["under"][0] = under
    count, best = explore(search, view, _network(game), weights_for(game.rules))
    if best == NO_NODE and budget >= NODES:
        search.settings["prunings"] = 0
        count, best = explore(search, view, _network(game), weights_for(game.rules))
    return _Found(search.nodes[:count], best)


def _after(position: Position, line: Line, budget: int) -> float:
    """The chance after a line, with any card that it shows unknown. A draw ends a plan."""
    after = position.replay(line)
    drew = line[-1:] == (DRAW,) and shows_card(position, after)
    return _search(after, 1 if drew else budget).chance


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


def _over_stocks(position: Position, line: Line, effort: float) -> Estimate:
    chances = [_after(each, line, _budget(REPLY_NODES, effort)) for each in with_stocks(position)]
    return Estimate(fmean(chances), pstdev(chances) / len(chances) ** 0.5)


def _look_beyond(observation: Observation, found: _Found) -> int:
    position, scores = observation.position, found.nodes["score"]
    ranked = np.argsort(-scores, kind="stable")[:RIVALS]
    rivals = ranked[scores[ranked] >= scores[found.best] - CLOSE]
    if len(rivals) == 1 or found.chance == 1:
        return found.best
    candidates = []
    for ending in rivals:
        line, chance = _line_to(position, found.nodes, ending), to_chance(found.log_odds(ending))
        candidates.append(Candidate(line, chance, _after(position, line, REPLY_NODES)))

    def short_search(after: Position) -> float:
        return _search(after, REPLY_NODES).chance

    error = load_model("generic", position.game).fit.error
    return int(rivals[best_candidate(observation, candidates, short_search, SAMPLES, error)])


def _line_to(start: Position, nodes: np.ndarray, node: int) -> Line:
    moves = []
    while node:
        moves.append(int(nodes["move"][node]))
        node = nodes["parent"][node]
    return _until_shown(start, write_line(start, reversed(moves)))


def _until_shown(start: Position, line: Line) -> Line:
    position = start
    for made, move in enumerate(line, 1):
        if shows_card(start, position := position.play(move)):
            return line[:made]
    return line
