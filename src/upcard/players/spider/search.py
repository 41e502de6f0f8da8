"""Best-first search over the cards in view.

A plan may end where it has turned up a card, where the stock can be dealt, or in a win. A cheap
cost orders the search, and the network values the endings that it finds. The search goes on past
a card that it turns up, leaving that column alone, so a plan counts all that is sure to follow.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int, count_bits, highest_bit, lowest_bit
from upcard.kernels.hashing import jitter, mix
from upcard.kernels.heap import pop, push
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import WON, Floats
from upcard.kernels.slots import find_slot
from upcard.players.spider.columns import (
    CARDS,
    COLUMNS,
    FINISHED_RUN,
    RANKS,
    SUITS,
    Buffers,
    Table,
    make_base,
    stack_run,
)
from upcard.players.spider.features import movable_runs, sum_shared, value_of

Line = NDArray[np.int64]
"""A row for each move: its source, its target and how many cards."""

EXPLORE, FILL, ROUTE = range(3)
NONE = -1
EMPTY_COSTS = (0.0, -25.0, -32.0, -36.0, -40.0, -44.0, -48.0, -52.0, -56.0, -60.0, -64.0)
UNFILLED = 100.0
MOVE_COST = 0.3
TRUST = 150.0
"""What one unit of the network's log-odds is worth in the cost of an ending."""
FIRST_EMPTY, NEXT_EMPTY, PARKED, LOOSE, STEP, RUN, CROWD = 25.0, 2.0, 19.0, 10.0, 1.3, 4.5, 5.0
"""The terms of `_priority`."""
GAIN, UNFOCUSED = 5.0, 60.0
"""A move that gains less than this is made for what it uncovers; other sequels wait this much."""
PARTING = 300.0
"""The moves that part a run wait this much. They then get a quarter of the budget."""
MARGIN = 45.0
"""An ending that costs this much more than the cheapest is not worth valuing."""
BEFORE_DEALING, BEFORE_RESIGNING = 3, 12
"""How many times further to search."""
REACH = BEFORE_RESIGNING + 2
"""The nodes that a search may need, as a multiple of its budget."""
FILL_NODES = 600
LONGEST_LINE = 512
MOST_CHILDREN = COLUMNS * (COLUMNS + RANKS)


@lean_kernel
def set_root(buffers: Buffers, table: Table, budget: int) -> None:
    """Start afresh from a table. A column that is all face down has just had its card turned."""
    state, root = buffers.state[0], buffers.nodes[0]
    state.columns, state.nodes, state.mask = 0, 1, 1023
    while state.mask < min(4 * REACH * budget, len(buffers.node_slots) - 1):
        state.mask = 2 * state.mask + 1
    root.key = root.cost = root.depth = root.cards = root.empty = root.turned = root.count = 0
    root.parent = root.focus = NONE
    root.parting = False
    for rank in range(RANKS + 2):
        state.face_up[rank] = 0
    present = 0
    for place in range(COLUMNS):
        index = make_base(buffers, place, table.face_down[place])
        for height in range(table.face_down[place], table.heights[place]):
            rank, suit = divmod(as_int(table.cards[place, height]), SUITS)
            index = stack_run(state, buffers.columns, buffers.column_slots, index, suit, rank, rank)
            state.face_up[rank + 1] += 1
            present |= 1 << suit * RANKS + rank
        root.columns[place] = index
        _count_column(root, buffers.columns[index], 1)
    finished = (CARDS - root.cards - COLUMNS * state.deals) // RANKS
    for rank in range(1, RANKS + 1):
        state.unseen[rank] = max(CARDS // RANKS - finished - state.face_up[rank], 0)
    for suit in range(SUITS):
        state.missing[suit] = RANKS - count_bits(present >> suit * RANKS & (1 << RANKS) - 1)
    root.slot = root.key & state.mask
    buffers.node_slots[root.slot] = 0
    state.best, state.tidiest = NONE, 0
    state.best_score, state.best_value, state.least_cost = -np.inf, -WON, np.inf


@lean_kernel
def explore(
    buffers: Buffers, network: Floats, mode: int, start: int, budget: int, goal: int
) -> None:
    """Search from a node, and leave the best ending in the state. ROUTE seeks the key `goal`."""
    state, nodes, heap = buffers.state[0], buffers.nodes, buffers.heap
    if mode == EXPLORE:
        sum_shared(buffers, network)
    for kind in range(len(state.crowds)):
        state.crowds[kind] = 0
    heap[0] = 0
    first = weighed = start
    last = len(nodes)
    while True:
        while weighed < state.nodes:
            node = nodes[weighed]
            if mode == ROUTE:
                priority = node.cost + 0.99 * node.depth
            else:
                priority = _weigh(buffers, network, weighed)
            if mode == FILL:
                priority += UNFILLED * node.empty
            node.priority = priority
            push(heap, priority, weighed)
            weighed += 1
        limit = budget
        if mode == EXPLORE and state.best == NONE and not state.deals:
            limit *= BEFORE_RESIGNING
        elif mode == EXPLORE and (state.best == NONE or not nodes[state.best].turned):
            limit *= BEFORE_DEALING
        room = min(len(nodes) - state.nodes, len(buffers.columns) - state.columns)
        if room < 2 * MOST_CHILDREN:
            return
        if not heap[0] or state.nodes >= min(first + limit, last) or state.best_value == WON:
            return
        index = pop(heap)
        if nodes[index].parting and state.best != NONE:
            last = min(last, state.nodes + budget // 4)
        if mode == ROUTE and nodes[index].key == goal:
            state.best = index
            return
        if nodes[index].depth < LONGEST_LINE - 1 and not (mode == ROUTE and nodes[index].turned):
            _expand(buffers, index, mode)
            if nodes[index].focus != NONE:
                nodes[index].focus = NONE
                push(heap, nodes[index].priority + UNFOCUSED, index)
            elif mode == EXPLORE and not nodes[index].parting:
                nodes[index].parting = True
                push(heap, nodes[index].priority + PARTING, index)


@lean_inline
def _expand(buffers: Buffers, index: int, mode: int) -> None:
    state, columns, node = buffers.state[0], buffers.columns, buffers.nodes[index]
    open_places = 0
    hole = NONE
    for place in range(COLUMNS - 1, -1, -1):
        column = columns[node.columns[place]]
        if column.runs:
            open_places |= 1 << place
        elif not column.face_down:
            hole = place
    # Parting a run seldom helps, so it waits, unless it makes a longer one or no deal is left.
    may_part = mode != EXPLORE or not state.deals or node.parting
    sources = open_places
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        run = columns[node.columns[source]]
        targets = open_places ^ 1 << source | (0 if hole == NONE else 1 << hole)
        frees_column = run.runs == 1 and not run.face_down
        if node.focus != NONE and node.focus != source and not frees_column:
            targets &= 1 << node.focus
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            under = columns[node.columns[target]]
            if target == hole:
                lowest = run.tail if mode != EXPLORE or node.parting else run.head
                highest = run.head - (frees_column or node.parting)
            else:
                lowest = highest = under.tail - 1
                if not run.tail <= lowest <= run.head - node.parting:
                    continue
                longer = under.suit == run.suit and under.head > run.head
                if lowest < run.head and not (longer or may_part):
                    continue
            for head in range(lowest, highest + 1):
                _add_child(buffers, index, mode, source, target, head)


@lean_inline
def _add_child(
    buffers: Buffers, index: int, mode: int, source: int, target: int, head: int
) -> None:
    state, columns, slots = buffers.state[0], buffers.columns, buffers.column_slots
    node = buffers.nodes[index]
    run, under = columns[node.columns[source]], columns[node.columns[target]]
    left, suit = as_int(run.below), as_int(run.suit)
    if head < run.head:
        left = stack_run(state, columns, slots, left, suit, as_int(run.head), head + 1)
    onto = as_int(node.columns[target])
    joined = stack_run(state, columns, slots, onto, suit, head, as_int(run.tail))
    key = node.key - run.key - under.key + columns[left].key + columns[joined].key
    slot = find_slot(buffers.node_slots, buffers.nodes, state.nodes, state.mask, key)
    if slot >= 0 and (
        mode != ROUTE or buffers.nodes[buffers.node_slots[slot]].depth <= node.depth + 1
    ):
        return
    buffers.nodes[state.nodes] = node
    child = buffers.nodes[state.nodes]
    child.columns[source], child.columns[target] = left, joined
    _count_column(child, run, -1)
    _count_column(child, under, -1)
    _count_column(child, columns[left], 1)
    _count_column(child, columns[joined], 1)
    if child.cards < node.cards and mode != ROUTE:
        if state.strict and state.deals and child.cards < COLUMNS:
            return  # The stock could never be dealt.
        child.cost += FINISHED_RUN
    gain = node.cost + EMPTY_COSTS[node.empty] - child.cost - EMPTY_COSTS[child.empty]
    child.focus = source if mode == EXPLORE and gain < GAIN else NONE
    child.slot, child.parting = max(slot, ~slot), False
    child.parent, child.depth = index, node.depth + 1
    child.source, child.target, child.count = source, target, head - run.tail + 1
    buffers.node_slots[child.slot] = state.nodes
    state.nodes += 1


@lean_inline
def _count_column(node: Any, column: Any, sign: int) -> None:
    node.key += sign * column.key
    node.cost += sign * column.cost
    node.cards += sign * column.cards
    node.empty += sign * (column.cards == 0)
    node.turned += sign * (column.cards > 0 and column.runs == 0)


@lean_inline
def _weigh(buffers: Buffers, network: Floats, index: int) -> float:
    """Consider a node as the plan's ending, and give its priority."""
    state, node = buffers.state[0], buffers.nodes[index]
    cost, node.score = node.cost + EMPTY_COSTS[node.empty], -np.inf
    tidiest = buffers.nodes[state.tidiest]
    if not node.turned and cost < tidiest.cost + EMPTY_COSTS[tidiest.empty] - 0.01:
        state.tidiest = index
    if not node.cards and not state.deals:
        state.best, state.best_value, state.best_score = index, WON, np.inf
        return 0.0
    cost += MOVE_COST * node.depth
    ends = node.turned or (state.deals and not (state.strict and node.empty))
    if ends and cost <= state.least_cost + MARGIN:
        state.least_cost = min(state.least_cost, cost)
        value = value_of(buffers, network, node)
        score = TRUST * value - cost + state.noise * jitter(node.key + state.seed)
        node.score = score
        if score > state.best_score:
            state.best, state.best_value, state.best_score = index, value, score
    return _priority(buffers, node)


@lean_inline
def _priority(buffers: Buffers, node: Any) -> float:
    """The cost, less what a move or two would gain, plus a toll on much-visited kinds of node."""
    state = buffers.state[0]
    turned = runs = 0
    for place in range(COLUMNS):
        column = buffers.columns[node.columns[place]]
        runs += column.runs
        turned = 2 * turned + (column.runs == 0 and column.face_down > 0)
    _, parked, loose, _, _ = movable_runs(buffers.columns, node)
    kind = mix(turned << 16 | node.cards << 8 | node.empty) & len(state.crowds) - 1
    state.crowds[kind] += 1
    room = FIRST_EMPTY + NEXT_EMPTY * (node.empty - 1) if node.empty else 0.0
    promise = room + PARKED * parked + LOOSE * loose
    toll = STEP * node.depth + RUN * runs + CROWD * highest_bit(as_int(state.crowds[kind]))
    return float(node.cost - promise + toll)


@lean_inline
def find_ending(buffers: Buffers, network: Floats, table: Table, budget: int) -> None:
    state = buffers.state[0]
    set_root(buffers, table, budget)
    explore(buffers, network, as_int(EXPLORE), as_int(0), budget, as_int(0))
    tidiest = buffers.nodes[state.tidiest]
    if not (state.strict and state.deals and tidiest.empty):
        return
    if state.best != NONE and buffers.nodes[state.best].turned:
        return
    # The columns must be filled before a deal. Under a new key, what was seen is searched again.
    start = state.nodes
    buffers.nodes[start] = tidiest
    again = buffers.nodes[start]
    again.key += 1
    again.parting = False
    again.parent, again.count, again.slot, again.focus = state.tidiest, 0, NONE, NONE
    state.nodes += 1
    explore(buffers, network, as_int(FILL), start, max(budget, FILL_NODES), as_int(0))


@lean_kernel
def trace(buffers: Buffers, index: int, line: Line) -> int:
    """Write the moves that lead to a node, and count them."""
    length = place = buffers.nodes[index].depth
    while place:
        node = buffers.nodes[index]
        if node.count:
            place -= 1
            line[place, 0], line[place, 1], line[place, 2] = node.source, node.target, node.count
        index = node.parent
    return int(length)


@lean_inline
def _first_card_first(buffers: Buffers, line: Line, length: int) -> int:
    """Keep only the moves that the nearest new card needs: the rest can wait until it is seen."""
    nearest, fewest = NONE, length + 1
    index = buffers.state[0].best
    while index:
        node = buffers.nodes[index]
        if node.turned > buffers.nodes[node.parent].turned:
            needed = _needed(line, node.depth - 1)
            if needed <= fewest:
                nearest, fewest = node.depth - 1, needed
        index = node.parent
    if nearest == NONE:
        return length
    _needed(line, nearest)
    kept = 0
    for step in range(nearest + 1):
        if line[step, 3]:
            for part in range(3):
                line[kept, part] = line[step, part]
            kept += 1
    return kept


@lean_inline
def _needed(line: Line, last: int) -> int:
    """Mark and count a move and the earlier ones whose columns it depends on."""
    places, count = 1 << line[last, 0], 0
    for step in range(last, -1, -1):
        touched = 1 << line[step, 0] | 1 << line[step, 1]
        line[step, 3] = touched & places != 0
        if line[step, 3]:
            places |= touched
            count += 1
    return count


@lean_kernel
def write_plan(buffers: Buffers, line: Line) -> int:
    """Write the moves of the best ending up to its first new card, and count them."""
    return _first_card_first(buffers, line, trace(buffers, buffers.state[0].best, line))


@lean_kernel
def plan(buffers: Buffers, network: Floats, table: Table, budget: int, line: Line) -> int:
    """Write the moves up to the next new card, deal or win, and count them; NONE to resign."""
    find_ending(buffers, network, table, budget)
    return NONE if buffers.state[0].best == NONE else write_plan(buffers, line)
