"""Every shape that a heap of overlapping cards passes through as it is cleared.

A shape is the bit mask of the places that still hold a card. Shapes depend only on the layout,
never on the deal, and there are few: 22,932 in TriPeaks and 1,430 in Pyramid.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules import Position
from upcard.rules.cards import ACE
from upcard.rules.tables import Rules


class Shapes(NamedTuple):
    """Shapes, numbered from the full layout to the empty one, and the steps between them.

    A step removes one uncovered card. A level holds the shapes with equally many cards gone.
    """

    masks: NDArray[np.int64]
    """Ascending within each level."""
    levels: NDArray[np.int64]
    """The first shape of each level, and then the number of shapes."""
    sources: NDArray[np.uint16]
    targets: NDArray[np.uint16]
    steps: NDArray[np.uint32]
    """The first step of each level and place, at `level * places + place`; then their number."""


def cover_masks(rules: Rules) -> tuple[int, ...]:
    """For each place, the mask of the places that cover it."""
    places = rules.piles_of("place")
    return tuple(sum(1 << int(name) - 1 for name in place.covers) for place in places)


def shape_of(position: Position) -> int:
    return sum(1 << place for place, pile in enumerate(position.tableau) if pile)


def ranks_of(position: Position) -> list[int]:
    """The rank at each place. No search looks at an empty place, which counts as an ace."""
    return [pile[0].rank if pile else ACE for pile in position.tableau]


def list_shapes(covers: Sequence[int]) -> Shapes:
    """The shapes of a layout, given the mask of the places that cover each place."""
    bits = 1 << np.arange(len(covers), dtype=np.int64)[:, None]
    with_covers = bits | np.array(covers)[:, None]
    levels, starts = [bits.sum(axis=0)], [0, 1]
    sources, targets, counts = [], [], [np.zeros(1, np.int64)]
    for _ in covers:
        uncovered = levels[-1] & with_covers == bits
        place, source = np.nonzero(uncovered)
        level, target = np.unique(levels[-1][source] ^ bits[place, 0], return_inverse=True)
        sources.append(source + starts[-2])
        targets.append(target + starts[-1])
        counts.append(uncovered.sum(axis=1))
        levels.append(level)
        starts.append(starts[-1] + len(level))
    return Shapes(
        np.concatenate(levels),
        np.array(starts, np.int64),
        np.concatenate(sources).astype(np.uint16),
        np.concatenate(targets).astype(np.uint16),
        np.concatenate(counts).cumsum().astype(np.uint32),
    )
