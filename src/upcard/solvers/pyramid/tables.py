"""What the search looks up: the pyramid's shapes, and what one deal's ranks make of each.

The stock and the waste together are one row of *slots*, in drawing order. A *couple* is two ranks
that total 13. Cards leave by couples, so both of a couple's ranks always have equally many left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import lowest_bit
from upcard.kernels.jit import kernel
from upcard.rules.cards import KING
from upcard.solvers.registry import PYRAMID, rules_of
from upcard.solvers.shapes import cover_masks, list_shapes

Numbers = NDArray[np.int64]

FIELD = 4
"""A tally packs a count for each couple into this many bits."""
FIELD_TOPS = 0x888888
TOO_MANY = 0x555555
"""More pairs of each couple than a pack holds."""

PLACES = 28

_shapes = list_shapes(cover_masks(rules_of(PYRAMID.files[0])))
_places = np.repeat(np.arange(PLACES * PLACES) % PLACES, np.diff(_shapes.steps))

MASKS = _shapes.masks
CLEARED = len(MASKS) - 1
WITHOUT = np.zeros((len(MASKS), PLACES), np.int16)
"""The shape that is left when an uncovered place is emptied."""
WITHOUT[_shapes.sources, _places] = _shapes.targets
UNCOVERED = np.zeros(len(MASKS), np.int64)
np.bitwise_or.at(UNCOVERED, _shapes.sources, 1 << _places)


class Deal(NamedTuple):
    """One deal's tables. A rank of 0 stands for no card."""

    place_ranks: Numbers
    slot_ranks: Numbers
    places_of: Numbers
    """By rank, the mask of its places."""
    wanted: Numbers
    """By shape, the slots that hold a king or the partner of an uncovered card."""
    removals: Numbers
    """By shape, the fewest moves that clear it if any partner can be had from the stock."""
    needs: Numbers
    """By shape, a tally of the fewest pairs of each couple that clearing it takes."""


@kernel
def tally(rank: int) -> int:
    """One pair of a rank's couple."""
    return 0 if rank == KING else 1 << FIELD * (min(rank, KING - rank) - 1)


@kernel
def covers(have: int, need: int) -> bool:
    """Whether each count of one tally is at least that of another."""
    return (have + FIELD_TOPS - need) & FIELD_TOPS == FIELD_TOPS


@kernel
def _least(first: int, second: int) -> int:
    """The smaller count of two tallies, for each couple."""
    tops = (first + FIELD_TOPS - second) & FIELD_TOPS
    from_second = tops - (tops >> FIELD - 1)
    return second & from_second | first & ~from_second


@kernel
def fill(deal: Deal) -> None:
    """Work out the rest of the tables, all zero so far, from the ranks."""
    slots_of = np.zeros(KING + 1, np.int64)
    for slot, rank in enumerate(deal.slot_ranks):
        slots_of[rank] |= 1 << slot if rank else 0
    for place, rank in enumerate(deal.place_ranks):
        deal.places_of[rank] |= 1 << place
    for shape in range(CLEARED - 1, -1, -1):
        wanted, removals, needs = slots_of[KING], PLACES, TOO_MANY
        places = UNCOVERED[shape]
        while places:
            place = lowest_bit(places)
            places &= places - 1
            rank, alone = deal.place_ranks[place], WITHOUT[shape, place]
            wanted |= slots_of[KING - rank]
            partners, child = places & deal.places_of[KING - rank], alone
            while True:
                removals = min(removals, deal.removals[child] + 1)
                needs = _least(needs, deal.needs[child] + tally(rank))
                if not partners:
                    break
                child = WITHOUT[alone, lowest_bit(partners)]
                partners &= partners - 1
        deal.wanted[shape], deal.removals[shape], deal.needs[shape] = wanted, removals, needs
