"""Sentences that have codes, and the names that they give to cards."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import reduce

from upcard.locales import Message, message
from upcard.rules import Card, Position


@dataclass(frozen=True, slots=True)
class Reason(Message):
    code: str = field(kw_only=True)
    """Names the idea, and never varies with the language."""
    later: tuple[Reason, ...] = field(default=(), kw_only=True)
    """Where the idea takes several moves, the reason for each after the first."""

    @property
    def steps(self) -> tuple[Reason, ...]:
        return replace(self, later=()), *self.later

    @property
    def moves(self) -> int:
        """How many of the plan's moves the idea takes."""
        return 1 + len(self.later)


def because(code: str, words: Message) -> Reason:
    return Reason(words.text, words.arguments, words.plural, code=code)


def joined(*reasons: Reason | None) -> Reason:
    """One after another, under the code of the first."""

    def join(first: Reason, second: Reason) -> Reason:
        # Translators: two whole sentences.
        return because(first.code, message("{first} {second}", first=first, second=second))

    return reduce(join, filter(None, reasons))


def named(position: Position, card: Card) -> Card | Message:
    """A card of a position that `told_apart` gave, with its place if a twin is in view."""
    in_view = [each for pile in (*position.tableau, position.waste[-1:]) for each in pile]
    if not any(each == card and each is not card for each in in_view):
        return card
    for column, pile in enumerate(position.tableau, 1):
        for row, each in enumerate(pile, 1):
            if each is card and pile.count(card) > 1:
                return message(
                    "{card} (column {column}, row {row})", card=card, column=column, row=row
                )
            if each is card:
                return message("{card} (column {column})", card=card, column=column)
    in_waste = any(each is card for each in position.waste)
    return message("{card} (waste)", card=card) if in_waste else card
