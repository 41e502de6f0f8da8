"""Luck: the chance after the cards that showed, less its mean over the cards that could have.

Both are valued alike, so luck averages zero whatever the errors of that value.
"""

from itertools import islice
from statistics import fmean

from upcard.players.evaluator import value
from upcard.players.sampling import seed_of
from upcard.rules import Observation, Position

FEW, MANY = 3, 12
"""How many other outcomes to value: few, unless the luck looks large enough to be told."""
SURPRISE = 0.04


def luck_of(before: Position, move: str, after: Position, expected: float) -> float:
    """Of a move that shows cards, between two positions whose unseen cards are unknown."""
    actual = value(after)
    others = Observation(before).outcomes(move, seed_of(before))
    count = MANY if abs(actual - expected) >= SURPRISE else FEW
    return actual - fmean(map(value, islice(others, count)))
