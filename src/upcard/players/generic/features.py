"""What the generic network is told of a table. It all comes from the rules, so any game has it.

Each known card is described by where it lies, how far it is from going home, and where the cards
are that it waits for. No feature names a suit, a column or a game.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import as_int, count_bits, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import Features, begin, note
from upcard.rules.cards import KING
from upcard.solvers.generic.encoding import (
    CELL,
    COLUMN,
    FACE_DOWN,
    FIRST_CARD,
    IDS,
    NEXT,
    REDEALS,
    RESERVE,
    TALON,
    Record,
)
from upcard.solvers.generic.moves import filled_places
from upcard.solvers.generic.play import reserve_top

STAGES = 4
"""By the share of the pack that is unseen."""
# Where a card lies. The first few are by how many cards lie on it in a column.
TOP, SECOND, THIRD, DEEP, DEEPEST, LOOSE, OPEN, COVERED, IN_REACH, SHALLOW, STORED, GONE = range(12)
ZONES = GONE
# Where the nearest of some cards is.
ON_TOP, FREE, NEAR, IN_TALON, BURIED, UNSEEN, NOWHERE = range(7)
STANDINGS = 7
_STANDING = (ON_TOP, NEAR, NEAR, BURIED, BURIED, FREE, FREE, BURIED, FREE, IN_TALON, IN_TALON)
# What a card lies on.
ON_FLOOR, ON_FACE_DOWN, ON_PARENT, ON_BREAK, ON_WASTE, IN_RUN = range(6)
SUPPORTS = 6
_ONE_RANK = 0b1111

# Where each group of features begins among the network's rows. The output rows come first.
DISTANCE = STAGES
WAITING = DISTANCE + ZONES * KING
WAY_OUT = WAITING + ZONES * STANDINGS * STANDINGS
BLOCKING = WAY_OUT + SUPPORTS * 4 * STANDINGS * 2 * 2
COLUMNS = BLOCKING + SUPPORTS * KING * 2 * 2
ROOM = COLUMNS + 7 * 7 * 2
UNSEEN_COUNT = ROOM + 5 * STANDINGS
STOCK = UNSEEN_COUNT + 33
WASTE = STOCK + 4 * 33
RESERVED = WASTE + 33
LEFT = RESERVED + 14
FITS = LEFT + 27
NEEDED = FITS + 12 * 2
ROWS = NEEDED + 4 * KING * 3


class Scratch(NamedTuple):
    pack: NDArray[np.int64]
    """How many of each card the game has."""
    unseen: NDArray[np.int64]
    zones: NDArray[np.int64]
    """By id."""
    masks: NDArray[np.int64]
    """The cards of each standing."""


def new_scratch(pack: list[int]) -> Scratch:
    counts = np.bincount(pack, minlength=4 * KING)
    return Scratch(counts, counts.copy(), np.zeros(IDS, np.int64), np.zeros(STANDINGS, np.int64))


@lean_inline
def count_unseen(scratch: Scratch, view: Record) -> int:
    """Find out which cards the unknown ones must be, and count them."""
    unknown = scratch.masks[UNSEEN] = 0
    for ordinal in range(len(scratch.pack)):
        scratch.unseen[ordinal] = scratch.pack[ordinal]
    for card in range(FIRST_CARD, view.end):
        if view.rank[card]:
            scratch.unseen[lowest_bit(view.bit[card])] -= 1
        else:
            unknown += 1
    for ordinal in range(len(scratch.pack)):
        scratch.masks[UNSEEN] |= (scratch.unseen[ordinal] > 0) << ordinal
    return unknown


@lean_kernel
def list_features(
    scratch: Scratch, view: Record, table: Record, unknown: int, features: Features
) -> None:
    share = 16 * unknown // (view.end - FIRST_CARD)
    begin(features, as_int(share > 0) + (share > 2) + (share > 5))
    note(features, UNSEEN_COUNT + min(unknown, 16 + unknown // 4, 32))
    note(features, LEFT + (table.left + 3) // 4)
    for card in range(FIRST_CARD, view.end):
        scratch.zones[card] = LOOSE if table.under[card] == CELL else GONE
    _place_beside_the_columns(scratch, view, table, features)
    for column in range(view.columns):
        card, depth = as_int(table.top[column]), 0
        while FIRST_CARD <= card < COLUMN:
            scratch.zones[card] = min(depth, (depth + 3) // 2, DEEPEST)
            card, depth = as_int(table.under[card]) & ~FACE_DOWN, depth + 1
    for standing in range(UNSEEN):
        scratch.masks[standing] = 0
    for card in range(FIRST_CARD, view.end):
        if scratch.zones[card] != GONE:
            scratch.masks[_STANDING[scratch.zones[card]]] |= view.bit[card]
    for card in range(FIRST_CARD, view.end):
        if view.rank[card] and scratch.zones[card] != GONE:
            _note_card(scratch, view, table, card, features)
    _note_columns(scratch, view, table, features)


@lean_inline
def _place_beside_the_columns(
    scratch: Scratch, view: Record, table: Record, features: Features
) -> None:
    filled, reserve, size, waste = filled_places(view, table), 0, 0, 0
    for place in range(view.places):
        if filled >> place & 1:
            scratch.zones[view.place[place]] = COVERED if filled & view.covers[place] else OPEN
    for place in range(view.reserve_size):
        reserve += table.under[view.reserve[place]] == RESERVE
    scratch.zones[reserve_top(view, table)] = LOOSE
    for place in range(view.talon_size):
        size += table.under[view.talon[place]] == TALON
        waste = size if place < table.under[NEXT] else waste
    again, depth, beneath = view.unlimited or table.under[REDEALS] > 0, 0, 0
    for place in range(view.talon_size):
        card = view.talon[place]
        if table.under[card] != TALON:
            continue
        depth += 1
        ends_draw = depth == size or (depth - waste) % view.draw == 0
        if (depth >= waste and ends_draw) or (view.unlimited and depth % view.draw == 0):
            scratch.zones[card] = IN_REACH
        elif waste - 3 <= depth < waste or (again and depth % view.draw == 0):
            scratch.zones[card] = SHALLOW
        else:
            scratch.zones[card] = STORED
        if view.rank[card] and depth <= waste and not view.unlimited:
            _note_blocking(view, card, ON_WASTE, beneath, as_int(again), features)
            beneath |= view.bit[card]
    note(features, STOCK + min(table.under[REDEALS], 3) * 33 + min((size - waste + 1) // 2, 32))
    note(features, WASTE + min(size if view.unlimited else waste, 32))
    note(features, RESERVED + min(reserve + table.in_cells, 13))


@lean_inline
def _standing(scratch: Scratch, cards: int) -> int:
    standing = 0
    while standing < NOWHERE and not scratch.masks[standing] & cards:
        standing += 1
    return standing


@lean_inline
def _takers(view: Record, card: int) -> int:
    """The cards that one may go on, or go with."""
    rank = as_int(view.rank[card])
    if view.pairs:
        return _ONE_RANK << 4 * (KING - 1 - rank) if rank < KING else 0
    if view.plays_to_waste:
        return _ONE_RANK << 4 * (rank % KING) | _ONE_RANK << 4 * ((rank + KING - 2) % KING)
    return int(view.parents[card])


@lean_inline
def _note_card(
    scratch: Scratch, view: Record, table: Record, card: int, features: Features
) -> None:
    zone, height, bit = scratch.zones[card], as_int(view.height[card]), view.bit[card]
    one, other = table.heights[view.suit[card], 0], table.heights[view.suit[card], 1]
    distance = height - (max(one, other) if max(one, other) <= height else min(one, other))
    before = (bit >> 4 | bit << 4 * (KING - 1)) & view.lower_in_suit[card] if distance else 0
    note(features, DISTANCE + zone * KING + max(distance, 0))
    waits = (zone * STANDINGS + _standing(scratch, before)) * STANDINGS
    note(features, WAITING + waits + _standing(scratch, _takers(view, card)))


@lean_inline
def _note_blocking(
    view: Record, card: int, support: int, beneath: int, hides: int, features: Features
) -> None:
    blocks = beneath & view.lower_in_suit[card] != 0
    note(features, BLOCKING + ((support * KING + view.height[card]) * 2 + blocks) * 2 + hides)


@lean_inline
def _note_columns(scratch: Scratch, view: Record, table: Record, features: Features) -> None:
    empty = turned = 0
    for column in range(view.columns):
        card = as_int(table.bottom[column])
        hidden = breaks = beneath = under = 0
        while card:
            if not view.rank[card]:
                hidden += 1
            else:
                support = _support(view, card, under, hidden)
                breaks += support == ON_BREAK
                _note_blocking(view, card, support, beneath, as_int(hidden > 0), features)
                if support != IN_RUN:
                    _note_way_out(scratch, view, card, support, beneath, hidden, features)
            under = view.bit[card]
            beneath |= under
            card = as_int(table.above[card])
        shows = hidden > 0 and not under
        empty, turned = empty + (not table.top[column]), turned + shows
        note(features, COLUMNS + (min(hidden, 6) * 7 + min(breaks, 6)) * 2 + shows)
    kings = _ONE_RANK << 4 * (KING - 1) if view.kings_only else 0
    note(features, ROOM + min(empty, 4) * STANDINGS + _standing(scratch, kings))
    _note_hopes(scratch, view, table, turned, features)


@lean_inline
def _note_hopes(
    scratch: Scratch, view: Record, table: Record, turned: int, features: Features
) -> None:
    """Which of the cards that home needs next are unseen, and how many unseen cards would fit."""
    fitting, lowest = 0, _lowest_rank(view)
    for card in range(FIRST_CARD, view.end):
        if scratch.zones[card] == TOP and view.rank[card] and view.height[card]:
            fitting |= _children(view, card)
    for suit in range(4):
        level = as_int(min(table.heights[suit, 0], table.heights[suit, 1]))
        for step in range(min(4, KING - level) if view.builds_home else 0):
            ordinal = (lowest + level + step) % KING * 4 + suit
            note(features, NEEDED + (step * KING + level) * 3 + min(scratch.unseen[ordinal], 2))
            fitting |= (step == 0) << ordinal
    fits = 11 * count_bits(fitting & scratch.masks[UNSEEN]) // count_bits(scratch.masks[UNSEEN])
    note(features, FITS + 2 * fits + (turned > 1))


@lean_inline
def _support(view: Record, card: int, under: int, hidden: int) -> int:
    if not under:
        return ON_FACE_DOWN if hidden else ON_FLOOR
    if view.run_parents[card] & under:
        return IN_RUN
    return ON_PARENT if view.parents[card] & under else ON_BREAK


@lean_inline
def _note_way_out(
    scratch: Scratch,
    view: Record,
    card: int,
    support: int,
    beneath: int,
    hidden: int,
    features: Features,
) -> None:
    takers = _takers(view, card)
    where = (support * 4 + min(hidden, (hidden + 2) // 2, 3)) * STANDINGS
    where += _standing(scratch, takers & ~beneath)
    hope, own = takers & scratch.masks[UNSEEN] != 0, takers & beneath != 0
    note(features, WAY_OUT + (where * 2 + hope) * 2 + own)


@lean_inline
def _children(view: Record, card: int) -> int:
    """A link is the same both ways but for the rank, so these are its parents two ranks lower."""
    rank, parents = as_int(view.rank[card]), view.parents[card]
    suits = parents >> 4 * (rank % KING) if parents else _ONE_RANK * view.builds
    return int(suits << 4 * ((rank + KING - 2) % KING))


@lean_inline
def _lowest_rank(view: Record) -> int:
    """From 0."""
    card = FIRST_CARD
    while not view.rank[card]:
        card += 1
    return (as_int(view.rank[card]) - 1 - as_int(view.height[card])) % KING
