"""Solitaire rules, solvers and players. The names in `__all__` are the whole public interface.

>>> import upcard
>>> position = upcard.deal("freecell", 1)
>>> position.play("1-a").count
1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from upcard.rules import (
    GAMES,
    Card,
    DealError,
    Game,
    IllegalMoveError,
    MalformedMoveError,
    MoveError,
    Observation,
    OptionError,
    Pile,
    Position,
    Status,
    UnknownGameError,
    UpcardError,
    deal,
    find_game,
    replay,
)
from upcard.solvers import Solution, Verdict, solve

if TYPE_CHECKING:
    from upcard.coach.review import Review, review
    from upcard.players import Advice, advise, autoplay

__all__ = [
    "GAMES",
    "Advice",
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
    "Review",
    "Solution",
    "Status",
    "UnknownGameError",
    "UpcardError",
    "Verdict",
    "advise",
    "autoplay",
    "deal",
    "find_game",
    "replay",
    "review",
    "solve",
]

_LOADED_ON_USE = {
    **dict.fromkeys(("Advice", "advise", "autoplay"), "upcard.players"),
    **dict.fromkeys(("Review", "review"), "upcard.coach.review"),
}


def __getattr__(name: str) -> object:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LOADED_ON_USE[name]), name)
