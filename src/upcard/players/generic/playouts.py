"""A game that has no network: the best few plans by the solver's cost, compared by play-outs."""

from collections.abc import Sequence
from random import Random

import numpy as np

from upcard.kernels.stopping import checkpoint
from upcard.players import sampling
from upcard.players.generic.plans import Searched, line_to, network_of, play_blind
from upcard.players.interface import Estimate, Plan
from upcard.rules import Observation, Position
from upcard.rules.notation import Line

PLANS, NODES = 3, 100
FEWEST_SHUFFLES, MOST_SHUFFLES = 16, 64
"""With one pack."""
LOSS_SHARE = 0.25
"""What a lost play-out is worth if it clears all but the last card."""


def plan(position: Position, found: Searched, effort: float) -> Plan:
    endings = np.argsort(-found.nodes["score"], kind="stable")[: 10 * PLANS]
    endings = endings[found.nodes["score"][endings] > -np.inf]
    _, unlike = np.unique(found.nodes["outline"][endings], return_index=True)
    lines = [line_to(position, found.nodes, each) for each in endings[np.sort(unlike)[:PLANS]]]
    texts, most = (
        list(dict.fromkeys(map(" ".join, lines))),
        _count(position, MOST_SHUFFLES * effort),
    )
    if len(texts) == 1:
        return Plan(lines[0], weigh(position, lines[0], effort / 8).chance)
    least = _count(position, FEWEST_SHUFFLES * effort**0.5)
    line, chance = sampling.race(position, texts, _trial, least, most)
    return Plan(tuple(line.split()), chance)


def weigh(position: Position, line: Line, effort: float) -> Estimate:
    count = _count(position, 4 * MOST_SHUFFLES * effort)
    return sampling.estimates(position, [" ".join(line)], _trial, count)[0]


def _count(position: Position, shuffles: float) -> int:
    return max(2, round(shuffles / position.game.rules.pack.copies))


def _trial(position: Position, lines: Sequence[str], seeds: range) -> sampling.Results:
    observation, network = Observation(position), network_of(position.game)
    gone = np.zeros((len(lines), len(seeds)))
    for at, seed in enumerate(seeds):
        checkpoint()
        start = observation.sample(Random(seed))
        gone[:, at] = [play_blind(start.replay(line), network, NODES, 0.0, 0)[0] for line in lines]
    return np.where(gone == 1, 1.0, LOSS_SHARE * gone)
