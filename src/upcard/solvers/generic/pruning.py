"""The moves that a complete search may leave out, and why each is safe.

*A safe move* is made at once and alone. A card may go home for good when nothing could need it as
a parent: every card that could be built on it is home, or could go home instead, and so could those
that might be built on these. That argument fails, and the move is not forced, where the card's
leaving changes what else is offered: in the reserve, as the last card of a column that the reserve
would refill, in a waste that is drawn by threes, or under a stock that deals to the tableau. An
uncovered king in a shape is safe too, since it pairs with nothing.

*Splitting a run* is left out where runs of any length move as single cards do, unless the card
that it uncovers can go home. Its only other use would be to take another card, and that card could
as well go where the split-off part would have gone.

*Whole runs* go to the cells, where each card has one parent and only kings enter empty columns.
Part of a run uncovers nothing of use there, so a card in a cell returns to its parent as a safe
move: the cell that it frees is there to take it back.
"""

from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import KING
from upcard.solvers.generic.encoding import (
    CELL,
    COLUMN,
    FIRST_CARD,
    HOME,
    Record,
)
from upcard.solvers.generic.moves import SAFE_MOVES, WHOLE_RUNS, filled_places, goes_home
from upcard.solvers.generic.play import NO_COLUMN, NO_MOVE, column_of, pack, reserve_top, waste_top


@lean_kernel
def safe_move(rules: Record, table: Record, prunings: int) -> int:
    if not (prunings & SAFE_MOVES and table.left):
        return NO_MOVE
    if rules.pairs:
        filled = filled_places(rules, table)
        for place in range(rules.places):
            card = rules.place[place]
            if (
                rules.rank[card] == KING
                and filled >> place & 1
                and not filled & rules.covers[place]
            ):
                return pack(card, HOME, NO_COLUMN, NO_COLUMN)
    if not rules.builds_home or rules.deals_to_tableau:
        return NO_MOVE
    tops = 0
    for column in range(rules.columns):
        card = table.top[column]
        tops |= rules.bit[card]
        if card and _is_safe(rules, table, card) and not _is_refilled(rules, table, card):
            return pack(card, HOME, column, NO_COLUMN)
    for card in range(FIRST_CARD, rules.end if table.in_cells else 0):
        if table.under[card] != CELL:
            continue
        if _is_safe(rules, table, card):
            return pack(card, HOME, NO_COLUMN, NO_COLUMN)
        if rules.whole_runs and prunings & WHOLE_RUNS and rules.parents[card] & tops:
            parent = rules.parent[card]
            return pack(card, parent, NO_COLUMN, column_of(table, parent))
    if rules.draw == 1 and not rules.folds_draws:
        card = waste_top(rules, table)
        if card and _is_safe(rules, table, card):
            return pack(card, HOME, NO_COLUMN, NO_COLUMN)
    return NO_MOVE


@lean_inline
def _is_refilled(rules: Record, table: Record, card: int) -> bool:
    return bool(table.under[card] >= COLUMN and reserve_top(rules, table))


@lean_inline
def _is_safe(rules: Record, table: Record, card: int) -> bool:
    if not goes_home(rules, table, card):
        return False
    suit, height = rules.suit[card], rules.height[card]
    own = _level(table, suit)
    if own < height:  # The card's twin may be the one that should take this place.
        return False
    if rules.builds_in_suit:
        return True
    # Suits run clubs, diamonds, hearts, spades.
    same, other = _level(table, 3 - suit), min(_level(table, suit ^ 1), _level(table, suit ^ 2))
    if not rules.alternates:
        return bool(min(same, other) >= height)
    if rules.take_back or rules.carries_any or rules.twins or rules.draw:
        return bool(other >= height and same + 1 >= height)
    return bool(other >= height or (other + 1 >= height and same + 2 >= height))


@lean_inline
def _level(table: Record, suit: int) -> int:
    return int(min(table.heights[suit, 0], table.heights[suit, 1]))
