"""Turning a player's own estimates into how often it really wins.

`training/calibrate.py` fits a rising curve for each game, from log-odds to log-odds, to games that
the player has played. A game with options takes its own curve if it has one, or else its default's.
"""

import json
import math
from bisect import bisect
from functools import cache
from pathlib import Path

from upcard.players.interface import Estimate
from upcard.rules import Game

CURVES = Path(__file__).with_name("weights") / "calibration.json"
KNOTS = (-6.0, -2.0, 0.0, 2.0, 6.0)
"""The log-odds at which a curve is stored. It is straight between them and beyond."""


def to_chance(log_odds: float) -> float:
    """Exactly 0 or 1 from about 38 on."""
    return (1 + math.tanh(log_odds / 2)) / 2


def to_log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def estimate_from(log_odds: float, error: float) -> Estimate:
    spread = to_chance(log_odds + error) - to_chance(log_odds - error)
    return Estimate(to_chance(log_odds), spread / 2)


def calibrated(game: Game, chance: float) -> float:
    curve = _curves().get(game.key) or _curves().get(game.name)
    if curve is None or not 0 < chance < 1:
        return chance
    log_odds = to_log_odds(chance)
    high = bisect(KNOTS, log_odds, 1, len(KNOTS) - 1)
    share = (log_odds - KNOTS[high - 1]) / (KNOTS[high] - KNOTS[high - 1])
    return to_chance(curve[high - 1] + share * (curve[high] - curve[high - 1]))


def calibrated_estimate(game: Game, estimate: Estimate) -> Estimate:
    chance, error = estimate
    low, high = (calibrated(game, min(max(chance + step, 0), 1)) for step in (-error, error))
    return Estimate(calibrated(game, chance), (high - low) / 2)


@cache
def _curves() -> dict[str, list[float]]:
    curves: dict[str, list[float]] = json.loads(CURVES.read_bytes())
    return curves
