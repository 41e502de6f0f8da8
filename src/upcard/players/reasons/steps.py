"""What each move of a plan does, read from the positions before and after it."""

from typing import NamedTuple

from upcard.locales import Message
from upcard.players.reasons.sentences import named
from upcard.rules import Card, Position
from upcard.rules.cards import UNKNOWN, Cards
from upcard.rules.notation import HOME, STOCK, WASTE, Line, Move, parse_move
from upcard.rules.tables import Accepts, Build, DealToColumns, LinkedRun, Partner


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
    def cards(self) -> Cards:
        """All that move, the lowest first."""
        return () if self.draws else self._pile(self.move.source)[-self.move.size :]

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
    def was_in_order(self) -> bool:
        """Whether the card lay on one that it may be built on."""
        return self.uncovered in self.before.game.rules.parents(self.before.base)[self.card]

    @property
    def from_tableau(self) -> bool:
        return self.move.source.isdigit()

    @property
    def to_tableau(self) -> bool:
        return self.move.target.isdigit()

    @property
    def drawn_card(self) -> Card | None:
        """The card that it takes from the stock, or else from the waste."""
        piles = () if self.draws else (self.move.source, self.move.target)
        taken = piles if self.accepted_as == Partner() else piles[:1]
        return next((self._pile(pile)[-1] for pile in (STOCK, WASTE) if pile in taken), None)

    @property
    def from_cell(self) -> bool:
        source = self.before.game.rules.named[self.move.source]
        return source.role == "cell" and source.accepts is not None

    @property
    def turns_up(self) -> bool:
        return sum(self.after.face_down) < sum(self.before.face_down)

    @property
    def empties(self) -> bool:
        """Whether it makes an empty column that can be used."""
        accepts = self.before.game.rules.tableau.accepts
        usable = not (isinstance(accepts, Build) and accepts.gap == "none")
        return usable and self.after.tableau.count(()) > self.before.tableau.count(())

    @property
    def fills(self) -> bool:
        return self.to_tableau and self.parent is None

    @property
    def goes_home(self) -> bool:
        """Also when it finishes a run, which leaves by itself."""
        return sum(self.after.heights) > sum(self.before.heights)

    @property
    def finishes_run(self) -> bool:
        return self.to_tableau and isinstance(self.accepted_as, Build) and self.goes_home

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

    def name(self, card: Card | None) -> Card | Message:
        """As it is to be called before this move."""
        assert card is not None
        return named(self.before, card)

    def _pile(self, name: str) -> Cards:
        return self.before.state.piles[self.before.game.engine.index[name]]


def told_apart(position: Position) -> Position:
    """The same position with an object for each card, so that `is` follows a twin as it moves."""
    if position.game.rules.pack.copies == 1:
        return position
    state, met = position.state, set[int]()

    def own(card: Card) -> Card:
        if card.rank and id(card) in met:
            return Card(card)
        met.add(id(card))
        return card

    state.piles = [tuple(map(own, pile)) for pile in state.piles]
    return Position(position.game, state)


def steps_of(position: Position, line: Line) -> list[Step]:
    steps, position = [], told_apart(position)
    for move in line:
        steps.append(Step(position, parse_move(move), position := position.play(move)))
    return steps


def legal_steps(position: Position) -> list[Step]:
    """Every move but the draw, from a position that is told apart."""
    moves = map(parse_move, position.legal_moves())
    return [Step(position, move, position.play(move.text)) for move in moves if move.target]
