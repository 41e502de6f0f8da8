"""Klondike: build the four suits up from their aces, drawing one card or three."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from upcard.rules.cards import KING, SUIT_CARDS, SUITS, Card, Cards
from upcard.rules.columns import (
    Columns,
    Heights,
    alternates,
    check_alternates,
    column_index,
    goes_home,
    home_piles,
    lift,
    replaced,
    sent_home,
    still_face_down,
)
from upcard.rules.game import Game, Pile, Position, RefusalError
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, Move, format_move

COLUMNS = 7
DEALT = 28

WASTE_TO_COLUMN_POINTS = 5
TURN_UP_POINTS = 5
HOME_POINTS = 10
BACK_FROM_HOME_POINTS = -15
DRAW_ONE_REDEAL_POINTS = -100

_HOME_NAMES = {HOME + suit: index for index, suit in enumerate(SUITS)}
_ALL_HOME = (KING,) * len(SUITS)


@dataclass(frozen=True, slots=True)
class Klondike(Position):
    draw: int
    """How many cards a draw turns."""
    columns: Columns
    face_down: tuple[int, ...]
    stock: Cards
    """In drawing order."""
    waste: Cards
    """The last is on top."""
    home: Heights
    score: int = field(compare=False)

    @property
    def won(self) -> bool:
        return self.home == _ALL_HOME

    def figures(self) -> dict[str, int]:
        return {"score": self.score}

    def piles(self) -> dict[str, Pile]:
        piles = {
            str(index + 1): Pile(column, self.face_down[index])
            for index, column in enumerate(self.columns)
        }
        piles[STOCK] = Pile(self.stock[::-1], len(self.stock))
        piles[WASTE] = Pile(self.waste)
        return piles | home_piles(self.home)

    def _moves(self) -> Iterator[str]:
        if self.stock or self.waste:
            yield DRAW
        for name, pile in self.piles().items():
            face_up = len(pile.cards) - pile.face_down
            if not face_up:
                continue
            if goes_home(pile.cards[-1], self.home):
                yield format_move(name, HOME)
            for size in range(1, (face_up if name.isdigit() else 1) + 1):
                for target, column in enumerate(self.columns, 1):
                    if _accepts(column, pile.cards[-size]):
                        yield format_move(name, target, size)

    def _after(self, move: Move) -> Klondike:
        if move.text == DRAW:
            return self._draw()
        columns, face_down, waste, home = self.columns, self.face_down, self.waste, self.home
        if move.source == WASTE:
            cards, waste = _single(waste, move, "the waste"), waste[:-1]
            points = 0 if move.target == HOME else WASTE_TO_COLUMN_POINTS
        elif move.source in _HOME_NAMES:
            if move.target == HOME:
                raise RefusalError("that card is already home")
            suit = _HOME_NAMES[move.source]
            cards = _single(SUIT_CARDS[SUITS[suit]][: home[suit]], move, "that suit's home")
            home, points = replaced(home, suit, home[suit] - 1), BACK_FROM_HOME_POINTS
        else:
            source = column_index(move.source, columns)
            cards = lift(columns[source], move.size, face_down[source])
            columns = replaced(columns, source, columns[source][: -move.size])
            hidden = still_face_down(columns[source], face_down[source])
            points = TURN_UP_POINTS * (face_down[source] - hidden)
            face_down = replaced(face_down, source, hidden)

        if move.target == HOME:
            home, points = sent_home(cards, home), points + HOME_POINTS
        else:
            target = column_index(move.target, columns)
            if move.target == move.source:
                raise RefusalError("the cards are already in that column")
            if columns[target]:
                check_alternates(cards[0], columns[target][-1])
            elif cards[0].rank != KING:
                raise RefusalError("only a king enters an empty column")
            columns = replaced(columns, target, columns[target] + cards)

        score = max(0, self.score + points)
        return Klondike(
            self.game, self.count + 1, self.draw, columns, face_down, self.stock, waste, home, score
        )

    def _draw(self) -> Klondike:
        if self.stock:
            drawn, stock = self.stock[: self.draw], self.stock[self.draw :]
            return replace(self, count=self.count + 1, stock=stock, waste=self.waste + drawn)
        if not self.waste:
            raise RefusalError("no cards are left to draw")
        score = max(0, self.score + DRAW_ONE_REDEAL_POINTS) if self.draw == 1 else self.score
        return replace(self, count=self.count + 1, stock=self.waste, waste=(), score=score)


def _accepts(column: Cards, card: Card) -> bool:
    return alternates(card, column[-1]) if column else card.rank == KING


def _single(pile: Cards, move: Move, title: str) -> Cards:
    if not pile:
        raise RefusalError(f"{title} is empty")
    if move.size > 1:
        raise RefusalError(f"cards leave {title} one at a time")
    return pile[-1:]


def _lay_out(draw: int, game: Game, cards: Cards) -> Klondike:
    places = [column for row in range(COLUMNS) for column in range(row, COLUMNS)]
    columns = tuple(
        tuple(card for card, place in zip(cards[:DEALT], places, strict=True) if place == column)
        for column in range(COLUMNS)
    )
    return Klondike(game, 0, draw, columns, tuple(range(COLUMNS)), cards[DEALT:], (), (0,) * 4, 0)


GAMES = tuple(
    Game(
        name=f"klondike-{draw}",
        family="klondike",
        family_title="Klondike",
        variant=variant,
        lay_out=partial(_lay_out, draw),
    )
    for draw, variant in ((1, "draw one"), (3, "draw three"))
)
