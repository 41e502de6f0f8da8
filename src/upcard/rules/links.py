"""Which card may lie on which."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from upcard.rules.cards import KING, PACK, UNKNOWN, Card

Link = Literal["alternate", "suit", "any"]
"""A card lies on one a rank higher: of the other colour, of its suit, or of any suit."""

Parents = Mapping[Card, frozenset[Card]]


@cache
def parents(link: Link | None, base: int) -> Parents:
    """For each card, those that it may lie on. Nothing lies on a card of the lowest rank."""

    def links(card: Card, parent: Card) -> bool:
        suits = {"any": True, "suit": card.suit == parent.suit, "alternate": card.red != parent.red}
        return link is not None and suits[link] and parent.rank != base

    above = {card: PACK[card.rank % KING * 4 :][:4] for card in PACK}
    found = {card: frozenset(each for each in above[card] if links(card, each)) for card in PACK}
    return found | {UNKNOWN: frozenset()}
