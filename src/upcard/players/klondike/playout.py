"""Whole games inside a kernel, for training and grading. The search never sees a face-down card."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import lean_kernel
from upcard.kernels.network import WON, Features, Floats
from upcard.players.klondike.features import list_features
from upcard.players.klondike.search import search
from upcard.players.klondike.state import NONE, Buffers


@lean_kernel
def play_out(
    buffers: Buffers,
    network: Floats,
    hidden: NDArray[np.int64],
    budget: int,
    endings: Features,
    values: Floats,
) -> tuple[bool, int]:
    """Play from node 0, keeping each plan's ending and value while there is room for them.

    `hidden` has a row of face-down cards for each column. Returns whether the game was won, and
    how many endings were kept.
    """
    state, nodes = buffers.state[0], buffers.nodes
    kept = 0
    while True:
        value = search(buffers, network, budget)
        if state.best == NONE or value == WON:
            return value == WON, kept
        if kept < len(values):
            list_features(state, nodes[nodes[state.best].ending], endings[kept])
            values[kept] = value
            kept += 1
        nodes[0] = nodes[state.best]
        root = nodes[0]
        root.face_down[root.source] -= 1
        root.face_up[root.source] = 1 << hidden[root.source, root.face_down[root.source]]
