"""Finding a better network by self-play. A run that is stopped goes on where it was."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from learning import Learner, new_network
from starts import mixed

from upcard import Game, Position
from upcard.kernels.network import Floats
from upcard.players.intervals import paired_interval

REPORTS = 20
LAST_RATE = 0.1
"""The step size falls to this share of the first."""
LOSS_SHARE = 0.6
"""What a loss by the last card is worth at first to a raw network, which may never have won.
The solver's cost steers its first games too. Both aids fade."""
TEST_ROUND = 500


@dataclass(frozen=True)
class Course:
    games: int
    nodes: int
    """For each search."""
    rate: float
    trace: float
    strayed: float
    """The share of the games that start where a simulated person stood."""


def learn(
    player: Any, games: Sequence[Game], weights: Floats, course: Course, checkpoint: Path
) -> Floats:
    played, raw = 0, not weights.size
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            weights, played = saved["weights"], int(saved["played"])
    random = np.random.default_rng()
    network = weights if weights.size else new_network(player.ROWS, player.STAGES, random)
    learner, starts = Learner(network, random), mixed(games, Random(), course.strayed)
    while played < course.games:
        began, wins = time.process_time(), 0
        count = min(course.games // REPORTS + 1, course.games - played)
        rate = course.rate * LAST_RATE ** (played / course.games)
        youth = raw * max(1 - 2.5 * played / course.games, 0) ** 2
        loss_share, aids = LOSS_SHARE * max(youth, 0.15 * raw), [youth / 2] * raw
        for start in islice(starts, count):
            room = learner.room()
            result, endings = player.play_blind(
                start, learner.network, course.nodes, 0.0, 0, room, *aids
            )
            learner.add(1 if result == 1 else loss_share * result, endings, rate, course.trace)
            wins += result == 1
        played += count
        np.savez(checkpoint, weights=learner.network, played=played)
        seconds = time.process_time() - began
        print(f"  {played:,} games: won {wins / count:.1%} in {seconds:.0f} s", flush=True)
    return learner.network


def beats(
    player: Any, new: Floats, old: Floats, starts: Iterator[Position], nodes: int, most: int
) -> bool:
    """Play both from the same starts, until one is ahead beyond the 95% interval."""
    only = {True: 0, False: 0}
    for played in range(TEST_ROUND, most + TEST_ROUND, TEST_ROUND):
        for start in islice(starts, TEST_ROUND):
            won, lost = (player.play_blind(start, w, nodes, 0.0, 0)[0] == 1 for w in (new, old))
            only[won] += won != lost
        low, high = paired_interval(only[True], only[False], played)
        if low > 0 or high < 0:
            break
    print(f"  new less old, in {played:,} games: {low:+.1%} to {high:+.1%}", flush=True)
    return low > 0
