"""Spider's rules for the searches.

A state is a row of twelve numbers: ten stacks, the cards on the table and the deals left.
A move is `source | target << 4 | size << 8`, or `DEAL`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int, count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules import Position
from upcard.rules.cards import KING, Cards
from upcard.rules.notation import DRAW, Line, format_move
from upcard.solvers.spider.costs import (
    COLUMNS,
    NO_CARD,
    RANK,
    Weights,
    code,
    link_costs,
    space_costs,
    top_costs,
)
from upcard.solvers.spider.stacks import (
    EMPTY,
    Store,
    new_store,
    scramble,
    stack_of,
    without,
)

State = NDArray[np.uint32]

CARDS = COLUMNS
DEALS = COLUMNS + 1
STATE_SIZE = COLUMNS + 2

DEAL = 0
MOST_MOVES = 400
"""Above the most that a state can have: 300 into five empty columns, and 20 more."""

FACE_UP = 0

OPTION = np.dtype([("move", np.int32), ("change", np.int16), ("spaces", np.int16)])
"""A move, how much it changes the cost, and how many columns it leaves empty."""


class Table(NamedTuple):
    """What all the states of one search share."""

    store: Store
    stock: NDArray[np.uint8]
    """The cards of the next deal, by [deals left, column]."""
    links: NDArray[np.int8]
    tops: NDArray[np.int16]
    spaces: NDArray[np.int16]
    finished_run: int


def lay_out(position: Position, weights: Weights, store_bits: int) -> tuple[Table, State]:
    deals = len(position.stock) // COLUMNS
    stock = np.zeros((deals + 1, COLUMNS), np.uint8)
    stock[:0:-1] = np.reshape([code(card) for card in position.stock], (deals, COLUMNS))
    links = link_costs(weights)
    store = new_store(store_bits)
    runs = np.array(list(_runs(position)), np.int64).reshape(-1, 4)
    state = np.zeros(STATE_SIZE, np.uint32)
    state[CARDS], state[DEALS] = sum(map(len, position.tableau)), deals
    _pile_up(store, links, runs, state)
    tops, spaces = top_costs(weights, stock), space_costs(weights)
    return Table(store, stock, links, tops, spaces, weights.finished_run), state


def run_length(column: Cards, face_down: int = 0) -> int:
    """How many of a column's top cards descend in one suit, and so can move together."""
    start = len(column) - 1
    while start > face_down and column[start - 1].ordinal == column[start].ordinal + 4:
        start -= 1
    return len(column) - start if column else 0


def _runs(position: Position) -> Iterable[tuple[int, int, int, bool]]:
    """From the bottom up: each run's column, top card, length, and if it hides the card below."""
    for index, column in enumerate(position.tableau):
        face_down, runs = position.face_down[index], []
        while column:
            length = run_length(column, face_down)
            runs.append((index, code(column[-1]), length, 0 < len(column) - length <= face_down))
            column = column[:-length]
        yield from reversed(runs)


@lean_kernel
def _pile_up(store: Store, links: NDArray[np.int8], runs: NDArray[np.int64], state: State) -> None:
    for column, top, length, hides in runs:
        under = store.stacks[state[column]]
        link = links[under.depth, hides, under.top, top + length - 1]
        state[column] = stack_of(store, state[column], top, length, as_int(link))


def trace(steps: NDArray[np.void], last: int, start: int) -> Line:
    """The line to a step, where each step is a record that begins with its parent and move."""
    line = []
    while last != start:
        last, move, *_ = steps[last].item()
        source, target, size = move & 15, move >> 4 & 15, move >> 8
        line.append(DRAW if move == DEAL else format_move(source + 1, target + 1, size))
    return tuple(reversed(line))


@lean_inline
def pack(source: int, target: int, size: int) -> int:
    return source | target << 4 | size << 8


@lean_inline
def unpack(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8


@lean_inline
def is_won(state: State) -> bool:
    return bool(state[CARDS] == 0 and state[DEALS] == 0)


@lean_inline
def is_stranded(state: State) -> bool:
    """Whether too few cards are left to fill the columns, so that the stock can never deal."""
    return bool(state[DEALS] > 0 and state[CARDS] < COLUMNS)


@lean_inline
def can_deal(state: State) -> bool:
    possible = bool(state[DEALS] > 0)
    for column in range(COLUMNS):
        possible &= state[column] != EMPTY
    return possible


@lean_inline
def play(table: Table, state: State, move: int, child: State) -> None:
    for index in range(STATE_SIZE):
        child[index] = state[index]
    if move == DEAL:
        for column in range(COLUMNS):
            _put(table, child, column, as_int(table.stock[state[DEALS], column]), as_int(1))
        child[CARDS] += COLUMNS
        child[DEALS] -= 1
        return
    source, target, size = unpack(move)
    child[source] = without(table.store, state[source], size)
    _put(table, child, target, as_int(table.store.stacks[state[source]].top), size)


@lean_inline
def _put(table: Table, state: State, column: int, top: int, size: int) -> None:
    below = state[column]
    under = table.store.stacks[below]
    link = table.links[under.depth, FACE_UP, under.top, top + size - 1]
    if under.top == top + size:
        below, size, link = under.below, size + under.length, under.link
    if size == KING:
        state[column] = below
        state[CARDS] -= KING
    else:
        state[column] = stack_of(table.store, below, top, size, as_int(link))


@lean_inline
def hashes(table: Table, state: State) -> tuple[np.uint64, np.uint64]:
    """Hashes of a state, and of its outline: what stays as cards move from parent to parent.

    The order of the columns counts only in the first, and only while stock is left.
    """
    whole = outline = np.uint64(state[DEALS] + 1)
    for column in range(COLUMNS):
        place = np.uint64(column if state[DEALS] else 0)
        whole += scramble(np.uint64(state[column]) << np.uint64(4) | place)
        outline += table.store.stacks[state[column]].outline
    return scramble(whole), scramble(outline)


@lean_inline
def deal_cost(table: Table, state: State) -> int:
    """How much a deal changes the cost."""
    deals, change = state[DEALS], 0
    for column in range(COLUMNS):
        under = table.store.stacks[state[column]]
        card = as_int(table.stock[deals, column])
        link, top = _landing(table, state[column], card, as_int(1))
        change += link + table.tops[deals - 1, column, top] - table.tops[deals, column, under.top]
    return change


@lean_inline
def _landing(table: Table, onto: np.uint32, top: int, size: int) -> tuple[int, int]:
    """The cost of putting a run on a stack, and the top card afterwards."""
    under = table.store.stacks[onto]
    if under.top == top + size and under.length + size == KING:
        return table.finished_run - under.link, table.store.stacks[under.below].top
    return table.links[under.depth, FACE_UP, under.top, top + size - 1], top


@lean_inline
def list_moves(table: Table, state: State, every: bool, found: NDArray[np.void]) -> int:
    """Write down the moves of cards, and count them.

    With the stock empty, one empty column stands for all, and a whole column does not move to it.
    Unless `every` move is wanted, a run splits only onto its own suit or to let the stock deal.
    """
    stacks, ordered = table.store.stacks, state[DEALS] > 0
    # Ten columns take four bits each, so one word holds the ranks of all their top cards.
    ranks = cards_showing = ranks_showing = 0
    for column in range(COLUMNS):
        top = as_int(stacks[state[column]].top)
        ranks |= (top & RANK) << 4 * column
        cards_showing |= 1 << top
        ranks_showing |= 1 << (top & RANK)
    spaces = _columns_showing(ranks, as_int(NO_CARD))
    space_count = count_bits(spaces)
    if not ordered:
        spaces &= -spaces

    count = 0
    for source in range(COLUMNS):
        run = stacks[state[source]]
        # Sets of sizes, as bits.
        whole = 1 << run.length & ~1
        splits = (1 << run.length) - 1 & ~1
        to_parent = ranks_showing >> (run.top & RANK) & (whole | splits)
        if not every:
            to_parent &= whole | cards_showing >> run.top
        to_space = splits * (every or ordered) | whole * (ordered or run.below != EMPTY)
        sizes = to_parent | to_space * (spaces != 0)
        while sizes:
            size = lowest_bit(sizes)
            sizes &= sizes - 1
            targets = _columns_showing(ranks, (run.top & RANK) + size) * (to_parent >> size & 1)
            targets |= spaces * (to_space >> size & 1)
            while targets:
                target = lowest_bit(targets) >> 2
                targets &= targets - 1
                _appraise(table, state, pack(source, target, size), space_count, found[count])
                count += 1
    return count


@lean_inline
def _appraise(table: Table, state: State, move: int, spaces: int, option: Any) -> None:
    source, target, size = unpack(move)
    stacks, tops = table.store.stacks, table.tops[state[DEALS]]
    run = stacks[state[source]]
    change, top = _landing(table, state[target], as_int(run.top), size)
    uncovered = run.top + size
    if size == run.length:
        change -= run.link
        uncovered = stacks[run.below].top
    change += tops[source, uncovered] - tops[source, run.top]
    change += tops[target, top] - tops[target, stacks[state[target]].top]
    opened = int(uncovered == NO_CARD) + int(top == NO_CARD) - int(state[target] == EMPTY)
    if state[DEALS]:
        change += table.spaces[spaces + opened] - table.spaces[spaces]
    option.move, option.change, option.spaces = move, change, spaces + opened


_NIBBLES = 0x1111111111


@lean_inline
def _columns_showing(ranks: int, rank: int) -> int:
    """The lowest bit of each four that equal `rank`."""
    different = ranks ^ rank * _NIBBLES
    different |= different >> 2
    return ~(different | different >> 1) & _NIBBLES
