"""How far a position looks from a win. Costs order the searches and never prune a proof.

A card is coded as 16 * suit + rank, so that its parent in suit is one more, and 0 is no card.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.games.cards import KING, SUITS, Card
from upcard.games.spider import COLUMNS

RANK = 15
CODES = 64
NO_CARD = 0


class Weights(NamedTuple):
    """What each run costs by what it lies on, and the bonuses. A move is worth about 20."""

    on_other_suit: int = 20
    on_other_rank: int = 24
    on_face_down: int = 30
    on_table: int = 24
    king_on_table: int = 6
    king_on_card: int = 0
    """On top of the cost of its place, since only an empty column takes a king."""
    on_lower_rank: int = 0
    next_fits_suit: int = 8
    """For a column's top card that the next deal continues in suit."""
    next_fits_rank: int = 4
    empty_column: int = 0
    finished_run: int = 24


def code(card: Card) -> int:
    return (RANK + 1) * SUITS.index(card.suit) + card.rank


_UNDER, _BASE = np.indices((CODES, CODES))
_IN_SUIT = _UNDER == _BASE + 1
_IN_RANK = _UNDER & RANK == (_BASE & RANK) + 1
_KINGS = _BASE & RANK == KING


@cache
def link_costs(weights: Weights) -> NDArray[np.int16]:
    """The cost of a run's base on a card, by [that card is face down, that card, the base]."""
    awkward = weights.king_on_card * _KINGS
    awkward += weights.on_lower_rank * (_UNDER & RANK < _BASE & RANK)
    face_up = np.where(_IN_RANK, weights.on_other_suit, weights.on_other_rank + awkward)
    face_up[_IN_SUIT] = 0
    face_up[NO_CARD] = np.where(_KINGS[NO_CARD], weights.king_on_table, weights.on_table)
    return np.array([face_up, weights.on_face_down + awkward], np.int16)


def top_costs(weights: Weights, stock: NDArray[np.uint8]) -> NDArray[np.int16]:
    """The cost of a column's top card, by [deals left, column, that card]."""
    fits = np.where(_IN_SUIT, weights.next_fits_suit, weights.next_fits_rank * _IN_RANK)
    costs = np.zeros((len(stock), COLUMNS, CODES), np.int16)
    costs[1:] = -fits.T[stock[1:]]
    costs[:, :, NO_CARD] = -weights.empty_column
    return costs
