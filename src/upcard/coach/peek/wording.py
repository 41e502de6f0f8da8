"""What a move of the solver's line does, in the English phrases that /api/coach answers with."""

from collections.abc import Iterator
from itertools import pairwise

from upcard.coach.history import History
from upcard.players.reasons.steps import Step
from upcard.rules import Card, MoveError, Pile, Position
from upcard.rules.cards import KING
from upcard.rules.notation import DRAW, HOME, RESERVE, STOCK, WASTE, Line, parse_move
from upcard.rules.tables import Build

_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_LOOK_AHEAD = 3


def reasons(position: Position, line: Line, limit: int | None = None) -> list[str]:
    """For a line's first moves, a phrase each that completes "This move ...".

    A reason names only cards that lie face up when its move is played.
    """
    positions = History(position, line[:limit]).positions
    found = []
    for index, (before, after) in enumerate(pairwise(positions)):
        move = _Effect(before, after, line[index])
        found.append(move.reason(line[index + 1 : index + 1 + _LOOK_AHEAD]))
    return found


class _Effect:
    """One move, with the piles before and after it."""

    def __init__(self, before: Position, after: Position, move: str) -> None:
        self.before, self.after = before, after
        self.old, self.new = before.piles(), after.piles()
        self.move = parse_move(move)
        self.rules = before.game.rules
        self.in_columns = isinstance(self.rules.tableau.accepts, Build)
        self.step = Step(before, self.move, after)

    @property
    def _sent_home(self) -> int:
        return sum(self.after.heights) - sum(self.before.heights)

    def reason(self, following: Line) -> str:
        if self.after.won:
            return "wins the game"
        if self._sent_home >= KING:
            return "completes a run"
        if self.move.text == DRAW:
            return self._draw_reason(following)
        return next(self._card_reasons(following))

    def _draw_reason(self, following: Line) -> str:
        if not self.rules.turned:
            return "deals a new row"
        if not self.old[STOCK].cards:
            return "turns the waste over for another pass"
        if following[:1] == (DRAW,):
            return "draws towards a useful card"
        return (
            "draws the card that the next move needs" if self._enables(following[:1]) else "draws"
        )

    def _card_reasons(self, following: Line) -> Iterator[str]:
        """What the move does, the most telling first."""
        _, source, target, size = self.move
        card = self.old[source].cards[-size]
        turned = sum(self.before.face_down) - sum(self.after.face_down)
        if turned:
            yield "turns up a card" if turned == 1 else f"turns up {turned} cards"
        if self.in_columns and self.step.empties:
            yield "empties a column"
        if self._sent_home == 2:
            yield f"pairs the {_name(card)} with the {_name(self.old[target].cards[-1])}"
        if target == HOME:
            yield f"sends the {_name(card)} home" if self.in_columns else "removes a king"
        if source.startswith(HOME):
            yield f"brings the {_name(card)} back to build on"
        if self.after.figures().get("streak", 0) > 1:
            yield "keeps the streak going"
        if not self.in_columns:
            yield "starts a streak" if following[:1] != (DRAW,) else f"clears the {_name(card)}"
        if source == WASTE:
            yield f"brings the {_name(card)} into play"
        if self.step.from_cell and self.step.to_tableau:
            yield "frees a cell"
        parent = self.old[target].cards[-1:]
        if parent and parent[0].suit == card.suit:
            yield "joins a run of one suit"
        if not parent and following[:1] == (DRAW,) and not self.rules.turned:
            yield "fills a column so that the stock can deal"
        if (freed := self._enables(following)) is not None:
            yield f"makes way for the {_name(freed)}"
        if _face_up(self.new[source]) and source != RESERVE:
            yield f"uncovers the {_name(self.new[source].cards[-1])}"
        yield f"builds on the {_name(parent[0])}" if parent else f"sets the {_name(card)} aside"

    def _enables(self, following: Line) -> Card | None:
        """The card of a coming move that is legal after this one and was not before it."""
        for text in following:
            _, source, _, size = parse_move(text)
            if text != DRAW and _legal(self.after, text):
                card = self.new[source].cards[-size]
                if not _legal(self.before, text) or self.old[source].cards[-size] != card:
                    return card
        return None


def _legal(position: Position, move: str) -> bool:
    try:
        position.play(move)
    except MoveError:
        return False
    return True


def _name(card: Card) -> str:
    return f"{_RANKS[card.rank - 1]} of {_SUITS[card.suit]}"


def _face_up(pile: Pile) -> int:
    return len(pile.cards) - pile.face_down
