"""The rules of every game: pure, immutable, and the judge of every line."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from upcard.rules import freecell, klondike, pyramid, spider, tripeaks
from upcard.rules.cards import Card
from upcard.rules.errors import (
    DealError,
    IllegalMoveError,
    MalformedMoveError,
    MoveError,
    UnknownGameError,
    UpcardError,
    quote,
)
from upcard.rules.game import Game, Pile, Position, Status

__all__ = [
    "ALIASES",
    "GAMES",
    "Card",
    "DealError",
    "Game",
    "IllegalMoveError",
    "MalformedMoveError",
    "MoveError",
    "Pile",
    "Position",
    "Status",
    "UnknownGameError",
    "UpcardError",
    "deal",
    "find_game",
    "replay",
]

GAMES: Mapping[str, Game] = MappingProxyType(
    {
        game.name: game
        for rules in (tripeaks, spider, klondike, freecell, pyramid)
        for game in rules.GAMES
    }
)
ALIASES: Mapping[str, str] = MappingProxyType({"spider": "spider-2", "klondike": "klondike-1"})


def find_game(game: str | Game) -> Game:
    """A game by its name or alias, in any letter case."""
    if isinstance(game, Game):
        return game
    name = game.strip().lower()
    found = GAMES.get(ALIASES.get(name, name))
    if found is None:
        raise UnknownGameError(f"unknown game {quote(game)}: choose from {', '.join(GAMES)}")
    return found


def deal(game: str | Game, deal: int | str | Iterable[str]) -> Position:
    """The opening position of a deal, given by its number or as the whole pack in dealing order.

    >>> deal("freecell", 1).piles()["1"].cards
    ('JD', 'KD', '2S', '4C', '3S', '6D', '6S')
    """
    return find_game(game).deal(deal)


def replay(
    game: str | Game, deal: int | str | Iterable[str], line: str | Iterable[str]
) -> Position:
    """The position that a line of moves reaches from the start of a deal.

    >>> replay("klondike-3", 1, "s s").count
    2
    """
    return find_game(game).deal(deal).replay(line)
