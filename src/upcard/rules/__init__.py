"""The rules of every game: pure, immutable, and the judge of every line."""

from collections.abc import Iterable, Mapping

from upcard.rules.cards import Card
from upcard.rules.catalogue import ALIASES, DAILY_GAMES, GAMES, find_game, game_named
from upcard.rules.errors import (
    DealError,
    IllegalMoveError,
    MalformedMoveError,
    MoveError,
    OptionError,
    UnknownGameError,
    UpcardError,
)
from upcard.rules.game import Game
from upcard.rules.observation import Observation, seen_pack, shows_card
from upcard.rules.position import Pile, Position, Status

__all__ = [
    "ALIASES",
    "DAILY_GAMES",
    "GAMES",
    "Card",
    "DealError",
    "Game",
    "IllegalMoveError",
    "MalformedMoveError",
    "MoveError",
    "Observation",
    "OptionError",
    "Pile",
    "Position",
    "Status",
    "UnknownGameError",
    "UpcardError",
    "deal",
    "find_game",
    "game_named",
    "replay",
    "seen_pack",
    "shows_card",
]


def deal(
    game: str | Game,
    deal: int | str | Iterable[str],
    *,
    options: Mapping[str, object] | None = None,
) -> Position:
    """The opening position of a deal, given by its number or as the whole pack in dealing order.

    >>> deal("freecell", 1).piles()["1"].cards
    ('JD', 'KD', '2S', '4C', '3S', '6D', '6S')
    """
    return find_game(game, options).deal(deal)


def replay(
    game: str | Game,
    deal: int | str | Iterable[str],
    line: str | Iterable[str],
    *,
    options: Mapping[str, object] | None = None,
) -> Position:
    """The position that a line of moves reaches from the start of a deal.

    >>> replay("klondike-3", 1, "s s").count
    2
    """
    return find_game(game, options).deal(deal).replay(line)
