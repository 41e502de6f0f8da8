"""Which moves the complete search tries, and in what order.

Two rules leave moves out. Each keeps the first move of some shortest win, so they are safe together
and safe beside the table of visited states.

**A safe card goes home at once.** Take a card that is ready, at most two above both homes of the
other colour and at most three above its twin's. Whatever could lie on it, or on those cards in
turn, is home or ready as well. A win that leaves such cards on the columns still works, and is no
longer, when they go home instead and stay there. In draw three this does not hold for the stock,
where taking a card shifts the others.

**Room is made only when it is wanted.** Three kinds of move do nothing but offer a place: taking a
card back from home, playing from the stock to a column in draw one, and moving a column's last base
onto a parent. Putting one off only leaves a parent free for longer, so any win can be reordered
until each comes just before the move that needs it. `wanted` finds every card that could be
needed so, and errs towards too many.
"""

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.jit import lean_inline
from upcard.solvers.klondike.state import BENEATH, PLACE, State, Words, fitting, open_pairs
from upcard.solvers.masks import (
    KINGS,
    RANK,
    both,
    either,
    ready,
    safe,
    tops,
    upwards,
)

# Each pruning has a flag, so that tests can compare the search with and without it.
SAFE_HOME = 1
LATE_ROOM = 2
DEADLOCKS = 4
SHARED_DRAWS = 8
ALL_PRUNINGS = SAFE_HOME | LATE_ROOM | DEADLOCKS | SHARED_DRAWS


@lean_inline
def choices(
    layout: Words, state: State, drawable: int, draw: int, prunings: int
) -> tuple[int, int]:
    """The cards to try sending home, and those to try putting on a column."""
    uncovered = (state.bases | state.loose) & open_pairs(state)
    to_home = ready(state.home) & (uncovered | drawable)
    back = tops(state.home)
    if prunings & SAFE_HOME:
        settled = safe(state.home)
        forced = to_home & settled & (uncovered if draw > 1 else to_home)
        if forced:
            return forced & -forced, 0
        back &= ~settled
    movers = state.bases | drawable | back
    if prunings & LATE_ROOM:
        movers &= wanted(layout, state, drawable, drawable if draw == 1 else 0)
    return to_home, movers & fitting(state)


@lean_inline
def wanted(layout: Words, state: State, drawable: int, reserve: int) -> int:
    """The cards whose move to a column gains something, or makes room for one that does.

    The `reserve` is the part of the stock that can wait until it is needed.
    """
    on_call = state.home | reserve
    last_bases = 0
    bases = state.bases
    while bases:
        card = lowest_bit(bases)
        bases &= bases - 1
        last_bases |= (layout[BENEATH, card] == 0) << card

    closed = ~open_pairs(state)
    # A covered card can go home once its twin has taken over its child.
    relief = either(ready(state.home) & (state.bases | state.loose)) & closed
    cards, before = state.bases | drawable & ~on_call | relief & on_call, 0
    while cards != before:
        before = cards
        parents = either(cards << RANK) & closed | both(cards << RANK)
        cards |= parents & on_call
        cards |= upwards(cards & state.home) & state.home
    kings = cards & KINGS
    if kings & ~fitting(state) or count_bits(kings) > 1:
        return cards
    return cards & ~last_bases


@lean_inline
def pick(layout: Words, state: State, to_home: int, to_column: int) -> tuple[int, bool]:
    """The most promising of the moves left: its card, and whether it goes home.

    Bases come first, from the deepest column. Then the stock, from its end, which leaves the cards
    before it where they are. Then loose cards go home, and last of all cards come back.
    """
    movers = to_home | to_column
    cards = movers & state.bases or movers & state.stock or to_home or to_column
    best = lowest_bit(cards)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if layout[PLACE, card] > layout[PLACE, best]:
            best = card
    return best, to_home >> best & 1 == 1
