"""Playing a move on a table.

A move is a card and what it will lie on, with the columns that it leaves and enters. A pair is a
card and its partner. Where redeals are unlimited there are no draws: any card that drawing can
reach is played directly. A run goes to the cells as one move. Both carry the number of further
moves that they stand for.
"""

from upcard.kernels.bits import as_int
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules.cards import ACE, KING
from upcard.solvers.generic.encoding import (
    CELL,
    COLUMN,
    FACE_DOWN,
    FIRST_CARD,
    HOME,
    MOST_COLUMNS,
    NEXT,
    NONE,
    NUMBERED_COLUMN,
    REDEALS,
    RESERVE,
    TALON,
    WASTE_RANK,
    WHERE,
    Record,
)

NO_COLUMN = 31
NO_MOVE = -1
DRAW = 0
_ONTO, _SOURCE, _TARGET, EXTRA = 7, 14, 19, 24
CARD_BITS = (1 << _ONTO) - 1


@lean_inline
def pack(card: int, onto: int, source: int, target: int) -> int:
    return card | onto << _ONTO | source << _SOURCE | target << _TARGET


@lean_inline
def card_of(move: int) -> int:
    return move & CARD_BITS


@lean_inline
def onto_of(move: int) -> int:
    return move >> _ONTO & CARD_BITS


@lean_inline
def source_of(move: int) -> int:
    return move >> _SOURCE & NO_COLUMN


def take_apart(move: int) -> tuple[int, int]:
    """For Python: the card, and what it will lie on."""
    return move & CARD_BITS, move >> _ONTO & CARD_BITS


@lean_kernel
def unfold(rules: Record, table: Record) -> None:
    """Work out the rest of a table from `under`."""
    for column in range(MOST_COLUMNS):
        table.top[column] = table.bottom[column] = NONE
    for card in range(rules.end):
        table.above[card] = NONE
    for suit in range(4):
        table.heights[suit, 0], table.heights[suit, 1] = 0, 0 if rules.twins else KING
    table.left = -rules.spared
    table.in_cells = unnumbered = firsts = 0
    for card in range(FIRST_CARD, rules.end):
        where = table.under[card] & WHERE
        table.left += _must_go(rules, where)
        if where < COLUMN:
            table.above[where] = card
        elif where == COLUMN:
            table.bottom[unnumbered] = card
            unnumbered += 1
        elif where < CELL:
            table.bottom[where - NUMBERED_COLUMN] = card
        elif where == CELL:
            table.in_cells += 1
        elif where == HOME and rules.builds_home:
            table.heights[rules.suit[card], 1 if firsts & rules.bit[card] else 0] += 1
            firsts |= rules.bit[card]
    for column in range(rules.columns):
        card = table.bottom[column]
        while table.above[card]:
            card = table.above[card]
        table.top[column] = card
    if rules.folds_draws:
        _normalise_talon(rules, table)


@lean_inline
def _must_go(rules: Record, where: int) -> bool:
    return where != HOME and (rules.clears_all or where not in (TALON, CELL, RESERVE))


@lean_inline
def waste_top(rules: Record, table: Record) -> int:
    for place in range(table.under[NEXT] - 1, -1, -1):
        if table.under[rules.talon[place]] == TALON:
            return int(rules.talon[place])
    return NONE


@lean_inline
def stock_top(rules: Record, table: Record) -> int:
    return int(rules.talon[table.under[NEXT]])


@lean_inline
def reserve_top(rules: Record, table: Record) -> int:
    for place in range(rules.reserve_size - 1, -1, -1):
        if table.under[rules.reserve[place]] == RESERVE:
            return int(rules.reserve[place])
    return NONE


@lean_inline
def refill(rules: Record, table: Record) -> int:
    """The card that would fill an empty column by itself, or `NONE`."""
    if rules.talon_refills:
        return waste_top(rules, table) or stock_top(rules, table)
    return reserve_top(rules, table) if rules.reserve_refills else NONE


@lean_inline
def will_deal(rules: Record, table: Record) -> bool:
    return bool(rules.deals_to_tableau and stock_top(rules, table))


@lean_kernel
def play(rules: Record, table: Record, move: int) -> None:
    if move == DRAW:
        _draw(rules, table)
        return
    card, onto = card_of(move), onto_of(move)
    source, target = source_of(move), move >> _TARGET & NO_COLUMN
    last = card if source == NO_COLUMN else as_int(table.top[source])
    while onto == CELL and last != card:
        _lift(rules, table, last, source)
        _put_in_cell(rules, table, last)
        last = as_int(table.top[source])
    _lift(rules, table, card, source)
    if target != NO_COLUMN:
        _stack(table, card, last, onto, target)
        table.left += 1
    elif onto == CELL:
        _put_in_cell(rules, table, card)
    else:
        table.under[card] = HOME
        if rules.plays_to_waste:
            table.under[WASTE_RANK] = rules.rank[card]
        elif rules.builds_home:
            suit = rules.suit[card]
            table.heights[suit, 0 if table.heights[suit, 0] == rules.height[card] else 1] += 1
        elif rules.pairs and onto != HOME:
            _lift(rules, table, onto, column_of(table, onto))
            table.under[onto] = HOME
    if rules.talon_size:
        _skip_gaps(rules, table)
    if rules.sheds_runs or rules.reserve_refills or rules.talon_refills:
        _settle(rules, table)


@lean_inline
def _put_in_cell(rules: Record, table: Record, card: int) -> None:
    table.under[card] = CELL
    table.in_cells += 1
    table.left += rules.clears_all


@lean_inline
def column_of(table: Record, top: int) -> int:
    for column in range(MOST_COLUMNS):
        if table.top[column] == top:
            return column
    return NO_COLUMN


@lean_kernel
def _lift(rules: Record, table: Record, card: int, source: int) -> None:
    """Take a card, with any on it, from where it lies."""
    where = table.under[card]
    table.left -= _must_go(rules, where)
    if source != NO_COLUMN:
        if where < COLUMN:
            table.top[source] = where
            table.above[where] = NONE
            table.under[where] &= ~FACE_DOWN
        else:
            table.top[source] = table.bottom[source] = NONE
    elif where == CELL:
        table.in_cells -= 1
    elif where == HOME:
        suit = rules.suit[card]
        second = table.heights[suit, 1] == rules.height[card] + 1 and rules.twins
        table.heights[suit, 1 if second else 0] -= 1
    elif where == TALON and rules.folds_draws:
        place = 0
        while rules.talon[place] != card:
            place += 1
        table.under[NEXT], table.under[card] = place, HOME
        _normalise_talon(rules, table)


@lean_inline
def _stack(table: Record, card: int, last: int, onto: int, column: int) -> None:
    table.under[card], table.top[column] = onto, last
    if onto < COLUMN:
        table.above[onto] = card
    else:
        table.bottom[column] = card


@lean_inline
def _skip_gaps(rules: Record, table: Record) -> None:
    while stock_top(rules, table) and table.under[stock_top(rules, table)] != TALON:
        table.under[NEXT] += 1


@lean_kernel
def _normalise_talon(rules: Record, table: Record) -> None:
    """A waste that an unbroken pass would also leave offers the same cards as an empty one."""
    _skip_gaps(rules, table)
    size = 0
    for place in range(table.under[NEXT]):
        size += table.under[rules.talon[place]] == TALON
    if size % rules.draw == 0 or not stock_top(rules, table):
        table.under[NEXT] = 0
        _skip_gaps(rules, table)


@lean_kernel
def _draw(rules: Record, table: Record) -> None:
    if not stock_top(rules, table):
        table.under[NEXT] = 0
        table.under[REDEALS] -= not rules.unlimited
        _skip_gaps(rules, table)
        return
    for column in range(rules.columns if rules.deals_to_tableau else rules.draw):
        card = stock_top(rules, table)
        if not card:
            break
        table.under[NEXT] += 1
        _skip_gaps(rules, table)
        if rules.deals_to_tableau:
            _stack(table, card, card, table.top[column] or NUMBERED_COLUMN + column, column)
            table.left += not rules.clears_all
        elif rules.plays_to_waste:
            table.under[card], table.under[WASTE_RANK] = HOME, rules.rank[card]
            table.left -= rules.clears_all
    if rules.deals_to_tableau:
        _settle(rules, table)
        for column in range(0 if stock_top(rules, table) else rules.columns):
            if table.bottom[column]:
                table.under[table.bottom[column]] &= FACE_DOWN
                table.under[table.bottom[column]] |= COLUMN


@lean_inline
def empty_column(rules: Record, table: Record, column: int) -> int:
    """The marker for a card that enters this column."""
    return NUMBERED_COLUMN + column if will_deal(rules, table) else COLUMN


@lean_kernel
def _settle(rules: Record, table: Record) -> None:
    """A finished run leaves, and an empty column refills."""
    for column in range(rules.columns):
        while rules.sheds_runs and _is_finished(rules, table, table.top[column]):
            for _ in range(KING):
                card = as_int(table.top[column])
                _lift(rules, table, card, column)
                table.under[card] = HOME
        card = NONE if table.top[column] else refill(rules, table)
        if card:
            _stack(table, card, card, empty_column(rules, table, column), column)
            table.left += not rules.clears_all
            _skip_gaps(rules, table)


@lean_inline
def _is_finished(rules: Record, table: Record, top: int) -> bool:
    if rules.rank[top] != ACE:
        return False
    card = top
    for rank in range(ACE + 1, KING + 1):
        card = table.under[card]
        if card >= COLUMN or table.under[card] & FACE_DOWN:
            return False
        if rules.rank[card] != rank or rules.suit[card] != rules.suit[top]:
            return False
    return True
