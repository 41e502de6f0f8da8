"""A player for any rules file: a search for the best few plans, compared by blind play-outs."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from upcard.players import sampling, solver
from upcard.players.generic.search import USUAL_PRUNINGS, explore, new_search, play_out
from upcard.players.interface import Estimate, Plan
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.notation import DRAW, Line
from upcard.solvers.generic.encoder import encode
from upcard.solvers.generic.encoding import Record
from upcard.solvers.generic.notation import write_line
from upcard.solvers.generic.weights import weights_for

WEIGHTS = Path(__file__).parent.with_name("weights") / "generic.json"
NODES, MOST_NODES = 10_000, 100_000
"""Of the search for a plan, and of the one before giving up."""
PLAY_OUT_NODES, MOST_PLAY_OUT_NODES = 100, 1500
PLANS = 3
FEWEST_SHUFFLES, MOST_SHUFFLES = 16, 64
"""With one pack."""
MODEST_NOISE = 2.0
LOSS_SHARE = 0.25
"""What a lost play-out is worth if it clears all but the last card."""


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    plan(Observation(game.deal(1)), 0.001)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    lines = _plans(position, effort)
    if not lines or position.replay(lines[0]).won:
        return Plan(lines[0], 1.0) if lines else Plan((), 0.0)
    most = _shuffles(position, MOST_SHUFFLES * effort)
    least = most if len(lines) == 1 else _shuffles(position, FEWEST_SHUFFLES * effort**0.5)
    line, chance = sampling.race(position, [" ".join(line) for line in lines], _trial, least, most)
    return Plan(tuple(line.split()), chance)


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    count = _shuffles(observation.position, 4 * MOST_SHUFFLES * effort)
    return sampling.estimates(observation.position, moves, _trial, count)


def modest_wins(start: Position, seeds: range) -> int:
    weights = weights_for(start.game.rules, WEIGHTS)
    return sum(play_blind(start, weights, MODEST_NOISE, seed) == 1 for seed in seeds)


def play_blind(position: Position, weights: Record, noise: float = 0.0, seed: int = 0) -> float:
    """The share of the cards that one play-out clears, from a position with all written out."""
    truth, search = encode(position), new_search(MOST_PLAY_OUT_NODES)
    search.tables["under"][0] = truth.under
    view = encode(position, hide_unseen=True).rules
    return play_out(search, truth.rules, view, weights, PLAY_OUT_NODES, noise, seed)


def _shuffles(position: Position, count: float) -> int:
    return max(2, round(count / position.game.rules.pack.copies))


def _plans(position: Position, effort: float) -> list[Line]:
    """The most promising lines that end in a new card, best first; or one that wins."""
    view, under = encode(position)
    if view["folds_draws"] and position.state.unseen[position.game.engine.stock]:
        return [(DRAW,)]  # A look through the stock is free.
    size = max(round(NODES * effort), PLAY_OUT_NODES)
    search = new_search(max(round(MOST_NODES * effort), MOST_PLAY_OUT_NODES))
    search.tables["under"][0] = under
    weights = weights_for(position.game.rules, WEIGHTS)
    for prunings in (USUAL_PRUNINGS, 0):
        count, best = explore(search, view, weights, size, prunings, 0.0, 0)
        if best:
            break
    nodes = search.nodes[:count]
    endings = np.flatnonzero(nodes["ending"] == np.arange(count))[1:]
    endings = endings[np.argsort(nodes["value"][endings], kind="stable")]
    _, unlike = np.unique(nodes["outline"][endings], return_index=True)
    lines = (_line_to(position, nodes, node) for node in endings[np.sort(unlike)[:PLANS]])
    return list(dict.fromkeys(lines))


def _line_to(start: Position, nodes: np.ndarray, node: int) -> Line:
    moves = []
    while node:
        moves.append(int(nodes["move"][node]))
        node = nodes["parent"][node]
    line, position = write_line(start, reversed(moves)), start
    for made, move in enumerate(line, 1):
        if shows_card(start, position := position.play(move)):
            return line[:made]
    return line


def _trial(position: Position, lines: Sequence[str], seeds: range) -> sampling.Results:
    observation, weights = Observation(position), weights_for(position.game.rules, WEIGHTS)
    shuffles = [observation.sample(Random(seed)) for seed in seeds]
    gone = np.array(
        [[play_blind(each.replay(line), weights) for each in shuffles] for line in lines]
    )
    return np.where(gone == 1, 1.0, LOSS_SHARE * gone)
