"""The complete search: depth first, until a win is found or every state has been seen.

Playing any card that drawing can reach counts as one move. Besides the prunings in `choices` and
`knots` there is one more. How many cards lie in the waste matters only for which card of the stock
can be played next, so it is not in the key. The table holds, for each key, the stock cards already
on offer there, and a state met again is searched only for those that are new.
"""

import numpy as np

from upcard.solvers.jit import kernel
from upcard.solvers.klondike.choices import ALL_PRUNINGS, KNOTS, SHARED_DRAWS, choices, pick
from upcard.solvers.klondike.knots import SCRATCH_SHAPE, known_knot, untangle
from upcard.solvers.klondike.masks import ALL
from upcard.solvers.klondike.state import (
    HOME_SHIFT,
    HOMEWARD,
    STRAIGHT,
    Start,
    State,
    Words,
    drawable,
    load,
    moved,
    store,
    waste_under,
)
from upcard.solvers.solution import Budget, Verdict

MAX_STATES = 12_000_000
_SLICE = 100_000
_PATIENCE = 64
"""How many states are searched below a state before it is checked for a knot."""

# A frame of the path is a state, and then these.
_DRAWABLE, _TO_HOME, _TO_COLUMN, _MOVE, _BORN, _FRAME = range(5, 11)
# The counters that carry a search from one slice to the next.
_DEPTH, _CHECKED, _STATES, _KEYS, _COUNTERS = range(5)
_SEEN = 1 << 52
_SCRAMBLE = 0x2545F4914F6CDD1D


def decide(
    start: Start, budget: Budget, prunings: int = ALL_PRUNINGS, limit: int = MAX_STATES
) -> tuple[Verdict, list[int]]:
    """The verdict and, for a win, its moves, which do not yet say on which parent a card goes."""
    layout, state, waste, draw, diggings = start
    table = np.zeros((1 << 10, 2), np.int64)
    path = np.empty((256, _FRAME), np.int64)
    knots = np.zeros(diggings, np.int64)
    scratch = np.empty(SCRATCH_SHAPE, np.int64)
    counters = np.zeros(_COUNTERS, np.int64)
    _enter(layout, path[0], state, drawable(layout, state, waste, draw), draw, prunings, counters)
    while counters[_STATES] < limit:
        room = len(table) * 3 // 4 - counters[_KEYS]
        if room < len(table) // 8:
            table = _rehashed(table, np.zeros((len(table) * 4, 2), np.int64))
            continue
        if counters[_DEPTH] + 1 == len(path):
            path = np.concatenate((path, path))
        stop = min(counters[_STATES] + min(room, _SLICE), limit)
        if _search(layout, draw, prunings, table, path, knots, scratch, counters, stop):
            return Verdict.WINNABLE, path[: counters[_DEPTH] + 1, _MOVE].tolist()
        if counters[_DEPTH] < 0:
            return Verdict.UNWINNABLE, []
        if budget.expired:
            break
    return Verdict.UNKNOWN, []


@kernel
def _search(
    layout: Words,
    draw: int,
    prunings: int,
    table: Words,
    path: Words,
    knots: Words,
    scratch: Words,
    counters: Words,
    stop: int,
) -> bool:
    """Go on until a win, the end, a full path, or `stop` states in all."""
    depth, checked = counters[_DEPTH], counters[_CHECKED]
    won = False
    while 0 <= depth < len(path) - 1 and counters[_STATES] < stop:
        overdue = checked <= depth and counters[_STATES] - path[checked, _BORN] > _PATIENCE
        if overdue and prunings & KNOTS:
            suspect = load(path[checked])
            if checked == 0 or (suspect.key ^ path[checked - 1, 0]) & (1 << HOME_SHIFT) - 1:
                counters[_STATES] += untangle(layout, knots, scratch, suspect)
            if known_knot(knots, suspect):
                depth = checked - 1
            else:
                checked += 1
            continue

        frame = path[depth]
        if not frame[_TO_HOME] | frame[_TO_COLUMN]:
            checked = min(checked, depth)
            depth -= 1
            continue
        state = load(frame)
        card, to_home = pick(layout, state, frame[_TO_HOME], frame[_TO_COLUMN])
        frame[_TO_HOME if to_home else _TO_COLUMN] ^= 1 << card
        frame[_MOVE] = 4 * card + (HOMEWARD if to_home else STRAIGHT)
        child = moved(layout, state, card, to_home)
        if child.home == ALL:
            won = True
            break
        if known_knot(knots, child):
            continue
        offer = frame[_DRAWABLE]
        if state.stock >> card & 1:
            offer = drawable(layout, child, waste_under(layout, state, card), draw)
        new = _visit(table, counters, child.key, offer | _SEEN)
        if new:
            depth += 1
            offer = new & ALL if prunings & SHARED_DRAWS else offer
            _enter(layout, path[depth], child, offer, draw, prunings, counters)
    counters[_DEPTH], counters[_CHECKED] = depth, checked
    return won


@kernel
def _enter(
    layout: Words, frame: Words, state: State, offer: int, draw: int, prunings: int, counters: Words
) -> None:
    store(frame, state)
    frame[_DRAWABLE], frame[_BORN] = offer, counters[_STATES]
    frame[_TO_HOME], frame[_TO_COLUMN] = choices(layout, state, offer, draw, prunings)
    counters[_STATES] += 1


@kernel
def _slot(table: Words, key: int) -> int:
    last = len(table) - 1
    slot = (key ^ key >> 29) * _SCRAMBLE >> 36 & last
    while table[slot, 1] and table[slot, 0] != key:
        slot = slot + 1 & last
    return slot


@kernel
def _visit(table: Words, counters: Words, key: int, offer: int) -> int:
    """Record the cards on offer in a state, and return those that are new there."""
    slot = _slot(table, key)
    before = table[slot, 1]
    counters[_KEYS] += not before
    table[slot, 0], table[slot, 1] = key, before | offer
    return offer & ~before


@kernel
def _rehashed(table: Words, larger: Words) -> Words:
    for old in range(len(table)):
        if table[old, 1]:
            slot = _slot(larger, table[old, 0])
            larger[slot, 0], larger[slot, 1] = table[old, 0], table[old, 1]
    return larger
