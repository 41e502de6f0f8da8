"""Writing out a search's moves, with the draws that they imply."""

from collections.abc import Iterable

from upcard.rules import Card, Position
from upcard.rules.cards import KING
from upcard.rules.notation import DRAW, HOME, WASTE, Line, format_move
from upcard.solvers.klondike.state import CROSSED, HOMEWARD, draw_of
from upcard.solvers.masks import CARDS, RANK


def write_line(position: Position, moves: Iterable[int]) -> Line:
    table = _Table(position)
    for move in moves:
        table.play(*divmod(move, 4))
    return tuple(table.line)


class _Table:
    """Just enough of the rules to know where each card is."""

    def __init__(self, position: Position) -> None:
        self.line: list[str] = []
        self.columns = [list(column) for column in position.tableau]
        self.stock = list(position.waste + position.stock)
        self.waste = len(position.waste)
        self.draw = draw_of(position)

    def play(self, bit: int, way: int) -> None:
        card = CARDS[bit]
        top = [] if card.rank == KING else [CARDS[(bit ^ (way == CROSSED)) + RANK]]
        tops = [column[-1:] for column in self.columns]
        source, cards = self._lift(card)
        if way == HOMEWARD:
            self.line.append(format_move(source, HOME))
        else:
            target = tops.index(top)
            self.columns[target] += cards
            self.line.append(format_move(source, target + 1, len(cards)))

    def _lift(self, card: Card) -> tuple[str | int, list[Card]]:
        if card in self.stock:
            self._draw_to(self.stock.index(card) + 1)
            self.waste -= 1
            return WASTE, [self.stock.pop(self.waste)]
        for number, column in enumerate(self.columns, 1):
            if card in column:
                place = column.index(card)
                cards, column[place:] = column[place:], []
                return number, cards
        return HOME + card.suit, [card]

    def _draw_to(self, waste: int) -> None:
        size = len(self.stock)
        while self.waste != waste:
            self.waste = 0 if self.waste == size else min(self.waste + self.draw, size)
            self.line.append(DRAW)
