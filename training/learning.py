"""Temporal-difference learning for the players' networks.

A game is a series of plans. The position where each plan ends is taught the value of the endings
that followed it, and at last the result: TD-Leaf(λ), with a replay buffer and Adam.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numba
import numpy as np

from upcard.kernels.network import (
    FIRST,
    LENGTH,
    MOST_FEATURES,
    OUTPUT,
    WIDTH,
    Features,
    Floats,
    evaluate,
)

Play = Callable[[Floats, Features, Floats], tuple[bool, int]]
"""Plays one game with a network, and writes its endings and their values. Gives (won, endings)."""

BATCH = 512
BUFFER = 400_000
ROUND = 8_000
"""New endings between two spells of learning."""
MOST_ENDINGS = 400
AVERAGING = 0.85


@dataclass(frozen=True)
class Stage:
    games: int
    rate: float
    """Adam's step size."""
    trace: float = 0.8
    """λ: 1 learns from results alone, 0 from the next ending's value alone."""
    reuse: float = 4
    """How many times each ending is learnt from, on average."""


def new_network(rows: int, outputs: int, random: np.random.Generator) -> Floats:
    network = random.normal(0, 0.01, (rows, WIDTH))
    network[:outputs] = np.resize([0.1, -0.1], WIDTH)
    return network.astype(np.float32)


class Learner:
    """Holds the network that learns, and the running average of it that plays."""

    def __init__(self, network: Floats, random: np.random.Generator) -> None:
        self.network = network.copy()
        self._learning = network.copy()
        self._random = random
        self._moments = np.zeros((3, *network.shape), np.float32)
        self._endings = np.zeros((BUFFER + MOST_ENDINGS, MOST_FEATURES), np.int16)
        self._targets = np.zeros(BUFFER + MOST_ENDINGS, np.float32)
        self._next = self._filled = self._steps = 0

    def run(self, play: Play, stage: Stage) -> None:
        started = time.process_time()
        wins = fresh = 0
        for _ in range(stage.games):
            room = slice(self._next, self._next + MOST_ENDINGS)
            won, count = play(self.network, self._endings[room], self._targets[room])
            _to_returns(self._targets[room][:count], won, stage.trace)
            self._filled = max(self._filled, self._next + count)
            self._next = self._next + count if self._next + count < BUFFER else 0
            wins += won
            fresh += count
            if fresh >= ROUND:
                self._learn(round(stage.reuse * fresh / BATCH), stage.rate)
                fresh = 0
        seconds = time.process_time() - started
        print(f"{stage}: won {wins / stage.games:.1%} in {seconds:.0f} s", flush=True)

    def _learn(self, batches: int, rate: float) -> None:
        gradient, mean, square = self._moments
        for batch in self._random.integers(self._filled, size=(batches, BATCH)):
            self._steps += 1
            _add_gradient(self._learning, self._endings, self._targets, batch, gradient)
            step = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
            _adam(self._learning, gradient, mean, square, step)
        self.network += (1 - AVERAGING) * (self._learning - self.network)


@numba.njit(cache=True)
def _to_returns(values: Floats, won: bool, trace: float) -> None:
    """Replace each ending's log-odds by its λ-return."""
    target = 1.0 if won else 0.0
    for index in range(len(values) - 1, -1, -1):
        chance = 1 / (1 + np.exp(-values[index]))
        values[index] = target
        target = trace * target + (1 - trace) * chance


@numba.njit(cache=True, fastmath=True)
def _add_gradient(
    network: Floats, endings: Features, targets: Floats, batch: np.ndarray, gradient: Floats
) -> None:
    """Of the cross-entropy."""
    layer = np.zeros(WIDTH, np.float32)
    for sample in batch:
        features = endings[sample]
        value = evaluate(layer, network, features)
        error = np.float32((1 / (1 + np.exp(-value)) - targets[sample]) / len(batch))
        row = features[OUTPUT]
        for unit in range(WIDTH):
            gradient[row, unit] += error * max(layer[unit], 0)
            layer[unit] = error * network[row, unit] * (layer[unit] > 0)
        for index in range(FIRST, features[LENGTH]):
            feature = features[index]
            for unit in range(WIDTH):
                gradient[feature, unit] += layer[unit]


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _adam(network: Floats, gradient: Floats, mean: Floats, square: Floats, step: float) -> None:
    """A large ε keeps rare features from taking full steps on little evidence."""
    rate, decay, epsilon = np.float32(step), np.float32(1 - 0.02 * step), np.float32(2e-5)
    for row in range(len(network)):
        for unit in range(WIDTH):
            slope = gradient[row, unit] + np.float32(1e-12)  # No denormal ever slows this loop.
            gradient[row, unit] = 0
            mean[row, unit] += np.float32(0.1) * (slope - mean[row, unit])
            square[row, unit] += np.float32(0.001) * (slope * slope - square[row, unit])
            change = rate * mean[row, unit] / (np.sqrt(square[row, unit]) + epsilon)
            network[row, unit] = network[row, unit] * decay - change
