"""Pyramid: clear the pyramid by removing pairs that total 13, and kings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from upcard.rules.cards import KING, Card, Cards
from upcard.rules.game import Game, Pile, Position, RefusalError
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, Move, format_move

ROWS = 7
PLACES = 28
REDEALS = 2

COVERS = tuple(
    0b11 << (row * (row + 1) // 2 + offset + row + 1) if row < ROWS - 1 else 0
    for row in range(ROWS)
    for offset in range(row + 1)
)
"""For each place, counted from 0, the places that cover it, as a bit mask."""

_PLACE_NAMES = {str(place + 1): place for place in range(PLACES)}


@dataclass(frozen=True, slots=True)
class Pyramid(Position):
    pyramid: Cards
    """The 28 cards as they were dealt, including those since removed."""
    left: int
    """The places that still hold their card, as a bit mask."""
    stock: Cards
    """In drawing order: the first is face up and in play."""
    waste: Cards
    """The last is on top."""
    redeals: int
    """How many are left."""
    discard: Cards = field(compare=False)

    @property
    def won(self) -> bool:
        return not self.left

    def piles(self) -> dict[str, Pile]:
        piles = {
            name: Pile((self.pyramid[place],) if self.left >> place & 1 else ())
            for name, place in _PLACE_NAMES.items()
        }
        piles[STOCK] = Pile(self.stock[::-1], max(0, len(self.stock) - 1))
        piles[WASTE] = Pile(self.waste)
        piles[HOME] = Pile(self.discard)
        return piles

    def _moves(self) -> Iterator[str]:
        if self.stock or (self.waste and self.redeals):
            yield DRAW
        in_play = {
            name: self.pyramid[place]
            for name, place in _PLACE_NAMES.items()
            if self.left >> place & 1 and not self.left & COVERS[place]
        }
        if self.stock:
            in_play[STOCK] = self.stock[0]
        if self.waste:
            in_play[WASTE] = self.waste[-1]
        for name, card in in_play.items():
            if card.rank == KING:
                yield format_move(name, HOME)
            for other_name, other in in_play.items():
                if card.rank + other.rank == KING:
                    yield format_move(name, other_name)

    def _after(self, move: Move) -> Pyramid:
        if move.text == DRAW:
            return self._draw()
        if move.size > 1:
            raise RefusalError("cards leave as a pair, as in 22-27, or as a king, as in 22-h")
        names = (move.source,) if move.target == HOME else (move.source, move.target)
        cards = tuple(self._in_play(name) for name in names)
        if sum(card.rank for card in cards) != KING:
            raise RefusalError(
                f"{cards[0]} and {cards[1]} do not total 13"
                if len(cards) == 2
                else f"{cards[0]} needs a partner: only a king leaves alone"
            )
        return Pyramid(
            self.game,
            self.count + 1,
            self.pyramid,
            self.left - sum(1 << _PLACE_NAMES[name] for name in names if name in _PLACE_NAMES),
            self.stock[1:] if STOCK in names else self.stock,
            self.waste[:-1] if WASTE in names else self.waste,
            self.redeals,
            self.discard + cards,
        )

    def _draw(self) -> Pyramid:
        if self.stock:
            stock, waste, redeals = self.stock[1:], self.waste + self.stock[:1], self.redeals
        elif self.waste and self.redeals:
            stock, waste, redeals = self.waste, (), self.redeals - 1
        else:
            raise RefusalError("no redeals are left" if self.waste else "no cards are left to draw")
        return Pyramid(
            self.game, self.count + 1, self.pyramid, self.left, stock, waste, redeals, self.discard
        )

    def _in_play(self, name: str) -> Card:
        if name == STOCK:
            if not self.stock:
                raise RefusalError("the stock is empty")
            return self.stock[0]
        if name == WASTE:
            if not self.waste:
                raise RefusalError("the waste is empty")
            return self.waste[-1]
        place = _PLACE_NAMES.get(name)
        if place is None:
            raise RefusalError(f"{name} holds no card in play: use places 1 to 28, s and w")
        if not self.left >> place & 1:
            raise RefusalError(f"place {name} is empty")
        if self.left & COVERS[place]:
            raise RefusalError(f"place {name} is still covered")
        return self.pyramid[place]


def _lay_out(game: Game, cards: Cards) -> Pyramid:
    return Pyramid(game, 0, cards[:PLACES], (1 << PLACES) - 1, cards[PLACES:], (), REDEALS, ())


GAMES = (Game(name="pyramid", family="pyramid", family_title="Pyramid", lay_out=_lay_out),)
