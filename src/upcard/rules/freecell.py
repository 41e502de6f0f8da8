"""FreeCell: build the four suits up from their aces, with every card in view and four cells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from upcard.rules.cards import KING, SUITS, Card, Cards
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
)
from upcard.rules.game import Game, Pile, Position, RefusalError
from upcard.rules.notation import DRAW, HOME, Move, format_move
from upcard.rules.shuffle import microsoft_shuffle

COLUMNS = 8
CELLS = {"a": 0, "b": 1, "c": 2, "d": 3}

_ALL_HOME = (KING,) * len(SUITS)


def run_length(column: Cards) -> int:
    """How many of a column's top cards descend in alternating colours."""
    start = len(column) - 1
    while start > 0 and alternates(column[start], column[start - 1]):
        start -= 1
    return len(column) - start if column else 0


@dataclass(frozen=True, slots=True)
class FreeCell(Position):
    columns: Columns
    cells: tuple[Card | None, ...]
    home: Heights

    @property
    def won(self) -> bool:
        return self.home == _ALL_HOME

    def piles(self) -> dict[str, Pile]:
        piles = {str(index + 1): Pile(column) for index, column in enumerate(self.columns)}
        for name, card in zip(CELLS, self.cells, strict=True):
            piles[name] = Pile((card,) if card else ())
        return piles | home_piles(self.home)

    def run_limit(self, target: int) -> int:
        """The longest run that can move to a column, counted from 0, as one move."""
        empty_columns = self.columns.count(()) - (not self.columns[target])
        return (self.cells.count(None) + 1) << empty_columns

    def _moves(self) -> Iterator[str]:
        for name, (cards, _) in self.piles().items():
            if not cards or name.startswith(HOME):
                continue
            if goes_home(cards[-1], self.home):
                yield format_move(name, HOME)
            for cell, index in CELLS.items():
                if self.cells[index] is None:
                    yield format_move(name, cell)
            for size in range(1, run_length(cards) + 1):
                for target, column in enumerate(self.columns):
                    fits = not column or alternates(cards[-size], column[-1])
                    if fits and size <= self.run_limit(target):
                        yield format_move(name, target + 1, size)

    def _after(self, move: Move) -> FreeCell:
        text, source, target, size = move
        if text == DRAW:
            raise RefusalError("FreeCell has no stock")
        if source == target:
            raise RefusalError("the cards are already there")
        columns, cells, home = list(self.columns), self.cells, self.home
        if source in CELLS:
            cards, cells = self._from_cell(source, size), replaced(cells, CELLS[source], None)
        elif source[0] == HOME:
            raise RefusalError("nothing comes back from home")
        else:
            index = column_index(source, self.columns)
            cards = lift(columns[index], size)
            columns[index] = columns[index][:-size]

        if target == HOME:
            home = sent_home(cards, home)
        elif target in CELLS:
            if size > 1 or cells[CELLS[target]] is not None:
                raise RefusalError("a cell holds one card")
            cells = replaced(cells, CELLS[target], cards[0])
        else:
            index = column_index(target, self.columns)
            if columns[index]:
                check_alternates(cards[0], columns[index][-1])
            if size > 1:
                self._check_run(cards, index)
            columns[index] += cards
        return FreeCell(self.game, self.count + 1, tuple(columns), cells, home)

    def _from_cell(self, name: str, size: int) -> Cards:
        card = self.cells[CELLS[name]]
        if card is None:
            raise RefusalError(f"cell {name} is empty")
        if size > 1:
            raise RefusalError("a cell holds one card")
        return (card,)

    def _check_run(self, cards: Cards, target: int) -> None:
        if run_length(cards) < len(cards):
            raise RefusalError("only a descending run in alternating colours moves together")
        if len(cards) > (limit := self.run_limit(target)):
            raise RefusalError(f"the run has {len(cards)} cards, and only {limit} can move there")


def _lay_out(game: Game, cards: Cards) -> FreeCell:
    columns = tuple(cards[index::COLUMNS] for index in range(COLUMNS))
    return FreeCell(game, 0, columns, (None,) * len(CELLS), (0,) * len(SUITS))


GAMES = (
    Game(
        name="freecell",
        family="freecell",
        family_title="FreeCell",
        lay_out=_lay_out,
        max_number=2**31 - 1,
        shuffler=microsoft_shuffle,
    ),
)
