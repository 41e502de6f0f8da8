"""A priority queue of nodes, lowest first. Entry 0 of its array is its length."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_inline

Heap = NDArray[np.int64]

_NODE_BITS = 24
_RESOLUTION = 256


@lean_inline
def push(heap: Heap, priority: float, node: int) -> None:
    entry = int(priority * _RESOLUTION) << _NODE_BITS | node
    heap[0] += 1
    place = heap[0]
    while place > 1 and heap[place >> 1] > entry:
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = entry


@lean_inline
def pop(heap: Heap) -> int:
    first, last = heap[1], heap[heap[0]]
    heap[0] -= 1
    place = 1
    while 2 * place <= heap[0]:
        child = 2 * place
        child += child < heap[0] and heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return int(first & (1 << _NODE_BITS) - 1)
