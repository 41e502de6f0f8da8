"""A short-sighted player of the games with free cells, for grading.

It searches a few moves ahead, goes to the best one, and never comes back. It gives up when it
sees nothing better than where it stands. A card is four times its rank, from 0, plus its suit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.hashing import jitter, mix
from upcard.kernels.heap import Heap, pop, push
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.slots import Slots, find_slot

KNOWN = """
    Rules.pack=Pack Rules.draw=None column.accepts=Build Build.link=* Build.gap=king
    Build.supermoves=True column.lifts=LinkedRun LinkedRun.link=* column.hides=buried
    cell.accepts=OneCard cell.lifts=TopCard cell.holds=one
    home.accepts=NextInSuit home.lifts=* home.holds=suit home.must_clear=False
"""
PILES, TALLEST, CARDS, SUITS, KING = 16, 20, 52, 4, 12
HOME = -1
NODES, MOST_CHILDREN = 450, 200
BLOCKING, UNLINKED, OVER_NEXT, IN_CELL, EMPTY, NOISE = 1.0, 1.0, 0.5, 1.5, -2.0, 1.0
"""What a position costs, in cards that are not yet home."""

NODE = np.dtype(
    [
        ("key", "i8"),
        ("slot", "i8"),
        ("cards", "i1", (PILES, TALLEST)),  # the columns, then the cells
        ("heights", "i1", PILES),
        ("home", "i1", SUITS),
    ],
    align=True,
)
RULES = np.dtype(
    [("columns", "i8"), ("piles", "i8"), ("kings_only", "i8"), ("goes_on", "u1", (CARDS, CARDS))]
)


@lean_kernel
def play(rules: Any, nodes: NDArray[Any], slots: Slots, heap: Heap, seed: int) -> bool:
    """Whether the game from node 0 is won."""
    while True:
        best = weighed = heap[0] = 0
        count, least, nodes[0].slot = 1, np.inf, -1
        while True:
            while weighed < count:
                node = nodes[weighed]
                if node.home[0] + node.home[1] + node.home[2] + node.home[3] == CARDS:
                    return True
                cost = _cost(rules, node) + NOISE * jitter(node.key + seed)
                if cost < least:
                    best, least = weighed, cost
                push(heap, cost, weighed)
                weighed += 1
            if count >= NODES or not heap[0]:
                break
            count = _expand(rules, nodes, slots, count, nodes[pop(heap)])
        if not best:
            return False
        nodes[0] = nodes[best]


@lean_inline
def _cost(rules: Any, node: Any) -> float:
    cost = 0.0
    for pile in range(rules.piles):
        height, lowest = node.heights[pile], KING
        cost += height + (IN_CELL * height if pile >= rules.columns else EMPTY * (height == 0))
        for at in range(height):
            card = node.cards[pile, at]
            rank = card // SUITS
            cost += BLOCKING * (rank > lowest)
            cost += UNLINKED * (at > 0 and not rules.goes_on[card, node.cards[pile, at - 1]])
            cost += OVER_NEXT * (height - 1 - at) * (rank == node.home[card % SUITS])
            lowest = min(lowest, rank)
    return cost


@lean_inline
def _expand(rules: Any, nodes: NDArray[Any], slots: Slots, count: int, node: Any) -> int:
    cells = holes = 0
    for pile in range(rules.piles):
        cells += pile >= rules.columns and not node.heights[pile]
        holes += pile < rules.columns and not node.heights[pile] and not rules.kings_only
    for source in range(rules.piles):
        height = node.heights[source]
        for size in range(1, height + 1):
            card = node.cards[source, height - size]
            if size > 1 and not rules.goes_on[node.cards[source, height - size + 1], card]:
                break
            for target in range(HOME, rules.piles):
                fits = target != source and _fits(rules, node, card, size, target, cells, holes)
                if fits and count < len(nodes):
                    count += _add_child(rules, nodes, slots, count, node, source, size, target)
    return count


@lean_inline
def _fits(rules: Any, node: Any, card: int, size: int, target: int, cells: int, holes: int) -> bool:
    if target == HOME:
        return bool(size == 1 and card // SUITS == node.home[card % SUITS])
    height = node.heights[target]
    if target >= rules.columns:
        return bool(size == 1 and not height)
    if height:
        parent = node.cards[target, height - 1]
        return bool(rules.goes_on[card, parent] and size <= cells + 1 << holes)
    allowed = card // SUITS == KING or not rules.kings_only
    return bool(allowed and size <= cells + 1 << max(holes - 1, 0))


@lean_inline
def _add_child(
    rules: Any,
    nodes: NDArray[Any],
    slots: Slots,
    count: int,
    node: Any,
    source: int,
    size: int,
    target: int,
) -> bool:
    nodes[count] = node
    child = nodes[count]
    child.heights[source] -= size
    for at in range(child.heights[source], node.heights[source]):
        card = node.cards[source, at]
        if target == HOME:
            child.home[card % SUITS] += 1
        else:
            child.cards[target, child.heights[target]] = card
            child.heights[target] += 1
    child.key = 0
    for pile in range(rules.piles):
        key = CARDS * (pile >= rules.columns)
        for at in range(child.heights[pile]):
            key = key * 131 + child.cards[pile, at] + 1
        child.key += mix(key)
    slot = find_slot(slots, nodes, count, len(slots) - 1, child.key)
    if slot >= 0 or child.key == nodes[0].key:
        return False
    child.slot, slots[~slot] = ~slot, count
    return True
