"""A position: where every card of a game lies."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from upcard.rules.cards import SUITS, UNKNOWN, Card, Cards
from upcard.rules.errors import IllegalMoveError, MalformedMoveError
from upcard.rules.layout import State
from upcard.rules.notation import split_line
from upcard.rules.refusals import RefusalError
from upcard.rules.tables import Neighbour
from upcard.rules.text import write_piles

if TYPE_CHECKING:
    from upcard.rules.game import Game


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    """No move is legal."""


class Pile(NamedTuple):
    """Cards from bottom to top, of which the lowest `face_down` are hidden from the player."""

    cards: Cards
    face_down: int = 0


class Position:
    """Positions never change: `play` returns a new one.

    Two positions are equal, and hash alike, when the same play is possible from both. The move
    count, score and streak take no part in that, nor does what has been seen.

    `play` accepts exactly the moves that `legal_moves` lists, and no move follows a win. Nothing
    moves onto an unknown card, and one moves only as part of a group.
    """

    __slots__ = ("_game", "_state")

    def __init__(self, game: Game, state: State) -> None:
        self._game, self._state = game, state

    @property
    def game(self) -> Game:
        return self._game

    @property
    def count(self) -> int:
        """Moves played so far."""
        return self._state.count

    @property
    def won(self) -> bool:
        return self._game.engine.won(self._state)

    @property
    def status(self) -> Status:
        if self.won:
            return Status.WON
        return Status.PLAYING if any(self._game.engine.legal_moves(self._state)) else Status.STUCK

    def legal_moves(self) -> list[str]:
        return [] if self.won else list(self._game.engine.legal_moves(self._state))

    def play(self, move: str) -> Position:
        """The position after one move. Raises `MalformedMoveError` or `IllegalMoveError`."""
        state = self._state.copy()
        try:
            self._game.engine.play(state, move)
        except RefusalError as refusal:
            raise _illegal(move, refusal) from None
        return Position(self._game, state)

    def replay(self, line: str | Iterable[str]) -> Position:
        """The position after a line of moves. A refusal's `at` is the move's place, from 1."""
        state, play = self._state.copy(), self._game.engine.play
        for move in split_line(line):
            try:
                play(state, move)
            except RefusalError as refusal:
                raise _illegal(move, refusal, state.count - self.count + 1) from None
            except MalformedMoveError as error:
                raise error.placed(state.count - self.count + 1) from None
        return Position(self._game, state)

    def piles(self) -> dict[str, Pile]:
        """Every card of the pack, by the name of its pile."""
        engine, state = self._game.engine, self._state
        return {
            name: Pile(state.piles[pile], engine.face_down(state, pile))
            for name, pile in engine.index.items()
        }

    def figures(self) -> dict[str, int]:
        """What the game counts besides moves: `score`, `streak` and `best_streak`, `points`."""
        rules, state = self._game.rules, self._state
        figures = {"score": state.score} if rules.score else {}
        if isinstance(rules.cleared.accepts, Neighbour):
            figures |= {"streak": state.streak, "best_streak": state.best_streak}
        return figures | ({"points": state.points} if rules.points else {})

    def record(self) -> dict[str, Any]:
        """A record, ready for JSON, that starts at this position."""
        return self._game.record() | write_piles(self._game.engine, self._state)

    # The same cards as in `piles`, in the forms that searches want.

    @property
    def state(self) -> State:
        """A copy, for the engine or another part of the rules to change."""
        return self._state.copy()

    @property
    def tableau(self) -> tuple[Cards, ...]:
        return tuple(self._state.piles[: self._game.engine.tableau.stop])

    @property
    def face_down(self) -> tuple[int, ...]:
        return tuple(self._state.unseen[: self._game.engine.tableau.stop])

    @property
    def cells(self) -> tuple[Card | None, ...]:
        piles = self._state.piles
        return tuple([piles[cell][0] if piles[cell] else None for cell in self._game.engine.cells])

    @property
    def reserve(self) -> Cards:
        return self._state.piles[self._game.engine.reserve]

    @property
    def stock(self) -> Cards:
        """In drawing order."""
        return self._state.piles[self._game.engine.stock][::-1]

    @property
    def waste(self) -> Cards:
        return self._state.piles[self._game.engine.waste]

    @property
    def heights(self) -> tuple[int, ...]:
        """How many cards of each suit are home, in the order of `SUITS`."""
        suits = [card.suit for pile in self._state.piles[self._game.engine.home :] for card in pile]
        return tuple(map(suits.count, SUITS))

    @property
    def base(self) -> int:
        """The rank that goes home first."""
        return self._state.base

    @property
    def redeals_used(self) -> int:
        return self._state.redeals_used

    @property
    def redeals_left(self) -> int | None:
        """None when they are unlimited."""
        return self._game.engine.redeals_left(self._state)

    @property
    def unseen_count(self) -> int:
        """How many cards have never been face up."""
        return sum(self._state.unseen)

    @property
    def has_unknown_cards(self) -> bool:
        return UNKNOWN in chain.from_iterable(self._state.piles)

    @property
    def unknown_in_view(self) -> int:
        """How many cards lie face up and are not known."""
        return sum(pile.cards[pile.face_down :].count(UNKNOWN) for pile in self.piles().values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<Position {self._game.key} after {self.count} moves>"

    def _key(self) -> tuple[object, ...]:
        engine, state = self._game.engine, self._state
        waste = state.piles[engine.waste]
        return (
            self._game,
            *state.piles[: engine.waste],
            waste if engine.tables[engine.waste].lifts else waste[-1:],
            *state.unseen[: engine.columns],
            engine.redeals_left(state),
            state.base,
        )


def _illegal(move: str, refusal: RefusalError, at: int | None = None) -> IllegalMoveError:
    return IllegalMoveError(move, str(refusal), at, refusal.code, refusal.arguments)
