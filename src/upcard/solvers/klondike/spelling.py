"""Writing out a search's moves, with the draws and the crossings between twins that they imply."""

from collections.abc import Iterable

from upcard.games import Card
from upcard.games.cards import KING
from upcard.games.columns import alternates
from upcard.games.klondike import Klondike
from upcard.games.notation import DRAW, HOME, WASTE, Line, format_move
from upcard.solvers.klondike.masks import CARDS


def spell(position: Klondike, moves: Iterable[int]) -> Line:
    table = _Table(position)
    for move in moves:
        table.play(CARDS[move >> 1], to_home=bool(move & 1))
    return tuple(table.line)


class _Table:
    """Just enough of the rules to know where each card is."""

    def __init__(self, position: Klondike) -> None:
        self.line: list[str] = []
        self.columns = [list(column) for column in position.columns]
        self.stock = list(position.waste + position.stock)
        self.waste = len(position.waste)
        self.draw = position.draw

    def play(self, card: Card, *, to_home: bool) -> None:
        source, cards = self._lift(card, alone=to_home)
        if to_home:
            self.line.append(format_move(source, HOME))
            return
        for number, column in enumerate(self.columns, 1):
            fits = alternates(card, column[-1]) if column else card.rank == KING
            if fits and number != source:
                column += cards
                self.line.append(format_move(source, number, len(cards)))
                return

    def _lift(self, card: Card, *, alone: bool) -> tuple[str | int, list[Card]]:
        if card in self.stock:
            self._draw_to(self.stock.index(card) + 1)
            self.waste -= 1
            return WASTE, [self.stock.pop(self.waste)]
        for number, column in enumerate(self.columns, 1):
            if card in column:
                place = column.index(card)
                if alone and column[-1] != card:
                    self.play(column[place + 1], to_home=False)
                cards, column[place:] = column[place:], []
                return number, cards
        return HOME + card.suit, [card]

    def _draw_to(self, waste: int) -> None:
        size = len(self.stock)
        while self.waste != waste:
            self.waste = 0 if self.waste == size else min(self.waste + self.draw, size)
            self.line.append(DRAW)
