"""Tables that are lost for a reason that needs no search.

*A circle*, in games where each card has one parent and must end on it. A card that is not there yet
waits for whatever lies on its parent and, if the parent lies above it in its own column, for one of
the cards between. Kings are taken to be free. Cards that wait on each other in a circle never move.

*A pinned suit*, where cards move singly and each has one parent. A card on its parent can only go
home, so the cards beneath wait for that. If the suits cannot go home in that order, nothing helps.

*Too few neighbours*, where cards are played onto the waste. Each needs a card one rank away to be
played just before it, and no card can serve twice.

*No walk*, there, once the stock is gone. The cards are then one walk round the ring of ranks, with
a step into each and out of each but the last. The ring is odd, so the last rank settles how often
each pair of neighbours is stepped between. No count may be negative, and the steps must join up.
"""

from upcard.kernels.bits import as_int, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import KING
from upcard.solvers.generic.encoding import (
    CELL,
    FIRST_CARD,
    HOME,
    NONE,
    PLACE,
    WASTE_RANK,
    WHERE,
    Record,
)
from upcard.solvers.generic.play import stock_top


@lean_kernel
def is_deadlocked(rules: Record, table: Record) -> bool:
    if rules.plays_to_waste and not rules.builds and not rules.clears_all:
        if stock_top(rules, table) or rules.twins:
            return _lacks_neighbours(rules, table)
        return _has_no_walk(rules, table)
    if rules.moves_once:
        return _is_pinned(rules, table)
    return bool(rules.one_parent and _waits_in_a_circle(rules, table))


@lean_inline
def _is_pinned(rules: Record, table: Record) -> bool:
    waiting = next_home = 0
    for card in range(FIRST_CARD, rules.end):
        waiting |= (table.under[card] != HOME) << card
        next_home |= (rules.height[card] == table.heights[rules.suit[card], 0]) << card
    before = 0
    while waiting != before:
        before, rest = waiting, next_home
        while rest:
            card = lowest_bit(rest)
            rest &= rest - 1
            over = table.above[card]
            while over and not (waiting >> over & 1 and table.under[over] == rules.parent[over]):
                over = table.above[over]
            if not over:
                following = (rules.parent[card] != NONE) << rules.parent[card]
                waiting, rest = waiting ^ 1 << card, rest | following
                next_home ^= 1 << card | following
    return waiting != 0


@lean_inline
def _lacks_neighbours(rules: Record, table: Record) -> bool:
    # Four bits a rank count the cards that can come before another, and those that need one.
    offered, needing = 1 << 4 * as_int(table.under[WASTE_RANK]), 0
    for card in range(FIRST_CARD, rules.end):
        one = 1 << 4 * as_int(rules.rank[card])
        offered += one * (table.under[card] != HOME)
        needing += one * (table.under[card] != HOME and table.under[card] < CELL)
        needing += one * (table.under[card] == PLACE)
    if rules.wrap:
        offered |= offered >> 4 * KING & 15 | (offered >> 4 & 15) << 4 * (KING + 1)
    for rank in range(1, KING + 1):
        short = max(0, (needing >> 4 * rank & 15) - (offered >> 4 * (rank - 1) & 15))
        if short > offered >> 4 * (rank + 1) & 15:
            return True
        offered -= short << 4 * (rank + 1)
    return False


@lean_inline
def _has_no_walk(rules: Record, table: Record) -> bool:
    # Four bits a rank count the steps into and out of it.
    steps = 1 << 4 * as_int(table.under[WASTE_RANK])
    for card in range(FIRST_CARD, rules.end):
        steps += (2 << 4 * as_int(rules.rank[card])) * (table.under[card] != HOME)
    alternating = 0
    for rank in range(1, KING + 1):
        alternating = (steps >> 4 * rank & 15) - alternating
    for last in range(1, KING + 1):
        round_the_corner = (alternating - (1 if last % 2 else -1)) // 2
        if steps >> 4 * last & 15 < 2 or round_the_corner < 0:
            continue
        between, parts, rank = round_the_corner, 0, 1
        while between >= 0 and rank <= KING:
            own = (steps >> 4 * rank & 15) - (rank == last)
            between = own - between
            parts, rank = parts + (own > 0) - (between > 0), rank + 1
        if between >= 0 and parts <= 1 and (rules.wrap or not round_the_corner):
            return False
    return True


@lean_inline
def _waits_in_a_circle(rules: Record, table: Record) -> bool:
    waiting = 0
    for card in range(FIRST_CARD, rules.end):
        where = table.under[card] & WHERE
        waiting |= (where < CELL and rules.parent[card] > 0 and where != rules.parent[card]) << card
    before = 0
    while waiting != before:
        before = rest = waiting
        while rest:
            card = lowest_bit(rest)
            rest &= rest - 1
            if not _waits(rules, table, card, waiting):
                waiting ^= 1 << card
    return waiting != 0


@lean_inline
def _waits(rules: Record, table: Record, card: int, waiting: int) -> bool:
    parent = rules.parent[card]
    if waiting >> table.above[parent] & 1:
        return True
    over = table.above[card]
    while over and (waiting >> over & 1 or table.under[over] & WHERE == rules.parent[over]):
        if over == parent:
            return True
        over = table.above[over]
    return False
