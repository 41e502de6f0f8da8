"""A position as a few masks, and the moves that change them.

A card is at *home*, in the *stock* (which includes the waste), face down, a *base* or *loose*. A
base is a column's lowest face-up card, still where it was dealt: moving it turns up a card or
empties the column. Loose cards are the other face-up cards. Each lies on a parent, or is a king at
the bottom of a column.

A state does not say which of its two parents a loose card lies on, because that never changes what
can be played. Where two parents show and one is covered, its child may cross to the other at any
time; where both are covered, nothing can happen to either until one child leaves.

The key is exact, not a hash. It has 16 bits for how many dealt cards each column has lost (in mixed
radix), 24 for the places of the stock that still hold a card, and 4 for each suit's home.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int, count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.rules import Position
from upcard.rules.cards import SUITS
from upcard.solvers.masks import BITS, CARDS, KINGS, RANK, outnumbering

Words = NDArray[np.int64]

COLUMNS = 7
DEALT = 28
MAX_STOCK = 24
STOCK_SHIFT = 16
HOME_SHIFT = STOCK_SHIFT + MAX_STOCK
COLUMN_DEPTHS = (1 << STOCK_SHIFT) - 1
"""The part of a key that counts the cards that have left their columns."""
CARDS_LEFT = (1 << HOME_SHIFT) - 1
"""The part of a key that says which cards are still in the stock or where they were dealt."""

# A layout is a table of what never changes during a search. These are its rows, indexed by card.
BENEATH = 0
"""The mask of all the cards that were dealt under this one."""
TURNS_UP = 1
"""The mask of the card right under this one."""
LEAVING = 2
"""What the key gains when the card leaves the stock or the place where it was dealt."""
PLACE = 3
"""How many cards come before this one in its column or the stock."""
HOMING = 4
"""What the key gains when the card goes home."""
STOCK_ORDER = 5
"""Indexed by place instead: the card there, from the bottom of the waste onwards."""

# The ways that a card can go. A move is four times its card, plus its way.
STRAIGHT = 0
"""Onto the parent four bits up, or a king into an empty column."""
CROSSED = 1
"""Onto that parent's twin."""
HOMEWARD = 2


class State(NamedTuple):
    key: int
    home: int
    stock: int
    bases: int
    loose: int


class Start(NamedTuple):
    """A position in the form that the kernels take."""

    layout: Words
    state: State
    waste: int
    """How many cards of the stock are in the waste."""
    draw: int
    depth_count: int
    """How many values the key's `COLUMN_DEPTHS` part can take."""
    columns: Words
    """For each, its height and then its cards."""


_TALLEST = 34
_HOMING = np.array([1 << HOME_SHIFT + 4 * SUITS.index(card.suit) for card in CARDS])


def draw_of(position: Position) -> int:
    return position.game.rules.turned


def encode(position: Position) -> Start:
    state, engine = position.state, position.game.engine
    piles, waste = state.piles, state.piles[engine.waste]
    rows = (*piles[:COLUMNS], waste + piles[engine.stock][::-1], sum(piles[engine.home :], ()))
    cards = bytes([BITS[card] for row in rows for card in row])
    sizes = bytes([*map(len, rows), *state.unseen[:COLUMNS]])
    layout = np.zeros((STOCK_ORDER + 1, len(CARDS)), np.int64)
    layout[HOMING] = _HOMING
    columns = np.zeros((COLUMNS, _TALLEST + 1), np.int64)
    *fields, depth_count = _lay_out(cards, sizes, layout, columns)
    return Start(layout, State(*fields), len(waste), draw_of(position), depth_count, columns)


@lean_kernel
def _lay_out(
    cards: bytes, sizes: bytes, layout: Words, columns: Words
) -> tuple[int, int, int, int, int, int]:
    """A state's fields and the `depth_count`.

    `cards` has the columns, the stock and home. `sizes` has theirs, then the face-down counts.
    """
    first = bases = loose = stock = home = 0
    depth_count = 1
    for column in range(COLUMNS):
        height, face_down = as_int(sizes[column]), as_int(sizes[COLUMNS + 2 + column])
        settled = not height or (not face_down and KINGS >> cards[first] & 1 == 1)
        dealt = 0 if settled else face_down + 1
        columns[column, 0], beneath, last = height, 0, 0
        for place in range(height):
            card = columns[column, place + 1] = as_int(cards[first + place])
            if place >= dealt:
                loose |= 1 << card
                continue
            layout[BENEATH, card], layout[TURNS_UP, card] = beneath, last
            layout[LEAVING, card], layout[PLACE, card] = depth_count, place
            last = 1 << card
            beneath |= last
        bases |= last
        depth_count *= dealt + 1
        first += height

    size = as_int(sizes[COLUMNS])
    key = (1 << size) - 1 << STOCK_SHIFT
    for place in range(size):
        card = layout[STOCK_ORDER, place] = as_int(cards[first + place])
        layout[LEAVING, card], layout[PLACE, card] = -1 << STOCK_SHIFT + place, place
        stock |= 1 << card
    for place in range(first + size, len(cards)):
        home |= 1 << as_int(cards[place])
        key += layout[HOMING, cards[place]]
    return key, home, stock, bases, loose, depth_count


@lean_inline
def scrambled(word: int) -> int:
    """A hash whose high bits are good."""
    return (word ^ word >> 29) * 0x2545F4914F6CDD1D


@lean_inline
def load(row: Words) -> State:
    return State(row[0], row[1], row[2], row[3], row[4])


@lean_inline
def store(row: Words, state: State) -> None:
    row[0], row[1], row[2], row[3], row[4] = state


@lean_inline
def spare_columns(bases: int, loose: int) -> int:
    return COLUMNS - count_bits(bases | loose & KINGS)


@lean_inline
def open_pairs(state: State) -> int:
    """The pairs with a twin that shows and is not covered."""
    return outnumbering(state.bases | state.loose, state.loose << RANK)


@lean_inline
def fitting(state: State) -> int:
    """The cards that some column would take."""
    return open_pairs(state) >> RANK | (KINGS if spare_columns(state.bases, state.loose) else 0)


@lean_inline
def stock_places(state: State) -> int:
    return (state.key & CARDS_LEFT) >> STOCK_SHIFT


@lean_inline
def waste_under(layout: Words, state: State, card: int) -> int:
    """How many cards the waste holds once this card of the stock has been played from it."""
    earlier_places = -layout[LEAVING, card] - 1 & ~COLUMN_DEPTHS
    return count_bits(state.key & earlier_places)


@lean_inline
def drawable(layout: Words, state: State, waste: int, draw: int) -> int:
    """The cards that drawing alone can bring to the top of the waste."""
    if draw == 1:
        return state.stock
    cards = size = 0
    places = stock_places(state)
    while places:
        card = layout[STOCK_ORDER, lowest_bit(places)]
        places &= places - 1
        size += 1
        in_this_pass = (size >= waste) & ((size - waste) % 3 == 0)
        cards |= ((size % 3 == 0) | in_this_pass | (places == 0)) << card
    return cards


@lean_inline
def moved(layout: Words, state: State, card: int, to_home: bool) -> State:
    """The state after a card, wherever it is, goes home or onto a column."""
    key, home, stock, bases, loose = state
    mask = 1 << card
    if mask & (stock | bases):
        key += layout[LEAVING, card]
        stock &= ~mask
        turned = layout[TURNS_UP, card]
        if turned & KINGS and not layout[BENEATH, lowest_bit(turned)]:
            key += layout[LEAVING, card]  # A king at the bottom has no need to move.
            loose |= turned
            turned = 0
        bases = bases & ~mask | turned
    elif mask & home:
        key -= layout[HOMING, card]
    if to_home:
        return State(key + layout[HOMING, card], home | mask, stock, bases, loose & ~mask)
    return State(key, home & ~mask, stock, bases, loose | mask)
