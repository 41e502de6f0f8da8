"""Tables that are lost for a reason that needs no search.

*A circle*, in games where each card has one parent and must end on it. A card that is not there yet
waits for whatever lies on its parent and, if the parent lies above it in its own column, for one of
the cards between. Kings are taken to be free. Cards that wait on each other in a circle never move.

*Too few neighbours*, where cards are played onto the waste. Each needs a card one rank away to be
played just before it, and no card can serve twice.
"""

from upcard.kernels.bits import as_int, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import KING
from upcard.solvers.generic.encoding import (
    CELL,
    FIRST_CARD,
    HOME,
    PLACE,
    WASTE_RANK,
    WHERE,
    Record,
)


@lean_kernel
def is_deadlocked(rules: Record, table: Record) -> bool:
    if rules.plays_to_waste and not rules.builds and not rules.clears_all:
        return _lacks_neighbours(rules, table)
    return bool(rules.one_parent and _waits_in_a_circle(rules, table))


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
