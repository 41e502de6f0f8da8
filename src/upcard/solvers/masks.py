"""Sets of cards as 52-bit masks, and the rules of building as shifts.

Each rank takes four bits: two pairs of *twins*, the cards of one rank and colour. The colours swap
pairs from one rank to the next, so the two parents of a card are the pair four bits above its own.
"""

from collections.abc import Iterable

from upcard.kernels.jit import kernel
from upcard.rules import Card
from upcard.rules.cards import PACK

RANK = 4
"""The shift from a pair to its parents."""

ALL = (1 << len(PACK)) - 1
ACES = 0b1111
KINGS = ACES << 12 * RANK
FIRST_TWINS = ALL // 0b1111 * 0b0101
FIRST_PAIRS = ALL // 0b1111 * 0b0011


def bit_of(card: Card) -> int:
    """The place of a card in a mask."""
    return RANK * (card.rank - 1) + 2 * ((card.rank + card.red) % 2) + (card.suit in "HS")


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << bit_of(card) for card in cards)


CARDS = tuple(sorted(PACK, key=bit_of))
"""The card at each place."""
BITS = {card: bit_of(card) for card in PACK}


@kernel
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@kernel
def either(cards: int) -> int:
    """The pairs with a twin among the cards."""
    return cards | twins(cards)


@kernel
def both(cards: int) -> int:
    """The pairs with both twins among the cards."""
    return cards & twins(cards)


@kernel
def _other_pair(cards: int) -> int:
    return (cards & FIRST_PAIRS) << 2 | cards >> 2 & FIRST_PAIRS


@kernel
def next_in_suit(cards: int) -> int:
    return _other_pair(cards) << RANK & ALL


@kernel
def previous_in_suit(cards: int) -> int:
    return _other_pair(cards) >> RANK


@kernel
def upwards(cards: int) -> int:
    """The cards, and all higher cards of their suits."""
    cards |= next_in_suit(cards)
    cards |= cards << 2 * RANK
    cards |= cards << 4 * RANK
    return (cards | cards << 8 * RANK) & ALL


@kernel
def ready(home: int) -> int:
    """The card that each suit needs next."""
    return (next_in_suit(home) | ACES) & ~home


@kernel
def tops(home: int) -> int:
    """The last card that each suit took."""
    return home & ~previous_in_suit(home)


@kernel
def safe(home: int) -> int:
    """The cards at most two above both homes of the other colour and three above their twin's."""
    done = _other_pair(both(home))
    return (done << 2 * RANK | (1 << 2 * RANK) - 1) & (done << 3 * RANK | (1 << 3 * RANK) - 1)


@kernel
def outnumbering(cards: int, others: int) -> int:
    """The pairs in which the cards have more twins than the others have."""
    return either(cards) & ~either(others) | both(cards) & ~both(others)
