"""A transposition table that never needs clearing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_inline

Slots = NDArray[np.int32]


@lean_inline
def find_slot(slots: Slots, items: NDArray[Any], count: int, mask: int, key: int) -> int:
    """The slot that holds a key, or the complement of the free one where it belongs.

    A slot is in use only if it names one of the `count` items, and that item names it back.
    """
    slot = key & mask
    while slots[slot] < count and items[slots[slot]].slot == slot:
        if items[slots[slot]].key == key:
            return slot
        slot = slot + 1 & mask
    return ~slot
