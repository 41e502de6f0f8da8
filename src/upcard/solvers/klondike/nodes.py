"""A state with all that the length of a line depends on, and moves with their true cost.

Every card goes home once in any win, so only the other moves count, as *extra*: draws and moves
onto a column. A card taken back from home counts twice.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules import Position
from upcard.solvers.klondike.state import (
    BENEATH,
    CROSSED,
    HOMEWARD,
    STRAIGHT,
    Start,
    State,
    Words,
    load,
    moved,
    store,
    waste_under,
)
from upcard.solvers.masks import KINGS, RANK, bit_of, either, mask_of, twins, upwards


class Node(NamedTuple):
    state: State
    crossed: int
    """The loose cards that lie on the twin of the card four bits up, not on that card."""
    stranded: int
    """The loose cards above a lower card of their suit, on a base that need not move."""
    waste: int
    extra: int


NODE_WORDS = 9


class Win(NamedTuple):
    moves: Words
    extra: int


def root_of(position: Position, start: Start) -> Node:
    crossed = mask_of(
        card
        for column, face_down in zip(position.tableau, position.face_down, strict=True)
        for parent, card in pairwise(column[face_down:])
        if bit_of(card) + RANK != bit_of(parent)
    )
    return Node(start.state, crossed, 0, start.waste, 0)


@lean_inline
def load_node(row: Words) -> Node:
    return Node(load(row), row[5], row[6], row[7], row[8])


@lean_inline
def store_node(row: Words, node: Node) -> None:
    store(row, node.state)
    row[5], row[6], row[7], row[8] = node.crossed, node.stranded, node.waste, node.extra


@lean_inline
def _parents(node: Node, cards: int) -> int:
    """The cards that these loose cards lie on."""
    return (cards & ~node.crossed | twins(cards & node.crossed)) << RANK


@lean_inline
def _children(node: Node, cards: int) -> int:
    below = cards >> RANK
    return node.state.loose & (below & ~node.crossed | twins(below) & node.crossed)


@lean_inline
def uncovered(node: Node) -> int:
    return (node.state.bases | node.state.loose) & ~_parents(node, node.state.loose)


@lean_inline
def draws_to(place: int, waste: int, size: int, draw: int) -> int:
    """The draws and redeals that leave `place` cards in the waste."""
    if place >= waste and (place == size or draw == 1 or (place - waste) % 3 == 0):
        return draws_for(place - waste, draw)
    return draws_for(size - waste, draw) + 1 + draws_for(place, draw)


@lean_inline
def draws_for(cards: int, draw: int) -> int:
    return cards if draw == 1 else (cards + 2) // 3


@lean_inline
def played(layout: Words, node: Node, move: int, draw: int) -> Node:
    state, crossed, stranded, waste, extra = node
    card, way = move >> 2, move & 3
    mask = 1 << card
    if mask & state.stock:
        waste = waste_under(layout, state, card)
        extra += draws_to(waste + 1, node.waste, count_bits(state.stock), draw)
    child = moved(layout, state, card, way == HOMEWARD)
    if way == HOMEWARD:
        return Node(child, crossed & ~mask, stranded & ~mask, waste, extra)

    run = last = mask
    while last and mask & (state.bases | state.loose):
        last = _children(node, last)
        run |= last
    root = (twins(mask) if way == CROSSED else mask) << RANK
    while root & state.loose:
        root = _parents(node, root)
    stranded &= ~run
    if root & state.bases:
        above = upwards(layout[BENEATH, lowest_bit(root)])
        stranded |= 0 if root & above else run & above
    crossed = crossed | mask if way == CROSSED else crossed & ~mask
    return Node(child, crossed, stranded, waste, extra + (2 if mask & state.home else 1))


@lean_inline
def _onto_column(node: Node, card: int) -> int:
    straight = 1 << card & (KINGS | uncovered(node) >> RANK)
    return 4 * card + (STRAIGHT if straight else CROSSED)


@lean_inline
def covering(node: Node, cards: int) -> int:
    """The cards that lie on these and could cross to their twins."""
    return _children(node, cards & either(uncovered(node)))


def pin_down(start: Start, root: Node, steps: list[int]) -> Win:
    """Give each step of the complete search its parent, and add the crossings that it implies."""
    moves = np.empty(2 * len(steps), np.int64)
    count, extra = _pin_down(start.layout, root, np.array(steps), start.draw, moves)
    return Win(moves[:count], extra)


@lean_kernel
def _pin_down(layout: Words, node: Node, steps: Words, draw: int, moves: Words) -> tuple[int, int]:
    count = 0
    for step in steps:
        card, homeward = step >> 2, step & 3 == HOMEWARD
        child = _children(node, 1 << card) if homeward else 0
        if child:
            moves[count] = _onto_column(node, lowest_bit(child))
            node = played(layout, node, moves[count], draw)
            count += 1
        moves[count] = step if homeward else _onto_column(node, card)
        node = played(layout, node, moves[count], draw)
        count += 1
    return count, node.extra
