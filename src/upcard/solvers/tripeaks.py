"""TriPeaks, solved exactly by one pass over every shape that the peaks can take.

A position is a shape, the rank on the waste and the number of draws made. `reach[rank, shape]`
is the set of draw counts, one bit each, at which a play can leave that shape with that rank on
the waste; `reach[ANY_RANK, shape]` is their union. Nothing is pruned. Every win plays the same
cards from the peaks, so the lowest count at the empty shape belongs to a shortest line.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import kernel
from upcard.rules import Position, deal
from upcard.rules.notation import DRAW, WASTE, format_move
from upcard.solvers.registry import TRIPEAKS, rules_of
from upcard.solvers.shapes import Shapes, cover_masks, list_shapes, ranks_of, shape_of
from upcard.solvers.solution import UNWINNABLE, Budget, Solution, Verdict

PLACES = 28
STOCK_SIZE = 23
RANKS = 13
ANY_RANK = RANKS
DRAW_MOVE = PLACES
"""Other moves are the place that they play from."""

Counts = NDArray[np.uint32]
Ranks = NDArray[np.uint8]

_SHAPES = list_shapes(cover_masks(rules_of(TRIPEAKS.files[0])))
_MOVE_NAMES = (*(format_move(place + 1, WASTE) for place in range(PLACES)), DRAW)


def warm_up() -> None:
    solve(deal("tripeaks", 1), Budget())


def solve(position: Position, budget: Budget) -> Solution:
    """The shortest line whatever the budget, since it takes a fraction of a millisecond."""
    waste = [card.rank for card in (position.waste[-1], *position.stock)]
    ranks = np.frombuffer(bytes(ranks_of(position) + waste), np.uint8) - 1
    moves = _shortest_line(_SHAPES, shape_of(position), ranks[:PLACES], ranks[PLACES:]).tolist()
    if not moves:
        return UNWINNABLE
    return Solution(Verdict.WINNABLE, tuple([_MOVE_NAMES[move] for move in moves]), shortest=True)


@kernel
def _shortest_line(shapes: Shapes, left: int, peaks: Ranks, waste: Ranks) -> NDArray[np.uint8]:
    """The moves of a shortest win, or none. `waste[n]` is the rank turned up by the nth draw."""
    level = 0
    for place in range(PLACES):
        level += 1 - (left >> place & 1)
    fitting_draws = np.zeros(RANKS, np.uint32)
    for draws, rank in enumerate(waste):
        fitting_draws[(rank + 1) % RANKS] |= 1 << draws
        fitting_draws[(rank + RANKS - 1) % RANKS] |= 1 << draws
    reach = np.zeros((RANKS + 1, len(shapes.masks)), np.uint32)
    start = _find(shapes, level, left)
    reach[waste[0], start] = reach[ANY_RANK, start] = 1
    _spread(shapes, level, peaks, fitting_draws, reach)
    return _trace_back(shapes, level, peaks, fitting_draws, reach)


@kernel
def _spread(
    shapes: Shapes, first_level: int, peaks: Ranks, fitting_draws: Counts, reach: Counts
) -> None:
    """Fill `reach`. Steps come grouped by place, so the inner loop has no branch."""
    any_rank = reach[ANY_RANK]
    for group in range(first_level * PLACES, PLACES * PLACES):
        rank = peaks[group % PLACES]
        below, above = reach[(rank + RANKS - 1) % RANKS], reach[(rank + 1) % RANKS]
        played, fitting = reach[rank], fitting_draws[rank]
        for step in range(np.uint64(shapes.steps[group]), np.uint64(shapes.steps[group + 1])):
            source, target = shapes.sources[step], shapes.targets[step]
            counts = below[source] | above[source] | fitting & _later(any_rank[source])
            played[target] |= counts
            any_rank[target] |= counts


@kernel
def _trace_back(
    shapes: Shapes, first_level: int, peaks: Ranks, fitting_draws: Counts, reach: Counts
) -> NDArray[np.uint8]:
    """Walk from the empty shape to the start. `count` is a single bit of a set of counts."""
    line = np.empty(PLACES + STOCK_SIZE, np.uint8)
    at = len(line)
    shape = len(shapes.masks) - 1
    count = _earliest(reach[ANY_RANK, shape])
    if not count:
        return line[at:]
    wanted = (1 << RANKS) - 1  # The ranks that the play before this point may have had.
    for level in range(PLACES - 1, first_level - 1, -1):
        for place in range(PLACES):
            rank = peaks[place]
            if not (wanted >> rank & 1 and reach[rank, shape] & count):
                continue
            source = _find(shapes, level, shapes.masks[shape] ^ 1 << place)
            if source < 0:
                continue
            below, above = (rank + RANKS - 1) % RANKS, (rank + 1) % RANKS
            in_streak = count & (reach[below, source] | reach[above, source])
            if in_streak or count & fitting_draws[rank] & _later(reach[ANY_RANK, source]):
                break
        at -= 1
        line[at], shape = place, source
        wanted = 1 << below | 1 << above if in_streak else (1 << RANKS) - 1
        while not in_streak and count > _earliest(reach[ANY_RANK, shape]):
            at -= 1
            line[at] = DRAW_MOVE
            count >>= 1
    return line[at:]


@kernel
def _find(shapes: Shapes, level: int, mask: int) -> int:
    """The number of a shape, or -1 when this level has no such shape."""
    low, high = shapes.levels[level], shapes.levels[level + 1] - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if shapes.masks[middle] < mask else (low, middle)
    return low if shapes.masks[low] == mask else -1


@kernel
def _earliest(counts: int) -> int:
    return int(np.int64(counts) & -np.int64(counts))


@kernel
def _later(counts: int) -> int:
    """Every count after the earliest of a set: those that drawing can reach."""
    return int(np.int64(counts) ^ -np.int64(counts))
