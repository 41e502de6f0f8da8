"""The complete search: depth first, until a win is found or every state has been seen.

Playing any card that drawing can reach counts as one move. Besides the prunings in `choices` and
`deadlocks` there is one more. How many cards lie in the waste matters only for which card of the
stock can be played next, so it is not in the key. The table holds, for each key, the stock cards
already on offer there, and a state met again is searched only for those that are new.
"""

from typing import NamedTuple

import numpy as np

from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.solvers.klondike.choices import ALL_PRUNINGS, DEADLOCKS, SHARED_DRAWS, choices, pick
from upcard.solvers.klondike.deadlocks import (
    Deadlocks,
    find_deadlocks,
    known_deadlock,
    new_deadlocks,
)
from upcard.solvers.klondike.state import (
    CARDS_LEFT,
    HOMEWARD,
    STRAIGHT,
    Start,
    State,
    Words,
    drawable,
    load,
    moved,
    scrambled,
    store,
    waste_under,
)
from upcard.solvers.masks import ALL
from upcard.solvers.solution import Budget, Verdict

MAX_STATES = 12_000_000
_SLICE = 50_000
_PATIENCE = 512
"""How many states are searched below a state before it is checked for a deadlock."""

# A frame of the path is a state, and then these.
_OFFER, _TO_HOME, _TO_COLUMN, _MOVE, _BORN, _FRAME = range(5, 11)
# The counters that carry a search from one slice to the next.
_DEPTH, _CHECKED, _STATES, _KEYS, _COUNTERS = range(5)
_SEEN = 1 << 52
"""Joins every offer in the table, so that an empty offer differs from an empty slot."""


class _Search(NamedTuple):
    layout: Words
    draw: int
    prunings: int
    deadlocks: Deadlocks
    counters: Words


def decide(
    start: Start, budget: Budget, prunings: int = ALL_PRUNINGS, limit: int = MAX_STATES
) -> tuple[Verdict, list[int]]:
    """The verdict and, for a win, its steps: moves that do not yet say which parent they mean."""
    counters = np.zeros(_COUNTERS, np.int64)
    search = _Search(start.layout, start.draw, prunings, new_deadlocks(start), counters)
    table = _enlarged(np.zeros((256, 2), np.int64), budget)
    path = np.empty((64, _FRAME), np.int64)
    _begin(search, path, start.state, start.waste)
    while counters[_STATES] < limit:
        room = len(table) * 7 // 8 - counters[_KEYS]
        if room < len(table) // 8:
            table = _enlarged(table, budget)
            if budget.expired:  # The table may be only partly copied.
                break
            continue
        if counters[_DEPTH] + 1 == len(path):
            path = np.concatenate((path, path))
        if _go_on(search, table, path, min(counters[_STATES] + min(room, _SLICE), limit)):
            return Verdict.WINNABLE, path[: counters[_DEPTH] + 1, _MOVE].tolist()
        if counters[_DEPTH] < 0:
            return Verdict.UNWINNABLE, []
        if budget.expired:
            break
    return Verdict.UNKNOWN, []


def _enlarged(table: Words, budget: Budget) -> Words:
    larger = np.zeros((len(table) * 4, 2), np.int64)
    for first in range(0, len(table), _SLICE):
        if first and budget.expired:
            break
        _rehash(table[first : first + _SLICE], larger)
    return larger


@lean_kernel
def _begin(search: _Search, path: Words, state: State, waste: int) -> None:
    _enter(search, path[0], state, drawable(search.layout, state, waste, search.draw))


@lean_kernel
def _go_on(search: _Search, table: Words, path: Words, stop: int) -> bool:
    """Search until a win, the end, a full path, or `stop` states in all."""
    layout, draw, prunings, deadlocks, counters = search
    depth, checked = counters[_DEPTH], counters[_CHECKED]
    won = False
    while 0 <= depth < len(path) - 1 and counters[_STATES] < stop:
        overdue = checked <= depth and counters[_STATES] - path[checked, _BORN] > _PATIENCE
        if overdue and prunings & DEADLOCKS:
            if _is_deadlocked(search, path, checked):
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
        if known_deadlock(deadlocks, child):
            continue
        offer = frame[_OFFER]
        if state.stock >> card & 1:
            offer = drawable(layout, child, waste_under(layout, state, card), draw)
        new = _visit(table, counters, child.key, offer | _SEEN)
        if new:
            depth += 1
            _enter(search, path[depth], child, new & ALL if prunings & SHARED_DRAWS else offer)
    counters[_DEPTH], counters[_CHECKED] = depth, checked
    return won


@lean_inline
def _is_deadlocked(search: _Search, path: Words, depth: int) -> bool:
    state = load(path[depth])
    if not depth or (state.key ^ load(path[depth - 1]).key) & CARDS_LEFT:
        search.counters[_STATES] += find_deadlocks(search.layout, search.deadlocks, state)
    return known_deadlock(search.deadlocks, state)


@lean_inline
def _enter(search: _Search, frame: Words, state: State, offer: int) -> None:
    layout, draw, prunings, _, counters = search
    store(frame, state)
    frame[_OFFER], frame[_BORN] = offer, counters[_STATES]
    frame[_TO_HOME], frame[_TO_COLUMN] = choices(layout, state, offer, draw, prunings)
    counters[_STATES] += 1


@lean_inline
def _slot(table: Words, key: int) -> int:
    last = len(table) - 1
    slot = scrambled(key) >> 36 & last
    while table[slot, 1] and table[slot, 0] != key:
        slot = slot + 1 & last
    return slot


@lean_inline
def _visit(table: Words, counters: Words, key: int, offer: int) -> int:
    """Record the cards on offer in a state, and return those that are new there."""
    slot = _slot(table, key)
    before: int = table[slot, 1]
    counters[_KEYS] += not before
    table[slot, 0], table[slot, 1] = key, before | offer
    return offer & ~before


@lean_kernel
def _rehash(table: Words, larger: Words) -> None:
    for old in range(len(table)):
        if table[old, 1]:
            slot = _slot(larger, table[old, 0])
            larger[slot, 0], larger[slot, 1] = table[old, 0], table[old, 1]
