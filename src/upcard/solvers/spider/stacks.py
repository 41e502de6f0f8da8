"""Columns as shared stacks of runs, so that a whole column is one number.

A stack is a run of one suit on top of another stack. Each is stored once, so columns with
equal numbers hold the same runs. A face-down card is a run of its own: it joins
nothing until it is uncovered, and nothing else about being face down matters to play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int
from upcard.kernels.jit import lean_inline
from upcard.solvers.spider.costs import DEPTHS, RANK

EMPTY = np.uint32(0)

STACK = np.dtype(
    [
        ("below", np.uint32),
        ("top", np.uint8),
        ("length", np.uint8),
        ("link", np.int8),  # The cost of the run's place.
        ("depth", np.uint8),  # How many of its cards lie on no parent.
        ("outline", np.uint64),  # A hash of the ranks of those cards.
    ]
)

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Store(NamedTuple):
    stacks: NDArray[np.void]
    slots: NDArray[np.uint32]
    """A hash table of the stacks' numbers."""
    size: NDArray[np.int64]


def new_store(bits: int) -> Store:
    stacks = np.empty(1 << bits, STACK)
    stacks[EMPTY] = 0
    return Store(stacks, np.zeros(2 << bits, np.uint32), np.ones(1, np.int64))


@lean_inline
def scramble(value: np.uint64) -> np.uint64:
    value *= _GOLDEN
    return value ^ value >> _HALF


@lean_inline
def stack_of(store: Store, below: np.uint32, top: int, length: int, link: int) -> np.uint32:
    """The number of a run on a stack. The caller sees to it that the store has room."""
    mask = np.uint64(len(store.slots) - 1)
    slot = scramble(np.uint64(as_int(below) << 10 | top << 4 | length)) & mask
    while store.slots[slot] != EMPTY:
        stack = store.stacks[store.slots[slot]]
        if (stack.below, stack.top, stack.length, stack.link) == (below, top, length, link):
            return np.uint32(store.slots[slot])
        slot = (slot + np.uint64(1)) & mask

    number = store.slots[slot] = np.uint32(store.size[0])
    store.size[0] += 1
    stack, under = store.stacks[number], store.stacks[below]
    stack.below, stack.top, stack.length, stack.link = below, top, length, link
    stack.outline, stack.depth = under.outline, under.depth
    base_rank = (top & RANK) + length - 1
    if under.top & RANK != base_rank + 1:
        stack.depth = min(under.depth + 1, DEPTHS - 1)
        stack.outline = scramble(under.outline + np.uint64(base_rank))
    return number


@lean_inline
def without(store: Store, number: np.uint32, size: int) -> np.uint32:
    """A stack less some or all of its top run."""
    run = store.stacks[number]
    if size == run.length:
        return np.uint32(run.below)
    return stack_of(store, run.below, run.top + size, run.length - size, as_int(run.link))


@lean_inline
def has_room(store: Store, stacks: int) -> bool:
    return bool(store.size[0] + stacks <= len(store.stacks))
