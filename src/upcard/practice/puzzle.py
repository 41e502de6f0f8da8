"""A puzzle, with all that it takes to judge a try."""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import Any, NamedTuple, Self

from upcard.locales import Message
from upcard.rules import Card, Game, Observation, Position, seen_pack

Words = list[Any]
"""A message as JSON: its English, its plural or null, and its arguments."""


class Trap(NamedTuple):
    """A line whose last move is wrong."""

    line: str
    habit: str
    comparison: list[Words]
    """What the move loses, in sentences."""


class Puzzle(NamedTuple):
    number: int
    """Of the deal."""
    moves: str
    theme: str
    rating: int
    gap: float
    right: list[str]
    """A line to each right end, the best first."""
    open: list[str]
    """To each other position that keeps the chance, unless a line here passes through it."""
    traps: list[Trap]
    """The most tempting first."""
    steps: list[Words]
    """A sentence for each move of the best line."""
    agreeing: Sequence[str] = ()
    """The principles that speak for the answer, or against some trap."""

    @classmethod
    def of(cls, row: list[Any]) -> Self:
        """From its JSON."""
        puzzle = cls(*row)
        return puzzle._replace(traps=[Trap(*each) for each in puzzle.traps])

    def id(self, game: Game) -> str:
        return f"{game.name}-{self.number}-{len(self.moves.split())}"

    def position(self, game: Game) -> Position:
        """As its player sees it."""
        return Observation(game.deal(self.number), self.moves).position

    def is_proven(self, game: Game) -> bool:
        return self.gap == 1 and not self.position(game).unseen_count

    def record(self, game: Game) -> dict[str, Any]:
        """Ready for JSON."""
        return game.record() | {
            "id": self.id(game),
            "cards": " ".join(seen_pack(game.cards(self.number), self.position(game))),
            "moves": self.moves,
            "theme": self.theme,
            "rating": self.rating,
            "line": self.right[0],
            "tempting": self.traps[0].line,
            "gap": self.gap,
        }


def to_words(message: Message) -> Words:
    arguments = message.arguments.items()
    stored = {
        name: to_words(each) if isinstance(each, Message) else each for name, each in arguments
    }
    return [message.text, message.plural, stored]


def render(words: Words, translations: NullTranslations) -> str:
    return _message(words).render(translations)


def _message(words: Words) -> Message:
    text, plural, stored = words
    return Message(text, {name: _argument(each) for name, each in stored.items()}, plural)


def _argument(stored: object) -> object:
    if isinstance(stored, list):
        return _message(stored)
    return Card(stored) if isinstance(stored, str) else stored
