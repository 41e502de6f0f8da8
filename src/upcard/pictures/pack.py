"""Settling which card is which by what a pack allows: no card is there more often than it holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.pictures.networks import Floats
from upcard.rules.cards import PACK, Card, Cards

SLIP = 2e-4
"""The chance left to every card, however sure the namer is of another."""
ROUNDS = 30
CLEAR = 0.99

Chances = NDArray[np.float64]


class Settled(NamedTuple):
    card: Card
    chances: Chances
    """Of each card of `PACK`, given all that was seen."""


def settle(odds: Sequence[Floats], pack: Cards) -> list[Settled]:
    """There must be no more sightings than cards. The clearest are settled first."""
    ordinals = np.array([card.ordinal for card in pack])
    kinds = np.eye(len(PACK))[ordinals]
    weights = np.array(odds, np.float64).reshape(-1, len(PACK))[:, ordinals] + SLIP
    first = chances = _marginals(weights) @ kinds
    rows, free, cards = list(range(len(odds))), list(range(len(pack))), {}
    while rows:
        best = chances.max(axis=1)
        for row, chosen in [(rows[at], chances[at].argmax()) for at in np.argsort(-best)][
            : max(1, int((best > CLEAR).sum()))
        ]:
            if (copy := next((at for at in free if ordinals[at] == chosen), None)) is not None:
                cards[row] = pack[copy]
                rows.remove(row)
                free.remove(copy)
        chances = _marginals(weights[np.ix_(rows, free)]) @ kinds[free]
    return [Settled(cards[row], first[row]) for row in range(len(odds))]


def _marginals(weights: Chances) -> Chances:
    """Each row takes one column, and each column one row at most: loopy belief propagation."""
    room = np.ones_like(weights)
    for _ in range(ROUNDS):
        wanted = weights * room
        claims = weights / np.maximum(wanted.sum(axis=1, keepdims=True) - wanted, 1e-12)
        room = 1 / (1 + np.maximum(claims.sum(axis=0) - claims, 0))
    shares: Chances = weights * room
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
