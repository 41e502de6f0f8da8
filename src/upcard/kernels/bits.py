"""Integers inside kernels: one width for all, and counting bits in one processor instruction."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.core.cgutils import false_bit
from numba.extending import intrinsic

as_int = cast(Callable[[Any], int], np.int64)
"""Numba compiles a function anew for each width of integer and each constant that it is given."""


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing_context: Any, _mask: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _instruction(lambda builder, mask: builder.ctpop(mask))
"""How many bits of a 64-bit mask are set."""

lowest_bit = _instruction(lambda builder, mask: builder.cttz(mask, false_bit))
"""The place of a 64-bit mask's lowest set bit, or 64 when there is none."""

highest_bit = _instruction(
    lambda builder, mask: builder.sub(mask.type(63), builder.ctlz(mask, false_bit))
)
"""The place of a 64-bit mask's highest set bit, or -1 when there is none."""
