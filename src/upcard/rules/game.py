"""The interface that every game implements: a `Game` deals, and a `Position` plays."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self

from upcard.rules.cards import PACK, Cards, check_pack, parse_cards
from upcard.rules.errors import DealError, IllegalMoveError, MoveError
from upcard.rules.notation import Move, parse_move, split_line
from upcard.rules.shuffle import shuffle


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    """No move is legal."""


class Pile(NamedTuple):
    """Cards from bottom to top, of which the lowest `face_down` are hidden from the player."""

    cards: Cards
    face_down: int = 0


class RefusalError(Exception):
    """Raised inside the rules with a reason; `Position.play` adds the move to it."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """One of the games in `GAMES`. Variants share a `family`, which shares rules and a solver."""

    name: str
    family: str
    family_title: str
    variant: str = ""
    lay_out: Callable[[Game, Cards], Position]
    pack: Cards = PACK
    max_number: int = 2**53 - 1
    shuffler: Callable[[Cards, int], Cards] = shuffle

    @property
    def title(self) -> str:
        return f"{self.family_title}, {self.variant}" if self.variant else self.family_title

    def cards(self, number: int) -> Cards:
        """The whole pack in dealing order for a deal number."""
        if type(number) is not int or not 1 <= number <= self.max_number:
            raise DealError(
                f"a {self.name} deal number is a whole number from 1 to {self.max_number}"
            )
        return self.shuffler(self.pack, number)

    def deal(self, deal: int | str | Iterable[str]) -> Position:
        """The opening position of a deal, given by its number or as the whole pack."""
        if isinstance(deal, int):
            return self.lay_out(self, self.cards(deal))
        cards = parse_cards(deal)
        check_pack(cards, self.pack)
        return self.lay_out(self, cards)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Games compare by identity, so another process must find its own copy by name.
        from upcard.rules import find_game

        return find_game, (self.name,)


@dataclass(frozen=True, slots=True)
class Position(ABC):
    """Where every card lies. Positions never change: `play` returns a new one.

    Two positions are equal, and hash alike, when the same play is possible from both. The move
    count, score and streak take no part in that.

    Every game promises that `play` accepts exactly the moves that `legal_moves` lists, and
    that no move follows a win.
    """

    game: Game
    count: int = field(compare=False)
    """Moves played so far."""

    @property
    @abstractmethod
    def won(self) -> bool: ...

    @abstractmethod
    def piles(self) -> dict[str, Pile]:
        """Every card of the pack, by the name of its pile."""

    @abstractmethod
    def _moves(self) -> Iterable[str]:
        """The legal moves of a game that is not yet won."""

    @abstractmethod
    def _after(self, move: Move) -> Self:
        """The next position of a game that is not yet won, or a `RefusalError`."""

    def figures(self) -> dict[str, int]:
        """What the game counts besides moves: `score`, or `streak` and `best_streak`."""
        return {}

    @property
    def status(self) -> Status:
        if self.won:
            return Status.WON
        return Status.PLAYING if any(self._moves()) else Status.STUCK

    def legal_moves(self) -> list[str]:
        return [] if self.won else list(self._moves())

    def play(self, move: str) -> Self:
        """The position after one move. Raises `MalformedMoveError` or `IllegalMoveError`."""
        parsed = parse_move(move)
        if self.won:
            raise IllegalMoveError(move, "the game is already won")
        try:
            return self._after(parsed)
        except RefusalError as refusal:
            raise IllegalMoveError(move, str(refusal)) from None

    def replay(self, line: str | Iterable[str]) -> Self:
        """The position after a line of moves. A refusal's `at` is the move's place, from 1."""
        position = self
        for at, move in enumerate(split_line(line), 1):
            try:
                position = position.play(move)
            except MoveError as error:
                raise type(error)(move, error.reason, at) from None
        return position
