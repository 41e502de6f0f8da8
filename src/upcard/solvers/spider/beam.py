"""Beam search: finds short wins, and proves nothing.

One level is one move. There is a beam for each number of deals left, because a deal always
looks like a setback and would never survive among the states that have not yet dealt.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.games.notation import Line
from upcard.games.spider import Spider
from upcard.solvers.solution import Budget
from upcard.solvers.spider.board import (
    DEAL,
    DEALS,
    MOST_MOVES,
    STATE_SIZE,
    Board,
    can_deal,
    deal_cost,
    has_room,
    hashes,
    is_stranded,
    is_won,
    lay_out,
    list_moves,
    play,
    spell,
)
from upcard.solvers.spider.costs import Weights
from upcard.solvers.spider.lean import lean_inline, lean_kernel

SEARCHING, WON, FAILED = range(3)

MOST_LEVELS = 400
STATES_PER_SLICE = 50_000
COST_RANGE = 1024
"""How far above a beam's cheapest child another may be, and still be considered."""

NONE = -1

BEAM = np.dtype([(name, np.int64) for name in ("size", "first", "best", "best_level", "retired")])
CHILD = np.dtype([(name, np.int32) for name in ("parent", "move", "cost", "next")])
STEP = np.dtype([("parent", np.int32), ("move", np.int32)])
PROGRESS = np.dtype([("level", np.int64), ("steps", np.int64)])


class Search(NamedTuple):
    states: NDArray[np.uint32]
    """By [level's parity, deals left * width + place in the beam]."""
    costs: NDArray[np.int32]
    origins: NDArray[np.int32]
    """Each state's last step."""
    steps: NDArray[np.void]
    beams: NDArray[np.void]
    children: NDArray[np.void]
    by_cost: NDArray[np.int32]
    """The first child of each cost; `next` links the others."""
    moves: NDArray[np.int32]
    seen: NDArray[np.uint32]
    """Hashes of recent states. A newer one overwrites an older one."""
    outlines: NDArray[np.uint8]
    """How many states of each outline the beam being filled holds."""
    progress: NDArray[np.void]
    width: int
    knobs: NDArray[np.int64]


KNOBS = np.array([16, 2, 40, 6, 1, 0, 0, 0])
STATS = [0]


def beam_search(position: Spider, weights: Weights, width: int, budget: Budget) -> Line | None:
    bits = width.bit_length()
    board, start = lay_out(position, weights, bits + 9)
    beams = int(start[DEALS]) + 1
    search = Search(
        states=np.empty((2, beams * width, STATE_SIZE), np.uint32),
        costs=np.zeros((2, beams * width), np.int32),
        origins=np.full((2, beams * width), NONE, np.int32),
        steps=np.empty(MOST_LEVELS * beams * width, STEP),
        beams=np.zeros(beams, BEAM),
        children=np.empty(width * MOST_MOVES, CHILD),
        by_cost=np.empty(COST_RANGE, np.int32),
        moves=np.empty((MOST_MOVES, 2), np.int32),
        seen=np.zeros(128 << bits, np.uint32),
        outlines=np.empty(16 << bits, np.uint8),
        progress=np.zeros(1, PROGRESS),
        width=width,
        knobs=KNOBS,
    )
    search.states[0, (beams - 1) * width] = start
    search.beams["size"][-1] = 1
    search.beams["best"] = np.iinfo(np.int64).max
    outcome = SEARCHING
    while outcome == SEARCHING and not budget.expired:
        outcome = _advance(board, search)
    STATS[0] += int(search.progress["steps"][0])
    if outcome != WON:
        return None
    moves, step = [], int(search.progress["steps"][0]) - 1
    while step != NONE:
        step, move = search.steps[step].item()
        moves.append(move)
    return spell(reversed(moves))


@lean_kernel
def _advance(board: Board, search: Search) -> int:
    """Search some more levels. After a win, the last step is the winning move."""
    progress = search.progress[0]
    pause = progress.steps + STATES_PER_SLICE
    while progress.steps < pause:
        before = progress.steps
        # Upwards, so that a beam is replaced only after the one below has taken its deals.
        for deals in range(len(search.beams)):
            if not search.beams[deals].retired:
                if _select(board, search, deals, _expand(board, search, deals)):
                    return WON
                _retire_if_stale(search, deals)
        progress.level += 1
        if progress.steps == before or progress.level == MOST_LEVELS:
            return FAILED
    return SEARCHING


@lean_inline
def _expand(board: Board, search: Search, deals: int) -> int:
    """List the children with so many deals left, and count them."""
    parity = search.progress[0].level & 1
    states, costs = search.states[parity], search.costs[parity]
    count, first = 0, deals * search.width
    for parent in range(first, first + search.beams[deals].size):
        for index in range(list_moves(board, states[parent], np.bool_(False), search.moves)):
            child = search.children[count]
            child.parent, child.move = parent, search.moves[index, 0]
            child.cost = costs[parent] + search.moves[index, 1]
            count += 1
    if deals + 1 < len(search.beams):
        first += search.width
        for parent in range(first, first + search.beams[deals + 1].size):
            if can_deal(states[parent]):
                child = search.children[count]
                child.parent, child.move = parent, DEAL
                child.cost = costs[parent] + deal_cost(board, states[parent])
                count += 1
    return count


@lean_inline
def _sort(search: Search, count: int) -> int:
    """Link the children by cost above the cheapest, and say how many costs that takes."""
    lowest = highest = search.children[0].cost
    for index in range(count):
        lowest = min(lowest, search.children[index].cost)
        highest = max(highest, search.children[index].cost)
    spread = min(highest - lowest + 1, COST_RANGE)
    for extra in range(spread):
        search.by_cost[extra] = NONE
    for index in range(count):
        child = search.children[index]
        extra = min(child.cost - lowest, spread - 1)
        child.next, search.by_cost[extra] = search.by_cost[extra], index
    return int(spread)


@lean_inline
def _select(board: Board, search: Search, deals: int, count: int) -> bool:
    """Fill a beam with its cheapest new children. Stops, and says so, at one that wins."""
    beam, progress = search.beams[deals], search.progress[0]
    old, new = progress.level & 1, ~progress.level & 1
    beam.size = 0
    if count == 0:
        return False
    width = search.width
    above = deals + search.knobs[3]
    if above < len(search.beams) and search.beams[above].size:
        width = width // search.knobs[4]
    for slot in range(len(search.outlines)):
        search.outlines[slot] = 0
    for extra in range(_sort(search, count)):
        index = search.by_cost[extra]
        while index != NONE:
            if beam.size == width or not has_room(board, np.int64(1)):
                return False
            child = search.children[index]
            index = child.next
            place = deals * search.width + beam.size
            state = search.states[new, place]
            play(board, search.states[old, child.parent], np.int64(child.move), state)
            if is_stranded(state) or not _admit(search, *hashes(board, state)):
                continue
            step = search.steps[progress.steps]
            step.parent, step.move = search.origins[old, child.parent], child.move
            search.costs[new, place], search.origins[new, place] = child.cost, progress.steps
            progress.steps += 1
            beam.size += 1
            if is_won(state):
                return True
    return False


@lean_inline
def _admit(search: Search, whole: np.uint64, outline: np.uint64) -> bool:
    """Turn away a state that was seen before, or that is too like others in the beam."""
    alike = outline & np.uint64(len(search.outlines) - 1)
    slot, tag = whole & np.uint64(len(search.seen) - 1), np.uint32(whole >> np.uint64(32))
    if search.outlines[alike] == search.knobs[1] or search.seen[slot] == tag:
        return False
    search.outlines[alike] += 1
    search.seen[slot] = tag
    return True


@lean_inline
def _retire_if_stale(search: Search, deals: int) -> None:
    beam, level = search.beams[deals], search.progress[0].level
    cost = search.costs[~level & 1, deals * search.width] + level * search.knobs[5]
    if beam.size and cost < beam.best:
        beam.best, beam.best_level = cost, level
    fed = deals + 1 < len(search.beams) and not search.beams[deals + 1].retired
    if not fed and level - beam.best_level > (search.knobs[0] if deals else search.knobs[2]):
        beam.retired, beam.size = True, 0
