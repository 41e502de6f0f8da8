"""Moves as text: `s`, or `FROM-TO` with `xN` where more than one card moves."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from upcard.rules.cards import split_words
from upcard.rules.errors import MalformedMoveError

DRAW = "s"
STOCK = "s"
WASTE = "w"
HOME = "h"
RESERVE = "r"
CELLS = "abcdefgi"

Line = tuple[str, ...]

_PILE = rf"[1-9][0-9]?|h(?:[cdhs][2-8]?)?|[{WASTE}{STOCK}{RESERVE}{CELLS}]"
_MOVE = re.compile(rf"({_PILE})-({_PILE})(?:x([1-9][0-9]?))?", re.ASCII | re.IGNORECASE)


class Move(NamedTuple):
    """A move taken apart. A draw has the stock as its source and no target."""

    text: str
    source: str
    target: str
    size: int


def format_move(source: str | int, target: str | int, size: int = 1) -> str:
    """Write a move. Columns and places count from 1.

    >>> format_move(4, 7, 3), format_move("w", "h")
    ('4-7x3', 'w-h')
    """
    return f"{source}-{target}x{size}" if size > 1 else f"{source}-{target}"


@lru_cache(maxsize=8192)
def parse_move(text: str) -> Move:
    """Take a move apart, in any letter case.

    >>> parse_move("HS-3")
    Move(text='hS-3', source='hS', target='3', size=1)
    """
    if text in ("s", "S"):
        return Move(DRAW, STOCK, "", 1)
    match = _MOVE.fullmatch(text)
    if match is None:
        raise MalformedMoveError(text, "not a move: write s, or FROM-TO as in 4-7, 4-7x3 or w-h")
    source, target = (pile[0].lower() + pile[1:].upper() for pile in match.group(1, 2))
    size = int(match[3] or 1)
    return Move(format_move(source, target, size), source, target, size)


def split_line(line: str | Iterable[str]) -> Line:
    """The moves of a line, given as text or as a list. They are checked when they are played."""
    return split_words(line) if isinstance(line, str) else tuple(line)
