"""What each move of a plan does, read from the positions before and after it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.locales import Message
from upcard.rules import Card, Position
from upcard.rules.cards import UNKNOWN, Cards
from upcard.rules.notation import HOME, Line, Move, parse_move
from upcard.rules.tables import Accepts, Build, DealToColumns, LinkedRun


@dataclass(frozen=True, slots=True)
class Reason(Message):
    code: str = field(kw_only=True)
    """Names the idea, and never varies with the language."""
    moves: int = field(kw_only=True)
    """How many of the plan's moves the idea takes."""


def because(code: str, words: Message, moves: int = 1) -> Reason:
    return Reason(words.text, words.arguments, words.plural, code=code, moves=moves)


class Step(NamedTuple):
    before: Position
    move: Move
    after: Position

    @property
    def draws(self) -> bool:
        return not self.move.target

    @property
    def deals(self) -> bool:
        return self.draws and isinstance(self.before.game.rules.draw, DealToColumns)

    @property
    def accepted_as(self) -> Accepts | None:
        """The rule by which its target takes the cards. None for a draw."""
        return None if self.draws else self.before.game.rules.named[self.move.target].accepts

    @property
    def card(self) -> Card:
        """The card that moves, or the lowest in the pile of a group that does."""
        return self._pile(self.move.source)[-self.move.size]

    @property
    def parent(self) -> Card | None:
        """The card that it goes on, or pairs with."""
        target = () if self.draws or self.move.target == HOME else self._pile(self.move.target)
        return target[-1] if target else None

    @property
    def uncovered(self) -> Card | None:
        """A known card that the move leaves free in the tableau."""
        engine, old, new = self.before.game.engine, self.before.state, self.after.state
        if not engine.covers:
            under = self._pile(self.move.source)[: -self.move.size] if self.from_tableau else ()
            return under[-1] if under and under[-1] != UNKNOWN else None
        for place, pile in enumerate(self.after.tableau):
            freed = engine.is_covered(old, place) and not engine.is_covered(new, place)
            if freed and pile and pile[0] != UNKNOWN:
                return pile[0]
        return None

    @property
    def from_tableau(self) -> bool:
        return self.move.source.isdigit()

    @property
    def to_tableau(self) -> bool:
        return self.move.target.isdigit()

    @property
    def from_cell(self) -> bool:
        return self.before.game.rules.named[self.move.source].role == "cell"

    @property
    def turns_up(self) -> bool:
        return sum(self.after.face_down) < sum(self.before.face_down)

    @property
    def empties(self) -> bool:
        return self.after.tableau.count(()) > self.before.tableau.count(())

    @property
    def fills(self) -> bool:
        return self.to_tableau and self.parent is None

    @property
    def goes_home(self) -> bool:
        """Also when it finishes a run, which leaves by itself."""
        return sum(self.after.heights) > sum(self.before.heights)

    @property
    def joins_suit(self) -> bool:
        """Whether it makes a longer group, where cards lie on any suit but move in one."""
        build, lifts, parent = self.accepted_as, self.before.game.rules.tableau.lifts, self.parent
        if not (isinstance(build, Build) and build.link == "any" and lifts == LinkedRun("suit")):
            return False
        left = self.uncovered
        parted = left and (left.suit, left.rank) == (self.card.suit, self.card.rank + 1)
        return parent is not None and parent.suit == self.card.suit and not parted

    @property
    def is_needed(self) -> bool:
        """Whether a card that is not yet home, and could not go straight there, may lie on it."""
        position, game = self.before, self.before.game
        goes_on = game.rules.parents(position.base)
        home = [card for pile in position.state.piles[game.engine.home :] for card in pile]
        return any(
            self.card in goes_on[card] and home.count(card) < game.rules.pack.copies
            for card in game.pack
            if card.rank != position.base
        )

    def _pile(self, name: str) -> Cards:
        return self.before.state.piles[self.before.game.engine.index[name]]


def steps_of(position: Position, line: Line) -> list[Step]:
    steps = []
    for move in line:
        steps.append(Step(position, parse_move(move), position := position.play(move)))
    return steps
