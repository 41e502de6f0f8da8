"""Shortening a win: sweeps of a beam search, each led by the best line so far.

A level is one card's move. The known line keeps the first place of every level whatever it scores,
so where all the beam's own nodes are dead ends it starts afresh from that line. In a tight deal
that is not enough, since the dead ends score best. So some sweeps also *pull* towards the known
line: they reward freeing the cards in the order that it does.
"""

from typing import NamedTuple

import numpy as np

from upcard.solvers.klondike.beam import Beam, expand, new_beam, new_level, select, unpack
from upcard.solvers.klondike.deadlocks import new_deadlocks
from upcard.solvers.klondike.estimate import Scales, bound, scales_for
from upcard.solvers.klondike.nodes import Node, Win
from upcard.solvers.klondike.state import Start, Words
from upcard.solvers.solution import Budget


class _Sweep(NamedTuple):
    width: int
    """At polish 1."""
    pull: int
    """What a card's burden gains for each card that the known line moves after it."""


_SWEEPS = (_Sweep(500, 4), _Sweep(1000, 0), _Sweep(2000, 4), _Sweep(17_000, 0), _Sweep(3500, 2))
_MIN_WIDTH = 4
_MAX_WIDTH = 200_000


def shorten(start: Start, root: Node, win: Win, budget: Budget) -> tuple[Win, bool]:
    """A win that is no longer than this one, and whether it is proven shortest."""
    scales = scales_for(start)
    fewest = bound(root, scales.blockers, start.draw)
    if not budget.polish:
        return win, win.extra == fewest
    deadlocks = new_deadlocks(start)
    for sweep in _SWEEPS:
        if win.extra == fewest or budget.expired:
            break
        width = round(min(max(sweep.width * budget.polish, _MIN_WIDTH), _MAX_WIDTH))
        beam = new_beam(start, _pulled(scales, win, sweep.pull), deadlocks, width)
        win = _sweep(beam, root, win, width, budget)
    return win, win.extra == fewest


def _pulled(scales: Scales, win: Win, pull: int) -> Scales:
    order = list(dict.fromkeys((win.moves >> 2).tolist()))
    burdens = scales.burdens.copy()
    burdens[order] += pull * (len(order) // 2 - np.arange(len(order)))
    return scales._replace(burdens=burdens)


def _sweep(beam: Beam, root: Node, win: Win, width: int, budget: Budget) -> Win:
    level, following = new_level(width, root), new_level(width, root)
    lead = win.moves[:-1]
    trail: list[Words] = []
    size = 1
    while size and not budget.expired:
        led = lead[len(trail) : len(trail) + 1]
        beam.candidates[: len(led)] = led
        ranked = beam.candidates[: expand(beam, level[:size], len(led), win.extra)]
        ranked.sort()
        size, winner, extra = select(beam, level, ranked, following)
        trail.append(ranked[:size].copy())
        level, following = following, level
        if winner >= 0:
            win = Win(_traced(trail, winner), extra)
    return win


def _traced(trail: list[Words], place: int) -> Words:
    moves = np.empty(len(trail), np.int64)
    for index in reversed(range(len(trail))):
        place, moves[index] = unpack(trail[index][place])
    return moves
