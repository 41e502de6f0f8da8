"""The value network: sparse features, one hidden layer, and the log-odds of winning.

A network is one array with a row for each feature. The hidden layer is the sum of the rows of the
features that a position has. One further row, which the position also chooses, holds the output's
weights; so the stages of a game can value the same things differently.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_inline

Floats = NDArray[np.float32]
Features = NDArray[np.int16]

WIDTH = 64
WON = 40.0
"""The log-odds given to a certain win, and negated to a certain loss."""
MOST_FEATURES = 512
"""A list of features holds its own length, then its output row, then the features."""
LENGTH, OUTPUT, FIRST = range(3)


class Trace(NamedTuple):
    """Room for what training learns from: where each plan of a game ends, and its log-odds."""

    endings: Features
    values: Floats


NO_TRACE = Trace(np.zeros((0, MOST_FEATURES), np.int16), np.zeros(0, np.float32))


@lean_inline
def begin(features: Features, output_row: int) -> None:
    features[LENGTH] = FIRST
    features[OUTPUT] = output_row


@lean_inline
def note(features: Features, feature: int) -> None:
    features[features[LENGTH]] = feature
    features[LENGTH] += 1


@lean_inline
def clear(layer: Floats) -> None:
    for unit in range(WIDTH):
        layer[unit] = 0


@lean_inline
def add_row(layer: Floats, rows: Floats, row: int) -> None:
    for unit in range(WIDTH):
        layer[unit] += rows[row, unit]


@lean_inline
def add_features(layer: Floats, network: Floats, features: Features) -> None:
    for index in range(FIRST, features[LENGTH]):
        add_row(layer, network, features[index])


@lean_inline
def output(layer: Floats, network: Floats, row: int) -> float:
    # Four sums, because the compiler may not reorder one and each addition waits for the last.
    zero = a = b = c = d = np.float32(0)
    for unit in range(0, WIDTH, 4):
        a += max(layer[unit], zero) * network[row, unit]
        b += max(layer[unit + 1], zero) * network[row, unit + 1]
        c += max(layer[unit + 2], zero) * network[row, unit + 2]
        d += max(layer[unit + 3], zero) * network[row, unit + 3]
    return float(a + b + c + d)


@lean_inline
def evaluate(layer: Floats, network: Floats, features: Features) -> float:
    clear(layer)
    add_features(layer, network, features)
    return output(layer, network, features[OUTPUT])
