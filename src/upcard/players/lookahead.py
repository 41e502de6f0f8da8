"""Choosing among close plans by what can be done once their new cards show.

A network judges a plan's end with those cards unknown. A short search after each of many cards that
might come corrects that judgement, as far as the samples can be trusted over the network.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from upcard.kernels.stopping import checkpoint
from upcard.players.sampling import seed_of
from upcard.rules import Observation, Position
from upcard.rules.notation import Line


class Candidate(NamedTuple):
    line: Line
    """Up to a new card, or past it."""
    chance: float
    unseen: float
    """What the short search makes of the line's end while its new cards are unknown."""


def best_candidate(
    observation: Observation,
    candidates: Sequence[Candidate],
    value: Callable[[Position], float],
    samples: int,
    error: float,
) -> int:
    """The index of the best. After each round of `samples` outcomes the worse half drops out.

    `value` is the short search, and `error` the network's in log-odds.
    """
    seed, alive = seed_of(observation.position), list(range(len(candidates)))
    outcomes = [observation.outcomes(each.line, seed) for each in candidates]
    surprises: list[list[float]] = [[] for _ in candidates]
    while len(alive) > 1:
        for index in alive:
            checkpoint()
            surprises[index] += [
                (1.0 if after.won else value(after)) - candidates[index].unseen
                for after in islice(outcomes[index], samples)
            ]
        chances = np.array([candidates[index].chance for index in alive])
        doubt = (error * chances.max() * (1 - chances.max())) ** 2
        drawn = [surprises[index] for index in alive]
        means = np.array([np.mean(each) for each in drawn])
        chances += (means - means.mean()) * doubt / (doubt + _noise(drawn, observation) + 1e-12)
        alive = [alive[at] for at in np.argsort(-chances, kind="stable")[: (len(alive) + 1) // 2]]
    return alive[0]


def _noise(surprises: list[list[float]], observation: Observation) -> float:
    """The variance of one plan's mean against the others', which were shown the same cards."""
    counts = {len(each) for each in surprises}
    if counts == {len(observation.unseen)} or min(counts) < 2:
        return 0.0
    table = np.array([each[: min(counts)] for each in surprises])
    apart = (table - table.mean(axis=0)).var(axis=1, ddof=1).sum() / (len(table) - 1)
    return float(apart / min(counts))
