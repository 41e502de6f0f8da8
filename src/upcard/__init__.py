"""Solitaire rules and solvers. The names in `__all__` are the whole public Python interface.

>>> import upcard
>>> position = upcard.deal("freecell", 1)
>>> position.play("1-a").count
1
"""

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

__all__ = [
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
    "Solution",
    "Status",
    "UnknownGameError",
    "UpcardError",
    "Verdict",
    "deal",
    "find_game",
    "replay",
    "solve",
]
