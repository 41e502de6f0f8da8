"""A best-first search over the cards in view, on the generic solver's tables, and blind play-outs.

A *view* is the solver's rules with no rank for the unknown cards, so nothing moves on or off them.
The search goes on around a card that it turns up, but stops at a draw that shows one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int
from upcard.kernels.hashing import jitter, mix
from upcard.kernels.heap import Heap, pop, push
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.slots import Slots, find_slot
from upcard.solvers.generic.cost import assess
from upcard.solvers.generic.deadlocks import is_deadlocked
from upcard.solvers.generic.encoding import CELL, FIRST_CARD, HOME, NEXT, NONE, TABLE, Record
from upcard.solvers.generic.moves import (
    BUFFER,
    SOUND_PRUNINGS,
    UNLIKELY_MOVES,
    Moves,
    filled_places,
    list_moves,
)
from upcard.solvers.generic.play import DRAW, EXTRA, NO_MOVE, play, reserve_top, unfold
from upcard.solvers.generic.pruning import safe_move

USUAL_PRUNINGS = SOUND_PRUNINGS | UNLIKELY_MOVES
WON, DEADLOCKED = -1e6, 1e4
"""Costs below and above all others."""

NODE = np.dtype(
    [
        *((name, "i8") for name in ("key", "slot", "parent", "move", "moves", "outline")),
        ("ending", "i8"),  # The node on the way here that first showed a card, or won; or 0.
        ("value", "f8"),  # Of an ending: the least cost that the search reached through it.
    ]
)


class Search(NamedTuple):
    """Node 0 is the root."""

    tables: NDArray[np.void]
    nodes: NDArray[np.void]
    slots: Slots
    heap: Heap
    moves: Moves


def new_search(size: int) -> Search:
    return Search(
        np.empty(size, TABLE),
        np.empty(size, NODE),
        np.zeros(2 << size.bit_length(), np.int32),
        np.empty(size + 1, np.int64),
        np.empty(BUFFER, np.int64),
    )


@lean_kernel
def explore(
    search: Search, view: Record, weights: Record, size: int, prunings: int, noise: float, seed: int
) -> tuple[int, int]:
    """The count of nodes and the best ending. With none after `size` nodes, it uses them all."""
    tables, nodes, heap = search.tables, search.nodes, search.heap
    unfold(view, tables[0])
    nodes[0].slot, nodes[0].key = -1, _key(view, tables[0])
    nodes[0].moves = nodes[0].ending = heap[0] = best = 0
    count, least = 1, np.inf
    push(heap, 0.0, 0)
    while heap[0] and count < (size if best else len(nodes)):
        parent = pop(heap)
        search.moves[0] = safe_move(view, tables[parent], prunings)
        forced = search.moves[0] != NO_MOVE
        for index in range(
            1 if forced else list_moves(view, tables[parent], search.moves, prunings)
        ):
            if count == len(nodes) or not _add(search, view, count, parent, search.moves[index]):
                continue
            node, table = nodes[count], tables[count]
            work, node.outline, _ = assess(view, table, weights)
            cost = work + weights.move * node.moves / 4 + noise * jitter(node.key + seed)
            if not table.left:
                node.ending, node.value = count, WON
                return count + 1, count
            if view.one_parent and is_deadlocked(view, table):
                cost += DEADLOCKED
            if not node.ending and shown_card(view, table):
                node.ending, node.value = count, np.inf
            if node.ending:
                nodes[node.ending].value = min(nodes[node.ending].value, cost)
                if cost < least:
                    best, least = node.ending, cost
            if not (node.move == DRAW and node.ending and _drew_unknown(view, tables[parent])):
                push(heap, cost, count)
            count += 1
    return count, best


@lean_inline
def _add(search: Search, view: Record, count: int, parent: int, move: int) -> bool:
    """Write a child after the last node, and say whether it is new."""
    search.tables[count] = search.tables[parent]
    play(view, search.tables[count], move)
    node, above = search.nodes[count], search.nodes[parent]
    node.key = _key(view, search.tables[count])
    slot = find_slot(search.slots, search.nodes, count, len(search.slots) - 1, node.key)
    if slot >= 0 or node.key == search.nodes[0].key:
        return False
    node.slot, search.slots[~slot] = ~slot, count
    node.parent, node.move, node.ending = parent, move, above.ending
    node.moves = above.moves + 1 + (move >> EXTRA if not view.folds_draws else 0)
    return True


@lean_inline
def _key(view: Record, table: Record) -> int:
    key = 0
    for word in range(view.words):
        key = mix(key ^ (as_int(table.words[word])))
    return key


@lean_inline
def _drew_unknown(view: Record, before: Record) -> bool:
    card = view.talon[before.under[NEXT]]
    return bool(card and not view.rank[card])


@lean_kernel
def shown_card(view: Record, table: Record) -> int:
    """An unknown card that has been turned up, or `NONE`."""
    for card in range(FIRST_CARD, view.end):
        if not view.rank[card] and (table.under[card] < CELL or table.under[card] == HOME):
            return card
    for place in range(min(table.under[NEXT] + view.top_in_play, view.talon_size)):
        if not view.rank[view.talon[place]]:
            return int(view.talon[place])
    filled = filled_places(view, table)
    for place in range(view.places):
        if filled >> place & 1 and not (
            view.rank[view.place[place]] or filled & view.covers[place]
        ):
            return int(view.place[place])
    top = reserve_top(view, table)
    return NONE if view.rank[top] else top


@lean_kernel
def play_out(
    search: Search, truth: Record, view: Record, weights: Record, size: int, noise: float, seed: int
) -> float:
    """Play the root to the end, learning each card as it shows. Returns the share of cards gone."""
    tables = search.tables
    unfold(truth, tables[0])
    for place in range(view.talon_size if view.folds_draws else 0):
        _learn(truth, view, as_int(view.talon[place]))  # A look through the stock is free.
    while tables[0].left:
        card = shown_card(view, tables[0])
        if card:
            _learn(truth, view, as_int(card))
            continue
        _, best = explore(search, view, weights, size, as_int(USUAL_PRUNINGS), noise, seed)
        if not best:
            break
        tables[0] = tables[search.nodes[best].parent]
        play(truth, tables[0], search.nodes[best].move)
    return float(1 - tables[0].left / (view.end - FIRST_CARD))


@lean_kernel
def _learn(truth: Record, view: Record, card: int) -> None:
    view.rank[card], view.suit[card] = truth.rank[card], truth.suit[card]
    view.bit[card], view.height[card] = truth.bit[card], truth.height[card]
    view.parents[card], view.run_parents[card] = truth.parents[card], truth.run_parents[card]
    view.lower[card], view.lower_in_suit[card] = truth.lower[card], truth.lower_in_suit[card]
    for child in range(FIRST_CARD, view.end):
        if view.rank[child] and view.rank[truth.parent[child]]:
            view.parent[child] = truth.parent[child]
