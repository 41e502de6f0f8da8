"""Finding better weights for the play-outs of TriPeaks and Golf, by CMA-ES."""

from collections.abc import Sequence
from random import Random

import cma
import numpy as np
from starts import opening

from upcard import Game
from upcard.kernels.network import Floats
from upcard.players.intervals import paired_interval
from upcard.players.tripeaks import hidden_ranks, lay_out
from upcard.players.tripeaks.playout import CHOOSE, try_moves

OPENINGS, SHUFFLES = 500, 40
"""For each candidate."""


def evolve(games: Sequence[Game], weights: Floats, count: int) -> Floats | None:
    """The new weights, if they win a paired test. The first weight sets the scale, and stays."""
    scale = np.maximum(abs(weights[1:]), 0.2)
    search = cma.CMAEvolutionStrategy(weights[1:] / scale, 0.5, {"verbose": -9})
    for _ in range(count // (search.popsize * OPENINGS * SHUFFLES)):
        points = search.ask()
        tried = [np.append(weights[0], point * scale) for point in points]
        search.tell(points, (-_results(games, tried, OPENINGS).mean(axis=1)).tolist())
    found = np.append(weights[0], search.mean * scale).astype(np.float32)
    new, old = _results(games, [found, weights], 20 * OPENINGS)
    low, high = paired_interval(int(sum(new & ~old)), int(sum(old & ~new)), len(new))
    print(f"  won {new.mean():.1%}; new less old: {low:+.1%} to {high:+.1%}", flush=True)
    return found if low > 0 else None


def _results(games: Sequence[Game], candidates: list[Floats], openings: int) -> np.ndarray:
    """Whether each candidate wins each of the same games."""
    random, first = Random(), np.array([CHOOSE])
    results = np.zeros((len(candidates), openings, 1, SHUFFLES))
    for at in range(openings):
        start, seed = opening(random.choice(games), random), random.getrandbits(48)
        tables, cards = lay_out(start), hidden_ranks(start)
        for weights, row in zip(candidates, results, strict=True):
            tables["weights"] = weights
            try_moves(tables, cards, cards.copy(), first, seed, 0.0, row[at])
    return results.reshape(len(candidates), -1) == 1
