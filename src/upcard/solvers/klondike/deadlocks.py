"""A quick proof of loss: the columns cannot be dug out even in a much easier game.

In the easier game any card of the stock may be played at any time and returns there when it is no
longer needed, and between two moves of a base the loose cards may be laid out afresh, at home or on
parents. Every real win is a win there too, so a loss there is a real loss. All that remains of a
state is how far each column has been dug, which makes 40,320 states at most.
"""

from typing import NamedTuple

import numpy as np

from upcard.kernels.bits import lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.solvers.klondike.state import (
    COLUMN_DEPTHS,
    DEALT,
    Start,
    State,
    Words,
    load,
    moved,
    spare_columns,
    store,
)
from upcard.solvers.masks import ALL, CARDS, RANK, either, outnumbering, ready, safe, upwards

_UNTRIED = 5
"""A frame of the path is a state, and then the bases not yet tried."""
_KNOWN = 1 << 52
"""Joins every stock on record, so that an empty stock differs from no record."""


class Deadlocks(NamedTuple):
    lost_with: Words
    """For each set of depths, a stock with which it is known to be lost."""
    path: Words
    layings: Words
    """The homes and loose cards that `_can_move` has yet to try."""


def new_deadlocks(start: Start) -> Deadlocks:
    # A path moves each dealt card once at most; the layings left over are one for each pair.
    path, layings = np.empty((DEALT, _UNTRIED + 1), np.int64), np.empty((len(CARDS), 2), np.int64)
    return Deadlocks(np.zeros(start.depth_count, np.int64), path, layings)


@lean_inline
def known_deadlock(deadlocks: Deadlocks, state: State) -> bool:
    """Whether these columns were found hopeless with all of this stock, or more, to help."""
    return not (state.stock | _KNOWN) & ~deadlocks.lost_with[state.key & COLUMN_DEPTHS]


@lean_kernel
def find_deadlocks(layout: Words, deadlocks: Deadlocks, start: State) -> int:
    """Search the easier game and record its losses in `deadlocks`. Returns the count of states."""
    depth, count = 0, 1
    state = start
    untried = _bases_to_try(state)
    while state.bases:
        if untried:
            card = lowest_bit(untried)
            untried &= untried - 1
            child = moved(layout, state, card, False)
            if not known_deadlock(deadlocks, child) and _can_move(
                deadlocks.layings, state, 1 << card
            ):
                store(deadlocks.path[depth], state)
                deadlocks.path[depth, _UNTRIED] = untried
                depth, count = depth + 1, count + 1
                state, untried = child, _bases_to_try(child)
        else:
            deadlocks.lost_with[state.key & COLUMN_DEPTHS] = state.stock | _KNOWN
            if not depth:
                break
            depth -= 1
            state, untried = load(deadlocks.path[depth]), deadlocks.path[depth, _UNTRIED]
    return count


@lean_inline
def _highest_home(state: State) -> int:
    return ALL & ~upwards(ALL & ~(state.home | state.loose | state.stock))


@lean_inline
def _bases_to_try(state: State) -> int:
    home = _highest_home(state)
    forced = state.bases & ready(home) & safe(home)
    return forced & -forced if forced else state.bases


@lean_inline
def _can_move(layings: Words, state: State, base: int) -> bool:
    """Whether some laying out of the free cards has room for this base, at home or on a parent.

    Starts with all that can be home. Then, from the lowest rank up, it finds each missing parent in
    the stock, which costs least, or else takes either twin back from home.
    """
    home = _highest_home(state)
    home |= base & ready(home)
    dug = state.home | state.loose | base
    loose = dug & ~home
    choices = 0
    while True:
        parents = state.bases & ~base | loose
        short = outnumbering(loose << RANK & ALL, parents)
        pair = either(short & -short) & ~parents
        spare, from_home = pair & state.stock & ~home, pair & home
        if spare:
            loose |= spare & -spare
            continue
        # The base still holds its column at this moment, even if it is a king on its way out.
        if not short and spare_columns(state.bases & ~base, loose) >= 1:
            return True
        while from_home:
            card = from_home & -from_home
            from_home ^= card
            lowered = home & ~upwards(card)
            layings[choices, 0], layings[choices, 1] = lowered, loose | card | dug & ~lowered
            choices += 1
        if not choices:
            return False
        choices -= 1
        home, loose = layings[choices, 0], layings[choices, 1]
