"""Best-first search over the cards in view and a known talon.

A plan ends where it has turned up a card, or in a win. The search goes on past such a card, leaving
its column alone, so a plan counts all that is sure to follow. The network values every position.
"""

from typing import Any

import numpy as np

from upcard.kernels.bits import count_bits, highest_bit, lowest_bit
from upcard.kernels.hashing import jitter, mix
from upcard.kernels.heap import pop, push
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import WON, Floats, evaluate
from upcard.kernels.slots import find_slot
from upcard.players.klondike.features import list_features
from upcard.players.klondike.state import (
    COLUMNS,
    HOME,
    KINGS,
    NONE,
    PACK,
    SUITS,
    TALON,
    Buffers,
    children,
    next_home,
    reachable,
    safe_at_home,
)

MOVE_COST = 0.002
"""In log-odds: enough to prefer the shorter of two equal plans."""
TALON_COST = 0.05
"""A talon card played too soon is a choice given up, so the search tries that last."""
UNTURNED = 0.3
MOST_CHILDREN = 64


@lean_kernel
def search(buffers: Buffers, network: Floats, budget: int) -> float:
    """Leave the node to go to in the state, and give its value. With none, ignore the budget."""
    state, nodes, heap = buffers.state[0], buffers.nodes, buffers.heap
    root = nodes[0]
    root.depth, root.parent, root.pending, root.first, root.slot = 0, NONE, NONE, NONE, NONE
    root.score = -np.inf
    for place in range(COLUMNS):
        if root.face_down[place] and not root.face_up[place]:
            root.first = 0
    state.nodes, state.best, heap[0] = 1, NONE, 0
    weighed = 0
    while True:
        while weighed < state.nodes:
            if nodes[weighed].home == PACK:
                state.best = weighed
                return WON
            push(heap, _weigh(buffers, network, weighed), weighed)
            weighed += 1
        spent = state.best != NONE and state.nodes >= budget
        if spent or not heap[0] or state.nodes + MOST_CHILDREN > len(nodes):
            return -WON if state.best == NONE else float(nodes[state.best].value)
        _expand(buffers, pop(heap))


@lean_inline
def _weigh(buffers: Buffers, network: Floats, index: int) -> float:
    """Consider a node as the plan's ending, and give its priority."""
    state, node = buffers.state[0], buffers.nodes[index]
    face_down = 0
    for place in range(COLUMNS):
        face_down += node.face_down[place]
    if not face_down:
        return 2.0 * count_bits(node.talon) - count_bits(node.home)
    list_features(state, node, buffers.features)
    value = evaluate(buffers.layer, network, buffers.features)
    score = value - MOVE_COST * node.depth
    if node.first == NONE:
        return float(UNTURNED - score)
    first = buffers.nodes[node.first]
    score += state.noise * jitter(first.key + state.seed) - TALON_COST * first.depth
    if score > first.score:
        first.score, first.value, first.ending = score, value, index
        if state.best == NONE or score > buffers.nodes[state.best].score:
            state.best = node.first
    return float(-score)


@lean_inline
def _expand(buffers: Buffers, index: int) -> None:
    state, node = buffers.state[0], buffers.nodes[index]
    homeward, safe = next_home(node.home), safe_at_home(node.home)
    slots = reachable(node, state.draw)
    # What could go on a column: talon cards, and whole or part runs. A run is parted only to send
    # the card under it home, since a card's two parents are otherwise alike.
    movable = tops = talon = 0
    for place in range(COLUMNS):
        cards = node.face_up[place]
        tops |= cards & -cards
        if cards:
            movable |= cards & children(cards & homeward)
            movable |= 1 << highest_bit(cards) & (PACK if node.face_down[place] else ~KINGS)
    while slots:
        talon |= 1 << state.cards[lowest_bit(slots)]
        slots &= slots - 1
    movable |= talon | node.home & ~(node.home >> SUITS) & ~_settled(node.home)
    # With three drawn at a time, even a safe card may be of more use in the talon.
    forced = safe & (tops | (talon if state.draw == 1 else 0))
    hole_tried = False
    for target in range(HOME, -1, -1):
        if node.pending != NONE and target != node.pending:
            continue
        if target == HOME:
            cards = forced & -forced if forced else homeward & (tops | talon)
        elif node.face_up[target]:
            cards = movable & children(node.face_up[target] & -node.face_up[target])
        else:
            cards = 0 if hole_tried or node.face_down[target] else movable & KINGS
            hole_tried |= not node.face_down[target]
        while cards:
            _add_child(buffers, index, lowest_bit(cards), target)
            cards &= cards - 1
        if forced and target == HOME:
            return


@lean_inline
def _settled(home: int) -> int:
    """The cards at home that nothing could lie on if they came back."""
    return home & ~(children(~home & PACK & ~15) << 2 * SUITS)


@lean_kernel
def play(state: Any, node: Any, card: int, target: int) -> None:
    node.card, node.target, node.pending = card, target, NONE
    cards, source = 1 << card, HOME if node.home >> card & 1 else TALON
    for place in range(COLUMNS):
        if node.face_up[place] >> card & 1:
            source, cards = place, node.face_up[place] & (2 << card) - 1
    node.source = source
    if source == HOME:
        node.home ^= cards
    elif source == TALON:
        slot = 0
        while state.cards[slot] != card:
            slot += 1
        node.talon ^= 1 << slot
        node.drawn = slot
    else:
        node.face_up[source] ^= cards
    if target == HOME:
        node.home |= cards
        return
    node.face_up[target] |= cards
    # A card that could as well come later is played only for something to go on it.
    if source == HOME or (source == TALON and state.draw == 1):
        node.pending = target


@lean_inline
def _add_child(buffers: Buffers, index: int, card: int, target: int) -> None:
    state, nodes = buffers.state[0], buffers.nodes
    nodes[state.nodes] = nodes[index]
    child = nodes[state.nodes]
    play(state, child, card, target)
    child.parent, child.depth, child.score = index, child.depth + 1, -np.inf
    source = child.source
    turned = source < COLUMNS and child.face_down[source] and not child.face_up[source]
    if turned and child.first == NONE:
        child.first = state.nodes
    waste = count_bits(child.talon & (1 << child.drawn) - 1)
    key = mix(child.talon << 12 | (waste if waste % state.draw else 0) << 4 | child.pending + 1)
    for place in range(COLUMNS):
        key += mix(child.face_up[place] | (place + 1 if child.face_down[place] else 0) << 56)
    slot = find_slot(buffers.slots, nodes, state.nodes, len(buffers.slots) - 1, key)
    if slot >= 0:
        # The same ending counts again if this way to it shows a card sooner.
        known = nodes[buffers.slots[slot]]
        if known.first == NONE or nodes[known.first].depth <= nodes[child.first].depth:
            return
    child.key, child.slot = key, max(slot, ~slot)
    buffers.slots[child.slot] = state.nodes
    state.nodes += 1
