"""How many extra moves a win still needs: a bound that is certain, and a guess that is closer."""

from typing import NamedTuple

import numpy as np

from upcard.solvers.bits import count_bits, lowest_bit
from upcard.solvers.jit import kernel
from upcard.solvers.klondike.masks import *
from upcard.solvers.klondike.nodes import Node, draws_for, uncovered
from upcard.solvers.klondike.state import *

MOVE = 32
NAMES = "dealt blocker depth rank lower stock srank splace loose stranded waste ahead wblock winv mobile spare skew wlow sfit stuck".split()
DEALT,BLOCKER,DEPTH,RANKW,LOWER,STOCK,SRANK,SPLACE,LOOSE,STRANDED,WASTE,AHEAD,WBLOCK,WINV,MOBILE,SPARE,SKEW,WLOW,SFIT,STUCK=range(20)
WEIGHTS = {1: np.array([16,24,4,0,4,24,0,0,4,16,8,32,16,4,4,0,0,0,0,0]), 3: np.array([16,24,4,0,4,32,0,0,4,16,4,11,4,0,4,0,0,0,0,0])}


@kernel
def blockers(layout: Words) -> int:
    cards = 0
    for card in range(52):
        cards |= upwards(layout[BENEATH, card]) & 1 << card
    return cards


@kernel
def bound(node: Node, blocking: int, draw: int) -> int:
    state = node.state
    ahead = count_bits(state.stock) - node.waste
    return node.extra + count_bits(blocking & ~(state.home | state.loose)) + draws_for(ahead, draw)


@kernel
def burdens(layout, state, w):
    out = np.zeros(52, np.int64)
    for card in range(52):
        under = layout[BENEATH, card]
        if state.stock >> card & 1:
            out[card] = w[STOCK] + w[SRANK] * (6 - card // 4) // 4 + w[SPLACE] * (12 - waste_under(layout, state, card)) // 8
        else:
            out[card] = w[DEALT] + w[BLOCKER] * (upwards(under) >> card & 1) + w[DEPTH] * count_bits(under) + w[RANKW] * (6 - card // 4) // 4 + w[LOWER] * count_bits(under & (1 << (card & ~3)) - 1)
    return out


@kernel
def waste_costs(layout, state, w, out):
    places = stock_places(state)
    size = cost = above = 0
    last = 52
    out[0] = 0
    while places:
        card = layout[STOCK_ORDER, lowest_bit(places)]
        places &= places - 1
        cost += w[WASTE] + w[WBLOCK] * (above >> card & 1) + w[WINV] * (card >> 2 > last >> 2) + w[WLOW] * (6 - card // 4) // 4
        above |= layout[STOCK_ORDER + 1, card]
        last = card
        size += 1
        out[size] = cost


@kernel
def guess(node, w):
    state = node.state
    free = uncovered(node)
    fits = either(free) >> RANK
    nxt = ready(state.home)
    spare = spare_columns(state.bases, state.loose)
    if spare:
        fits |= KINGS
    return (
        w[LOOSE] * count_bits(state.loose)
        + w[STRANDED] * count_bits(node.stranded)
        + w[AHEAD] * (count_bits(state.stock) - node.waste)
        - w[MOBILE] * count_bits(state.bases & (fits | nxt & free))
        - w[SPARE] * spare
        - w[SKEW] * (lowest_bit(~state.home) >> 2)
        - w[SFIT] * count_bits(state.stock & (fits | nxt))
        + w[STUCK] * count_bits(state.bases & ~free)
    )
