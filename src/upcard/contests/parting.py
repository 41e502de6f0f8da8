"""Where two games of one deal went different ways."""

from itertools import accumulate, takewhile
from typing import NamedTuple

from upcard.rules import Position
from upcard.rules.notation import Line


class Parting(NamedTuple):
    """How many moves each game had made, in a position that both reached."""

    own: int
    best: int


def positions(start: Position, line: Line) -> list[Position]:
    return list(accumulate(line, Position.play, initial=start))


def parting(own: list[Position], best: list[Position]) -> Parting:
    """The last position that a game shared with the best, in whatever order it got there.

    Two wins meet again at their end, so theirs is the last before they first differ.
    """
    if own[-1].won:
        alike = takewhile(lambda pair: pair[0] == pair[1], zip(own, best, strict=False))
        count = len(list(alike)) - 1
        return Parting(count, count)
    places = {position: at for at, position in enumerate(best)}
    last = next(at for at in reversed(range(len(own))) if own[at] in places)
    return Parting(last, places[own[last]])
