"""Temporal-difference learning for the players' networks.

A game is a series of plans. The position where each plan ends is taught the value of the endings
that followed it, and at last the result: TD-Leaf(λ), with a replay buffer and Adam.
"""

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
    Trace,
    evaluate,
)

BATCH = 512
BUFFER = 600_000
ROUND = 2_000
"""New endings between two spells of learning."""
REUSE = 4
"""How many times each ending is learnt from, on average."""
MOST_ENDINGS = 400
AVERAGING = 0.9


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
        self._next = self._filled = self._steps = self._fresh = 0

    def room(self) -> Trace:
        """For the next game."""
        room = slice(self._next, self._next + MOST_ENDINGS)
        return Trace(self._endings[room], self._targets[room])

    def add(self, result: float, count: int, rate: float, trace: float) -> None:
        """Take in the game whose endings fill the room.

        `rate` is Adam's step size. `trace` is λ: 1 learns from results alone, and 0 from the next
        ending's value alone.
        """
        _to_returns(self.room().values[:count], float(result), trace)
        self._filled = max(self._filled, self._next + count)
        self._next = self._next + count if self._next + count < BUFFER else 0
        self._fresh += count
        if self._fresh >= ROUND:
            # A buffer that is still small would be learnt by heart.
            reuse = min(REUSE, self._filled / ROUND)
            self._learn(round(reuse * self._fresh / BATCH), rate)
            self._fresh = 0

    def _learn(self, batches: int, rate: float) -> None:
        gradient, mean, square = self._moments
        for batch in self._random.integers(self._filled, size=(batches, BATCH)):
            self._steps += 1
            _add_gradient(self._learning, self._endings, self._targets, batch, gradient)
            step = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
            _adam(self._learning, gradient, mean, square, step)
        self.network += (1 - AVERAGING) * (self._learning - self.network)


@numba.njit(cache=True)
def _to_returns(values: Floats, target: float, trace: float) -> None:
    """Replace each ending's log-odds by its λ-return."""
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
