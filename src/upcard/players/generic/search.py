"""A best-first search over the cards in view, on the generic solver's tables, and whole games.

A *view* is the solver's rules with no rank for the unknown cards, so nothing moves on or off them.
The search goes on around a card that it turns up, but stops at a draw that shows one. The network
values every table. Without one, or with nothing hidden, the solver's cost stands in.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int
from upcard.kernels.hashing import jitter, mix
from upcard.kernels.heap import Heap, pop, push
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import MOST_FEATURES, WIDTH, WON, Features, Floats, evaluate
from upcard.kernels.slots import Slots, find_slot
from upcard.players.generic.features import Scratch, count_unseen, list_features, new_scratch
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
from upcard.solvers.generic.play import DRAW, NO_MOVE, play, reserve_top, unfold
from upcard.solvers.generic.pruning import safe_move

USUAL_PRUNINGS = SOUND_PRUNINGS | UNLIKELY_MOVES
NO_NODE = -1
# All in log-odds.
COST = 0.02
"""One point of the solver's cost."""
DEADLOCKED = 12.0
MOVE_COST, EARLY_COST = 0.004, 0.02
"""A move that is made before the next card shows is a choice given up, and so costs more."""
UNSHOWN = 0.2
"""The search tries first the tables that have shown a card."""

NODE = np.dtype(
    [
        *((name, "i8") for name in ("key", "slot", "parent", "move", "depth", "outline")),
        ("ending", "i8"),  # the node on the way here that first showed a card, or won
        ("leaf", "i8"),  # of an ending: the best node that the search reached through it
        ("score", "f8"),  # of an ending: that node's, less what its moves cost
        ("value", "f8"),
    ]
)
SETTINGS = np.dtype(
    [
        *((name, "i8") for name in ("size", "prunings", "seed")),
        ("noise", "f8"),
        ("steer", "f8"),  # how far the solver's cost guides a network that is still raw
    ]
)


class Search(NamedTuple):
    """Node 0 is the root."""

    settings: NDArray[np.void]
    tables: NDArray[np.void]
    nodes: NDArray[np.void]
    slots: Slots
    heap: Heap
    moves: Moves
    scratch: Scratch
    layer: Floats
    features: Features


def new_search(size: int, most: int, pack: list[int]) -> Search:
    """It stops at `size` nodes if it has found an ending, and else at `most`."""
    return Search(
        np.array([(size, USUAL_PRUNINGS, 0, 0.0, 0.0)], SETTINGS),
        np.empty(most, TABLE),
        np.empty(most, NODE),
        np.zeros(2 << most.bit_length(), np.int32),
        np.empty(most + 1, np.int64),
        np.empty(BUFFER, np.int64),
        new_scratch(pack),
        np.zeros(WIDTH, np.float32),
        np.zeros(MOST_FEATURES, np.int16),
    )


@lean_kernel
def explore(search: Search, view: Record, network: Floats, costs: Record) -> tuple[int, int]:
    """The count of nodes, and the best ending. A root that shows a card is the only one."""
    settings, tables, nodes, heap = search.settings[0], search.tables, search.nodes, search.heap
    unknown = count_unseen(search.scratch, view)
    unfold(view, tables[0])
    root = nodes[0]
    root.slot, root.key, root.depth, root.score = -1, _key(view, tables[0]), 0, -np.inf
    root.ending = 0 if shown_card(view, tables[0]) else NO_NODE
    count, weighed, best, heap[0] = 1, 0, NO_NODE, 0
    while True:
        for index in range(weighed, count):
            node, table = nodes[index], tables[index]
            if not table.left:
                node.ending = node.leaf = index
                node.value = node.score = WON
                return count, index
            node.value = _value(search, view, network, costs, index, unknown)
            score = node.value - MOVE_COST * node.depth
            if settings.steer:
                score -= settings.steer * COST * assess(view, table, costs)[0]
            if node.ending != NO_NODE:
                ending = nodes[node.ending]
                score += settings.noise * jitter(ending.key + settings.seed)
                score -= EARLY_COST * ending.depth
                if score > ending.score:
                    ending.score, ending.leaf = score, index
                if best == NO_NODE or score > nodes[best].score:
                    best = node.ending
            if not (index and node.move == DRAW and _drew_unknown(view, tables[node.parent])):
                push(heap, UNSHOWN * (node.ending == NO_NODE) - score, index)
        weighed = count
        if not heap[0] or count >= (len(nodes) if best == NO_NODE else settings.size):
            return count, best
        parent = pop(heap)
        search.moves[0] = safe_move(view, tables[parent], settings.prunings)
        forced = search.moves[0] != NO_MOVE
        for at in range(
            1 if forced else list_moves(view, tables[parent], search.moves, settings.prunings)
        ):
            count += count < len(nodes) and _add(search, view, count, parent, search.moves[at])


@lean_inline
def _value(
    search: Search, view: Record, network: Floats, costs: Record, index: int, unknown: int
) -> float:
    table, node = search.tables[index], search.nodes[index]
    if unknown and len(network):
        list_features(search.scratch, view, table, unknown, search.features)
        value = evaluate(search.layer, network, search.features)
    else:
        work, node.outline, _ = assess(view, table, costs)
        value = -COST * (work + costs.move * node.depth / 4)
    return float(value - DEADLOCKED * (view.one_parent and is_deadlocked(view, table)))


@lean_inline
def _add(search: Search, view: Record, count: int, parent: int, move: int) -> bool:
    """Write a child after the last node, and say whether it is worth keeping."""
    nodes = search.nodes
    search.tables[count] = search.tables[parent]
    play(view, search.tables[count], move)
    node, above = nodes[count], nodes[parent]
    node.key, node.ending = _key(view, search.tables[count]), above.ending
    node.parent, node.move, node.depth, node.score = parent, move, above.depth + 1, -np.inf
    if node.key == nodes[0].key:
        return False
    slot = find_slot(search.slots, nodes, count, len(search.slots) - 1, node.key)
    if slot >= 0:
        # The same table counts again if this way to it shows a card sooner.
        known = nodes[search.slots[slot]].ending
        if NO_NODE in (known, node.ending) or nodes[known].depth <= nodes[node.ending].depth:
            return False
    if node.ending == NO_NODE and shown_card(view, search.tables[count]):
        node.ending = count
    node.slot = max(slot, ~slot)
    search.slots[node.slot] = count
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
    search: Search,
    truth: Record,
    view: Record,
    network: Floats,
    costs: Record,
    endings: Features,
    values: Floats,
) -> tuple[float, int]:
    """Play the root to the end, learning each card as it shows.

    Returns the share of the cards that have gone, and how many plans' endings were kept.
    """
    tables, nodes, kept = search.tables, search.nodes, 0
    unfold(truth, tables[0])
    for place in range(view.talon_size if view.folds_draws else 0):
        _learn(truth, view, as_int(view.talon[place]))  # A look through the stock is free.
    while tables[0].left:
        card = shown_card(view, tables[0])
        if card:
            _learn(truth, view, as_int(card))
            continue
        _, best = explore(search, view, network, costs)
        if best == NO_NODE:
            break
        leaf = nodes[best].leaf
        if kept < len(values) and tables[leaf].left:
            unknown = count_unseen(search.scratch, view)
            list_features(search.scratch, view, tables[leaf], unknown, endings[kept])
            values[kept] = nodes[leaf].value
            kept += 1
        tables[0] = tables[nodes[best].parent]
        play(truth, tables[0], nodes[best].move)
    return float(1 - tables[0].left / (view.end - FIRST_CARD)), kept


@lean_kernel
def _learn(truth: Record, view: Record, card: int) -> None:
    view.rank[card], view.suit[card] = truth.rank[card], truth.suit[card]
    view.bit[card], view.height[card] = truth.bit[card], truth.height[card]
    view.parents[card], view.run_parents[card] = truth.parents[card], truth.run_parents[card]
    view.lower[card], view.lower_in_suit[card] = truth.lower[card], truth.lower_in_suit[card]
    for child in range(FIRST_CARD, view.end):
        if view.rank[child] and view.rank[truth.parent[child]]:
            view.parent[child] = truth.parent[child]
