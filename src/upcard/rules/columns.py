"""What the games of columns share: naming a column, lifting a run, building by colour, home."""

from typing import TypeVar

from upcard.rules.cards import SUIT_CARDS, SUITS, Card, Cards
from upcard.rules.game import Pile, RefusalError
from upcard.rules.notation import HOME

Item = TypeVar("Item")

Columns = tuple[Cards, ...]
Heights = tuple[int, ...]
"""How many cards of each suit are home, in the order of `SUITS`."""

_INDEXES = {str(index + 1): index for index in range(10)}


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def column_index(name: str, columns: Columns) -> int:
    index = _INDEXES.get(name)
    if index is None or index >= len(columns):
        raise RefusalError(f"{name} is not a column: they are 1 to {len(columns)}")
    return index


def lift(column: Cards, size: int, face_down: int = 0) -> Cards:
    """The top cards of a column, which must all be face up."""
    if not column:
        raise RefusalError("that column is empty")
    if size > len(column) - face_down:
        raise RefusalError(f"that column has only {len(column) - face_down} face up")
    return column[-size:]


def still_face_down(column: Cards, face_down: int) -> int:
    """A column's count of hidden cards once its top card has turned up by itself."""
    return max(0, min(face_down, len(column) - 1))


def alternates(card: Card, parent: Card) -> bool:
    """Whether a card builds on another: one rank down, in the other colour."""
    return card.rank + 1 == parent.rank and card.red != parent.red


def check_alternates(card: Card, parent: Card) -> None:
    if not alternates(card, parent):
        raise RefusalError(f"{card} does not go on {parent}: build down in alternating colours")


def goes_home(card: Card, home: Heights) -> bool:
    return home[card.ordinal & 3] + 1 == card.rank


def sent_home(cards: Cards, home: Heights) -> Heights:
    if len(cards) > 1:
        raise RefusalError("cards go home one at a time")
    card = cards[0]
    if not goes_home(card, home):
        raise RefusalError(f"{card} cannot go home yet: each suit builds up from its ace")
    return replaced(home, card.ordinal & 3, card.rank)


def home_piles(home: Heights) -> dict[str, Pile]:
    return {
        HOME + suit: Pile(SUIT_CARDS[suit][:height])
        for suit, height in zip(SUITS, home, strict=True)
    }
