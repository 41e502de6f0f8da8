"""Spider: build eight runs of one suit from king to ace, in ten columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from upcard.rules.cards import ACE, KING, PACK, Cards
from upcard.rules.columns import Columns, column_index, lift, still_face_down
from upcard.rules.game import Game, Pile, Position, RefusalError
from upcard.rules.notation import DRAW, HOME, STOCK, Move, format_move

COLUMNS = 10
DEALT = 54
RUNS = 8


def run_length(column: Cards, face_down: int = 0) -> int:
    """How many of a column's top cards descend in one suit, and so can move together."""
    start = len(column) - 1
    while start > face_down and column[start - 1].ordinal == column[start].ordinal + 4:
        start -= 1
    return len(column) - start if column else 0


@dataclass(frozen=True, slots=True)
class Spider(Position):
    columns: Columns
    face_down: tuple[int, ...]
    stock: Cards
    """In dealing order, ten cards to a deal."""
    home: Cards = field(compare=False)
    """The finished runs in the order that they left, each from ace to king."""

    @property
    def runs(self) -> int:
        return len(self.home) // KING

    @property
    def score(self) -> int:
        return 500 - self.count + 100 * self.runs

    @property
    def won(self) -> bool:
        return len(self.home) == RUNS * KING

    def figures(self) -> dict[str, int]:
        return {"score": self.score}

    def piles(self) -> dict[str, Pile]:
        piles = {
            str(index + 1): Pile(column, self.face_down[index])
            for index, column in enumerate(self.columns)
        }
        piles[STOCK] = Pile(self.stock[::-1], len(self.stock))
        piles[HOME] = Pile(self.home)
        return piles

    def _moves(self) -> Iterator[str]:
        if self.stock and all(self.columns):
            yield DRAW
        for source, column in enumerate(self.columns):
            for size in range(1, run_length(column, self.face_down[source]) + 1):
                for target, other in enumerate(self.columns):
                    if target != source and (not other or other[-1].rank == column[-size].rank + 1):
                        yield format_move(source + 1, target + 1, size)

    def _after(self, move: Move) -> Spider:
        if move.text == DRAW:
            return self._deal()
        source = column_index(move.source, self.columns)
        target = column_index(move.target, self.columns)
        if source == target:
            raise RefusalError("the cards are already in that column")
        columns = list(self.columns)
        run = lift(columns[source], move.size, self.face_down[source])
        if run_length(run) < move.size:
            raise RefusalError("only a descending run of one suit moves together")
        if columns[target] and columns[target][-1].rank != run[0].rank + 1:
            raise RefusalError(
                f"{run[0]} does not go on {columns[target][-1]}: it needs a card one rank higher"
            )
        columns[source] = columns[source][: -move.size]
        columns[target] += run
        return self._settled(columns, (source, target), self.stock)

    def _deal(self) -> Spider:
        if not self.stock:
            raise RefusalError("the stock is empty")
        if not all(self.columns):
            empty = self.columns.index(()) + 1
            raise RefusalError(f"the stock does not deal while column {empty} is empty")
        columns = [(*column, self.stock[index]) for index, column in enumerate(self.columns)]
        return self._settled(columns, range(COLUMNS), self.stock[COLUMNS:])

    def _settled(self, columns: list[Cards], changed: Iterable[int], stock: Cards) -> Spider:
        """The position once finished runs have left and uncovered cards have turned up."""
        face_down, home = list(self.face_down), self.home
        for index in changed:
            column = columns[index]
            if column and column[-1].rank == ACE and run_length(column, face_down[index]) == KING:
                home += column[-KING:][::-1]
                column = columns[index] = column[:-KING]
            face_down[index] = still_face_down(column, face_down[index])
        return Spider(self.game, self.count + 1, tuple(columns), tuple(face_down), stock, home)


def _lay_out(game: Game, cards: Cards) -> Spider:
    columns = tuple(cards[index:DEALT:COLUMNS] for index in range(COLUMNS))
    return Spider(game, 0, columns, tuple(len(column) - 1 for column in columns), cards[DEALT:], ())


GAMES = tuple(
    Game(
        name=f"spider-{len(suits)}",
        family="spider",
        family_title="Spider",
        variant=variant,
        lay_out=_lay_out,
        pack=tuple(card for card in PACK if card.suit in suits) * (RUNS // len(suits)),
    )
    for suits, variant in (("S", "one suit"), ("HS", "two suits"), ("CDHS", "four suits"))
)
