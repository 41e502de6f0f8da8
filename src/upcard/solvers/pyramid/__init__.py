"""Pyramid, solved exactly. `search` holds the method, and `tables` what it looks up."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from upcard.rules import Position, find_game
from upcard.rules.cards import KING
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, format_move
from upcard.solvers.pyramid import search as astar
from upcard.solvers.pyramid.search import Search
from upcard.solvers.pyramid.tables import MASKS, PLACES, Deal, fill, tally
from upcard.solvers.shapes import ranks_of, shape_of
from upcard.solvers.solution import UNKNOWN, UNWINNABLE, Budget, Solution, Verdict

SLICE = 100_000
REHASH_SLICE = 1 << 20
FIRST_ROOM = 1 << 14
GROWTH = 2
MOST_NODES = 1 << 24

_SHAPE_NUMBERS = {mask: shape for shape, mask in enumerate(MASKS.tolist())}


def warm_up() -> None:
    solve(find_game("pyramid").deal(1), Budget())
    crowded = _new_search()
    crowded.progress["seen"] = FIRST_ROOM
    _with_room(crowded, Budget())


def solve(position: Position, budget: Budget) -> Solution:
    """A shortest line whatever the polish: a greedy search is hardly faster."""
    deal = tables_of(position)
    search, most = _new_search(), budget.share_of(MOST_NODES)
    astar.start(search, deal, state_of(position), pairs_of(position))
    while (node := astar.advance(search, deal, SLICE)) == astar.PAUSED:
        if search.progress[0]["nodes"] + astar.MOST_CHILDREN > most:
            return UNKNOWN
        search = _with_room(search, budget)
        if budget.expired:  # The table may be only partly copied.
            return UNKNOWN
    if node == astar.EXHAUSTED:
        return UNWINNABLE
    return Solution(Verdict.WINNABLE, _line(search, node), shortest=True)


def _new_search() -> Search:
    return Search(
        np.empty(FIRST_ROOM, astar.NODE),
        np.zeros(astar.PRIORITIES, np.int32),
        np.zeros(FIRST_ROOM, np.int64),
        np.zeros(1, astar.PROGRESS),
    )


def tables_of(position: Position) -> Deal:
    slots = [card.rank for card in position.waste + position.stock]
    deal = Deal(
        np.array(ranks_of(position), np.int64),
        np.array(slots + [0] * (astar.SLOTS + 1 - len(slots)), np.int64),
        np.zeros(KING + 1, np.int64),
        *np.zeros((3, len(MASKS)), np.int64),
    )
    fill(deal)
    return deal


def state_of(position: Position) -> int:
    slots = (1 << len(position.waste) + len(position.stock)) - 1
    top = len(position.waste) if position.stock else astar.SLOTS
    shape = _SHAPE_NUMBERS[shape_of(position)]
    return (
        slots
        | top << astar.TOP
        | shape << astar.SHAPE
        | (position.redeals_left or 0) << astar.REDEALS
    )


def pairs_of(position: Position) -> int:
    left = [card for pile in position.tableau for card in pile]
    cards = (*left, *position.waste, *position.stock)
    return sum(tally(card.rank) for card in cards) // 2


def _with_room(search: Search, budget: Budget) -> Search:
    if astar.is_short_of_nodes(search):
        nodes = np.empty(GROWTH * len(search.nodes), astar.NODE)
        nodes.view(np.uint8)[: search.nodes.nbytes] = search.nodes.view(np.uint8)
        search = search._replace(nodes=nodes)
    if astar.is_short_of_table(search):
        seen = np.zeros(GROWTH * len(search.seen), np.int64)
        for first in range(0, len(search.seen), REHASH_SLICE):
            if first and budget.expired:
                break
            astar.rehash(search.seen[first : first + REHASH_SLICE], seen)
        search = search._replace(seen=seen)
    return search


def _line(search: Search, node: int) -> tuple[str, ...]:
    states = []
    while node:
        states.append(int(search.nodes[node]["state"]))
        node = search.nodes[node]["parent"]
    return tuple(move for step in pairwise(reversed(states)) for move in _moves_between(*step))


def _moves_between(before: int, after: int) -> Iterator[str]:
    if after >> astar.DREW & 1:
        yield from [DRAW] * ((after >> astar.MOVES) - (before >> astar.MOVES))
        return
    old, new = (int(MASKS[(state & astar.LAYOUT_MASK) >> astar.SHAPE]) for state in (before, after))
    piles = [str(place + 1) for place in range(PLACES) if (old ^ new) >> place & 1]
    slots = (before ^ after) & astar.SLOT_MASK
    top = 1 << (before >> astar.TOP & 31)
    piles += [STOCK] * bool(slots & top) + [WASTE] * bool(slots & ~top)
    yield format_move(piles[0], piles[1] if len(piles) == 2 else HOME)
