"""Chances and their log-odds, and the curves that correct a player's own estimates."""

import math
from bisect import bisect
from collections.abc import Sequence

KNOTS = (-6.0, -2.0, 0.0, 2.0, 6.0)
"""The log-odds at which a curve is stored. It is straight between them and beyond."""


def to_chance(log_odds: float) -> float:
    """Exactly 0 or 1 from about 38 on."""
    return (1 + math.tanh(log_odds / 2)) / 2


def to_log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def along(curve: Sequence[float], chance: float) -> float:
    """A chance through a rising curve from log-odds to log-odds. What is certain stays so."""
    if not 0 < chance < 1:
        return chance
    log_odds = to_log_odds(chance)
    high = bisect(KNOTS, log_odds, 1, len(KNOTS) - 1)
    share = (log_odds - KNOTS[high - 1]) / (KNOTS[high] - KNOTS[high - 1])
    return to_chance(curve[high - 1] + share * (curve[high] - curve[high - 1]))
