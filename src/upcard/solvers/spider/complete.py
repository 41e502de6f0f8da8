"""Best-first search of every reachable state: finds a win, or proves that there is none.

States are compared exactly, as rows of stack numbers (see `stacks` and `board`). Only these
are left out:

- With the stock empty, states that differ only in the order of their columns, and the moves
  that lead to them. No rule but the deal tells one column from another.
- States with stock left and under ten cards on the table. Only a deal adds cards, and it needs
  one in each column.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.games.spider import COLUMNS, Spider
from upcard.solvers.solution import UNKNOWN, UNWINNABLE, Budget, Solution, Verdict
from upcard.solvers.spider.board import (
    DEAL,
    DEALS,
    MOST_MOVES,
    STATE_SIZE,
    Board,
    State,
    can_deal,
    deal_cost,
    has_room,
    hashes,
    is_stranded,
    is_won,
    lay_out,
    list_moves,
    play,
    spell,
)
from upcard.solvers.spider.costs import Weights
from upcard.solvers.spider.lean import lean_inline, lean_kernel

SEARCHING, WON, LOST, FULL = range(4)

MOVES_PER_SLICE = 200_000
PRIORITIES = 8192
NONE = 0
START = 1

NODE = np.dtype([(name, np.int32) for name in ("parent", "move", "cost", "next")])
KNOBS = np.array([4, 0, 0, 0])
STATS = [0]


class Search(NamedTuple):
    states: NDArray[np.uint32]
    nodes: NDArray[np.void]
    slots: NDArray[np.uint64]
    queues: NDArray[np.int32]
    """The first open node, by [deals left, priority]; `next` links the others."""
    fronts: NDArray[np.int64]
    """No queue before this one holds a node, by deals left."""
    outlines: NDArray[np.uint8]
    moves: NDArray[np.int32]
    size: NDArray[np.int64]
    knobs: NDArray[np.int64]


def complete_search(position: Spider, weights: Weights, bits: int, budget: Budget) -> Solution:
    """Search up to 2 ** bits states."""
    board, start = lay_out(position, weights, max(bits, 13))
    phases = int(start[DEALS]) + 1
    search = Search(
        states=np.empty((1 << bits, STATE_SIZE), np.uint32),
        nodes=np.empty(1 << bits, NODE),
        slots=np.zeros(2 << bits, np.uint64),
        queues=np.zeros((phases, PRIORITIES), np.int32),
        fronts=np.full(phases, PRIORITIES, np.int64),
        outlines=np.zeros(1 << bits, np.uint8),
        moves=np.empty((MOST_MOVES, 2), np.int32),
        size=np.full(1, START, np.int64),
        knobs=KNOBS,
    )
    search.states[START] = start
    outcome = SEARCHING
    while outcome == SEARCHING and not budget.expired:
        outcome = _advance(board, search)
    STATS[0] = int(search.size[0])
    if outcome != WON:
        return UNWINNABLE if outcome == LOST else UNKNOWN
    moves, node = [], int(search.size[0]) - 1
    while node != START:
        node, move, *_ = search.nodes[node].item()
        moves.append(move)
    return Solution(Verdict.WINNABLE, spell(reversed(moves)))


@lean_kernel
def _advance(board: Board, search: Search) -> int:
    """Search some more states. After a win, the last node is the won one."""
    if search.size[0] == START:
        _add(board, search, np.int64(NONE), np.int64(DEAL), np.int64(PRIORITIES // 2))
    tried = 0
    while tried < MOVES_PER_SLICE:
        exhausted = True
        for deals in range(len(search.fronts)):
            node = _pop(search, deals)
            if node == NONE:
                continue
            if search.size[0] + MOST_MOVES > len(search.nodes) or not has_room(
                board, np.int64(MOST_MOVES)
            ):
                return FULL
            exhausted = False
            state = search.states[node]
            count = list_moves(board, state, np.bool_(True), search.moves)
            if can_deal(state):
                search.moves[count, 0], search.moves[count, 1] = DEAL, deal_cost(board, state)
                count += 1
            tried += count + 1
            for index in range(count):
                move, child = np.int64(search.moves[index, 0]), search.states[search.size[0]]
                play(board, state, move, child)
                _add(
                    board,
                    search,
                    node,
                    move,
                    search.nodes[node].cost + search.moves[index, 1] + search.knobs[1],
                )
                if is_won(child):
                    return WON
        if exhausted:
            return LOST
    return SEARCHING


@lean_inline
def _pop(search: Search, deals: int) -> int:
    queues, front = search.queues[deals], search.fronts[deals]
    while front < PRIORITIES and queues[front] == NONE:
        front += 1
    search.fronts[deals] = front
    if front == PRIORITIES:
        return NONE
    node = queues[front]
    queues[front] = search.nodes[node].next
    return int(node)


@lean_inline
def _add(board: Board, search: Search, parent: int, move: int, cost: int) -> None:
    """Keep the state that was written after the last, if it is new."""
    number = search.size[0]
    state = search.states[number]
    if is_stranded(state):
        return
    whole, outline = hashes(board, state)
    mask = np.uint64(len(search.slots) - 1)
    slot, tag = whole & mask, whole >> np.uint64(32) << np.uint64(32)
    while search.slots[slot]:
        other = search.slots[slot] ^ tag
        if other < np.uint64(number) and _same(state, search.states[other]):
            return
        slot = (slot + np.uint64(1)) & mask
    search.slots[slot] = tag | np.uint64(number)
    search.size[0] += 1

    alike = outline & np.uint64(len(search.outlines) - 1)
    priority = min(max(cost + search.outlines[alike] * search.knobs[0], 0), PRIORITIES - 1)
    search.outlines[alike] = min(search.outlines[alike] + 1, 255)
    node, deals = search.nodes[number], state[DEALS]
    node.parent, node.move, node.cost = parent, move, cost
    node.next, search.queues[deals, priority] = search.queues[deals, priority], number
    search.fronts[deals] = min(search.fronts[deals], priority)


@lean_inline
def _same(state: State, other: State) -> bool:
    equal = True
    for index in range(STATE_SIZE):
        equal &= state[index] == other[index]
    if equal or state[DEALS] or other[DEALS]:
        return equal
    for column in range(COLUMNS):
        surplus = 0
        for index in range(COLUMNS):
            surplus += int(state[index] == state[column]) - int(other[index] == state[column])
        if surplus:
            return False
    return True
