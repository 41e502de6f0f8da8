"""A quick proof of loss: the columns cannot be dug out even in a much easier game.

In the easier game any card of the stock may be played at any time and returns there when it is no
longer needed, and between two moves of a base the loose cards may be laid out afresh, at home or on
parents. Every real win is a win there too, so a loss there is a real loss. All that remains of a
state is how far each column has been dug, which makes 40,320 states at most.
"""

from upcard.solvers.bits import lowest_bit
from upcard.solvers.jit import kernel
from upcard.solvers.klondike.masks import ALL, RANK, either, outnumbering, ready, safe, upwards
from upcard.solvers.klondike.state import (
    DIGGING,
    State,
    Words,
    load,
    moved,
    spare_columns,
    store,
)

SCRATCH_SHAPE = (64, 6)
_UNTRIED = 5
_LAYINGS = 32
"""Scratch rows below this hold the path of the search; the rest, the choices of `_can_move`."""
_KNOWN = 1 << 52


@kernel
def known_knot(knots: Words, state: State) -> bool:
    """Whether these columns were found hopeless with all of this stock, or more, to help."""
    return not (state.stock | _KNOWN) & ~knots[state.key & DIGGING]


@kernel
def untangle(layout: Words, knots: Words, scratch: Words, start: State) -> int:
    """Search the easier game and record its losses in `knots`. Returns the count of states."""
    depth, count = 0, 1
    state = start
    untried = _bases_to_try(state)
    while state.bases:
        if untried:
            card = lowest_bit(untried)
            untried &= untried - 1
            child = moved(layout, state, card, False)
            if not known_knot(knots, child) and _can_move(scratch, state, 1 << card):
                store(scratch[depth], state)
                scratch[depth, _UNTRIED] = untried
                depth, count = depth + 1, count + 1
                state, untried = child, _bases_to_try(child)
        else:
            knots[state.key & DIGGING] = state.stock | _KNOWN
            if not depth:
                break
            depth -= 1
            state, untried = load(scratch[depth]), scratch[depth, _UNTRIED]
    return count


@kernel
def _highest_home(state: State) -> int:
    return ALL & ~upwards(ALL & ~(state.home | state.loose | state.stock))


@kernel
def _bases_to_try(state: State) -> int:
    home = _highest_home(state)
    forced = state.bases & ready(home) & safe(home)
    return forced & -forced if forced else state.bases


@kernel
def _can_move(scratch: Words, state: State, base: int) -> bool:
    """Whether some laying out of the free cards has room for this base, at home or on a parent."""
    home = _highest_home(state)
    home |= base & ready(home)
    dug = state.home | state.loose | base
    loose = dug & ~home
    choices = _LAYINGS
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
            scratch[choices, 0], scratch[choices, 1] = lowered, loose | card | dug & ~lowered
            choices += 1
        if choices == _LAYINGS:
            return False
        choices -= 1
        home, loose = scratch[choices, 0], scratch[choices, 1]
