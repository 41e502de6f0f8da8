"""Confidence intervals for win rates."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + side * spread) / (trials + _Z**2) for side in (-1, 1))
    return max(0.0, low), min(1.0, high)


def paired_interval(first_only: int, second_only: int, trials: int) -> tuple[float, float]:
    """The 95% interval of the difference of two win rates on the same deals (Bonett and Price).

    It rests on the deals that only one of the two players won.
    """
    first, second = ((wins + 1) / (trials + 2) for wins in (first_only, second_only))
    spread = _Z * math.sqrt((first + second - (first - second) ** 2) / (trials + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)
