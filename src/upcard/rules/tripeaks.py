"""TriPeaks: clear three peaks by playing cards one rank above or below the waste's top."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from upcard.rules.cards import Card, Cards
from upcard.rules.game import Game, Pile, Position, RefusalError
from upcard.rules.notation import DRAW, STOCK, WASTE, Move, format_move

PLACES = 28
STOCK_SIZE = 23

# Each covered place lies under two neighbours; this is the left one of each pair.
_LEFT_COVERS = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
COVERS = tuple(0b11 << left for left in _LEFT_COVERS) + (0,) * 10
"""For each place, counted from 0, the places that cover it, as a bit mask."""

_PLACE_NAMES = {str(place + 1): place for place in range(PLACES)}


def neighbours(card: Card, other: Card) -> bool:
    """Whether two cards are one rank apart. King and ace are."""
    return (card.rank - other.rank) % 13 in (1, 12)


@dataclass(frozen=True, slots=True)
class TriPeaks(Position):
    peaks: Cards
    """The 28 cards as they were dealt, including those since played."""
    left: int
    """The places that still hold their card, as a bit mask."""
    stock: Cards
    """In drawing order."""
    top: Card
    buried: Cards = field(compare=False)
    """The waste below its top card."""
    streak: int = field(compare=False)
    best_streak: int = field(compare=False)

    @property
    def won(self) -> bool:
        return not self.left

    def figures(self) -> dict[str, int]:
        return {"streak": self.streak, "best_streak": self.best_streak}

    def piles(self) -> dict[str, Pile]:
        piles = {
            name: Pile((self.peaks[place],), int(bool(self.left & COVERS[place])))
            if self.left >> place & 1
            else Pile(())
            for name, place in _PLACE_NAMES.items()
        }
        piles[STOCK] = Pile(self.stock[::-1], len(self.stock))
        piles[WASTE] = Pile((*self.buried, self.top))
        return piles

    def _moves(self) -> Iterator[str]:
        if self.stock:
            yield DRAW
        for place, card in enumerate(self.peaks):
            uncovered = self.left >> place & 1 and not self.left & COVERS[place]
            if uncovered and neighbours(card, self.top):
                yield format_move(place + 1, WASTE)

    def _after(self, move: Move) -> TriPeaks:
        left, stock = self.left, self.stock
        if move.text == DRAW:
            if not stock:
                raise RefusalError("the stock is empty, and there is only one pass")
            card, stock, streak = stock[0], stock[1:], 0
        else:
            place = self._playable_place(move)
            card, left, streak = self.peaks[place], left ^ 1 << place, self.streak + 1
        buried, best = (*self.buried, self.top), max(streak, self.best_streak)
        return TriPeaks(
            self.game, self.count + 1, self.peaks, left, stock, card, buried, streak, best
        )

    def _playable_place(self, move: Move) -> int:
        place = _PLACE_NAMES.get(move.source)
        if place is None or move.target != WASTE or move.size > 1:
            raise RefusalError("a move takes one card from places 1 to 28 to the waste, as in 19-w")
        if not self.left >> place & 1:
            raise RefusalError(f"place {move.source} is empty")
        if self.left & COVERS[place]:
            raise RefusalError(f"place {move.source} is still covered")
        if not neighbours(self.peaks[place], self.top):
            raise RefusalError(f"{self.peaks[place]} is not one rank from {self.top}")
        return place


def _lay_out(game: Game, cards: Cards) -> TriPeaks:
    every_place = (1 << PLACES) - 1
    return TriPeaks(
        game, 0, cards[:PLACES], every_place, cards[PLACES + 1 :], cards[PLACES], (), 0, 0
    )


GAMES = (Game(name="tripeaks", family="tripeaks", family_title="TriPeaks", lay_out=_lay_out),)
