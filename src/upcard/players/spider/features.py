"""What Spider's network is told of a position. No feature names a suit or a column."""

from typing import Any

from upcard.kernels.bits import count_bits
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import (
    Features,
    Floats,
    add_features,
    add_row,
    begin,
    clear,
    note,
    output,
)
from upcard.players.spider.columns import CARDS, COLUMNS, RANKS, SUITS, Buffers

STAGES = 6
"""By deals left."""
DEPTHS = 4
"""A run is on top, or under no break, one, or more."""
ON_BASE, ON_PARENT, ON_HIGHER, ON_LOWER = range(4)

# Where each group of features begins among the network's rows. The output rows come first.
STAGE = STAGES
SURPLUS = STAGE + STAGES
MISSING = SURPLUS + 9
UNSEEN = MISSING + 8
RUNS = UNSEEN + RANKS * 4
BREAKS = RUNS + 6 * 10
HEAD = BREAKS + 6 * 7
TAIL = HEAD + 2 * DEPTHS * 4 * RANKS
LENGTH = TAIL + DEPTHS * RANKS
PARENTS = LENGTH + DEPTHS * 3 * RANKS
CHILDREN = PARENTS + DEPTHS * 4 * 5
GAP = CHILDREN + DEPTHS * 2 * 5
SUPPORT = GAP + 2 * RANKS
FINISHED = SUPPORT + DEPTHS * 4
EMPTY = FINISHED + 9
FACE_DOWN = EMPTY + 5 * 4
FITS = FACE_DOWN + 24
MOVABLE = FITS + 2 * 12
PARKED = MOVABLE + 4 * 4
VARIETY = PARKED + 2 * 4
ROWS = VARIETY + 11


@lean_kernel
def note_shared(state: Any, features: Features) -> None:
    """The features that no plan changes."""
    note(features, STAGE + min(state.deals, STAGES - 1))
    for rank in range(1, RANKS + 1):
        if rank < RANKS:
            note(features, SURPLUS + _clip(state.face_up[rank] - state.face_up[rank + 1], 4))
        note(features, UNSEEN + (rank - 1) * 4 + (state.unseen[rank] + 1) // 3)
    for suit in range(SUITS):
        note(features, MISSING + min(state.missing[suit], 7))


@lean_kernel
def note_column(state: Any, columns: Any, index: int, features: Features) -> None:
    run = columns[index]
    face_down = min(run.face_down, 5)
    note(features, RUNS + face_down * 10 + min(run.runs, 9))
    if run.runs:
        note(features, BREAKS + face_down * 7 + min(run.breaks, 6))
    depth = 0
    # Only a position that no game reaches could fill the list.
    while run.runs and features[0] < len(features) - 40:
        below = columns[run.below]
        if not below.runs:
            support = ON_BASE
        elif below.tail == run.head + 1:
            support = ON_PARENT
        else:
            support = ON_HIGHER if below.tail > run.head else ON_LOWER
            note(features, GAP + RANKS + below.tail - run.head)
        missing = min((state.missing[run.suit] + 1) // 2, 2)
        parents = _clip(state.face_up[run.head + 2] - state.face_up[run.head + 1], 2)
        children = _clip(state.face_up[run.tail] - state.face_up[run.tail + 1], 2)
        note(features, HEAD + ((depth * 2 + (face_down > 0)) * 4 + support) * RANKS + run.head)
        note(features, SUPPORT + depth * 4 + support)
        note(features, TAIL + depth * RANKS + run.tail)
        note(features, LENGTH + (depth * 3 + missing) * RANKS + run.head - run.tail)
        note(features, PARENTS + (depth * 4 + support) * 5 + parents)
        note(features, CHILDREN + (depth * 2 + (face_down > 0)) * 5 + children)
        depth = min(max(depth, 1) + (support >= ON_HIGHER), DEPTHS - 1)
        run = below


@lean_inline
def movable_runs(columns: Any, node: Any) -> tuple[int, int, int, int, int]:
    """The mask of the ranks on top. Then, of the runs that could move onto one, how many lie on
    the floor, on a break, on a face-down card and on a parent."""
    tops = parked = loose = covering = placed = 0
    for place in range(COLUMNS):
        run = columns[node.columns[place]]
        if run.runs:
            tops |= 1 << run.tail
    for place in range(COLUMNS):
        run = columns[node.columns[place]]
        if run.runs and tops >> run.head + 1 & 1:
            if run.runs == 1:
                parked += run.face_down == 0
                covering += run.face_down > 0
            elif run.breaks > columns[run.below].breaks:
                loose += 1
            else:
                placed += 1
    return tops, parked, loose, covering, placed


@lean_kernel
def note_whole(state: Any, columns: Any, node: Any, features: Features) -> None:
    """The features that depend on several columns."""
    tops, parked, loose, covering, placed = movable_runs(columns, node)
    face_down = fitting = unseen = 0
    for place in range(COLUMNS):
        face_down += columns[node.columns[place]].face_down
    for rank in range(RANKS):
        unseen += state.unseen[rank + 1]
        fitting += state.unseen[rank + 1] * (tops >> rank + 1 & 1)
    note(features, FINISHED + (CARDS - node.cards - COLUMNS * state.deals) // RANKS)
    note(features, EMPTY + min(node.empty, 4) * 4 + min(node.turned, 3))
    note(features, FACE_DOWN + min((face_down + 1) // 2, 23))
    note(features, FITS + 12 * (node.turned > 0) + min(15 * fitting // max(unseen, 1), 11))
    note(features, MOVABLE + min(placed, 3) * 4 + min(loose + covering, 3))
    note(features, PARKED + 4 * (node.turned > 0) + min(parked, 3))
    note(features, VARIETY + count_bits(tops))


@lean_inline
def sum_shared(buffers: Buffers, network: Floats) -> None:
    begin(buffers.features, 0)
    note_shared(buffers.state[0], buffers.features)
    clear(buffers.sums[-1])
    add_features(buffers.sums[-1], network, buffers.features)


@lean_inline
def value_of(buffers: Buffers, network: Floats, node: Any) -> float:
    """The log-odds of winning from a position where a plan ends."""
    state, layer, features = buffers.state[0], buffers.layer, buffers.features
    clear(layer)
    add_row(layer, buffers.sums, len(buffers.sums) - 1)
    for place in range(COLUMNS):
        index = node.columns[place]
        if not buffers.columns[index].summed:
            buffers.columns[index].summed = True
            begin(features, 0)
            note_column(state, buffers.columns, index, features)
            clear(buffers.sums[index])
            add_features(buffers.sums[index], network, features)
        add_row(layer, buffers.sums, index)
    begin(features, 0)
    note_whole(state, buffers.columns, node, features)
    add_features(layer, network, features)
    return output(layer, network, min(state.deals, STAGES - 1))


@lean_inline
def list_features(buffers: Buffers, node: Any, features: Features) -> None:
    """All that `value_of` adds up, for training."""
    state = buffers.state[0]
    begin(features, min(state.deals, STAGES - 1))
    note_shared(state, features)
    note_whole(state, buffers.columns, node, features)
    for place in range(COLUMNS):
        note_column(state, buffers.columns, node.columns[place], features)


@lean_inline
def _clip(difference: int, limit: int) -> int:
    return min(max(difference, -limit), limit) + limit
