"""Keys for transposition tables, and random numbers that follow from a key."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_inline


@lean_inline
def mix(key: int) -> int:
    """SplitMix64's output function."""
    bits = np.uint64(key) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@lean_inline
def jitter(key: int) -> float:
    """A number from -1 to 1."""
    return mix(key) / 2.0**63


@lean_inline
def shuffle(cards: NDArray[np.int64], seed: int) -> None:
    for place in range(len(cards) - 1, 0, -1):
        seed = mix(seed)
        other = (seed >> 16 & 0xFFFFFFFF) * (place + 1) >> 32
        cards[place], cards[other] = cards[other], cards[place]
