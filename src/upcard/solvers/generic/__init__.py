"""A solver for any rules file: searches of growing size for a verdict, then for a shorter line."""

from typing import NamedTuple

import numpy as np

from upcard.rules import Position, deal
from upcard.solvers import replay
from upcard.solvers.generic import search as kernels
from upcard.solvers.generic.encoder import encode
from upcard.solvers.generic.encoding import Encoded, Record
from upcard.solvers.generic.moves import DOMINATED, SOUND_PRUNINGS, UNLIKELY_MOVES
from upcard.solvers.generic.notation import write_line
from upcard.solvers.generic.reserve import is_reserve_stuck
from upcard.solvers.generic.search import EXHAUSTED, PAUSED, new_search
from upcard.solvers.generic.weights import shaken, weights_for
from upcard.solvers.solution import UNKNOWN, UNWINNABLE, Budget, Solution, Verdict

SIZES = (3_000, 40_000, 400_000)
"""How many states each search before the last may keep."""
LARGEST, LARGEST_FOR_TWO_PACKS = 3_600_000, 2_400_000
"""With two packs a state is twice as large."""
SCOUT, MOST_SCOUTS = 30_000, 24
"""Where runs are sorted by suit, a search that has gone wrong seldom recovers, and losses are rare.
So small ones with shaken weights come before the large."""
POLISH = ((12, 20_000), (24, 60_000), (40, 150_000))
"""For each search for a shorter line: what a move costs, and its size at the default effort."""
_SLICE = 40_000
"""Moves tried between two looks at the clock."""
_NO_LIMIT = 1 << 30


class Outcome(NamedTuple):
    moves: list[int] | None
    exhausted: bool
    states: int


def warm_up() -> None:
    replay.warm_up()
    solve(deal("seahaven", 1), Budget(polish=0))


def solve(position: Position, budget: Budget, prunings: int = SOUND_PRUNINGS) -> Solution:
    start, rules = encode(position), position.game.rules
    weights = weights_for(rules)
    if _has_unlikely_moves(start.rules):
        prunings |= UNLIKELY_MOVES  # They multiply the states and seldom help, so they come last.
    largest = budget.share_of(LARGEST_FOR_TWO_PACKS if rules.pack.copies > 1 else LARGEST)
    sizes = [*(size for size in SIZES if 4 * size <= largest), largest]
    searches: list[tuple[int, int | None]] = [(size, None) for size in sizes]
    scouts = min(MOST_SCOUTS, largest // SCOUT) if start.rules["keeps_suits"] else 0
    searches[2:2] = [(SCOUT, seed) for seed in range(scouts)]
    while searches and not budget.expired:
        size, seed = searches[0]
        own = weights if seed is None else shaken(weights, seed)
        moves, exhausted, _ = run(start, own, size, budget, prunings)
        if moves is not None:
            line = write_line(position, moves)
            return Solution(Verdict.WINNABLE, _shortened(position, start, weights, line, budget))
        if not exhausted:
            del searches[0]
            if size == SIZES[1] and is_reserve_stuck(position, budget):
                return UNWINNABLE
        elif prunings & UNLIKELY_MOVES:
            prunings ^= UNLIKELY_MOVES
        else:
            return UNWINNABLE
    return UNKNOWN


def _has_unlikely_moves(rules: Record) -> bool:
    moves_off_parents = rules["carries_any"] and (rules["twins"] or not rules["builds_in_suit"])
    splits = rules["splits_freely"] and (moves_off_parents or rules["deals_to_tableau"])
    return bool(rules["take_back"] or splits or rules["keeps_suits"] or rules["discards"])


def _shortened(
    position: Position, start: Encoded, usual: Record, line: tuple[str, ...], budget: Budget
) -> tuple[str, ...]:
    weights = usual.copy()
    for weights["move"], size in POLISH if budget.polish else ():
        nodes = min(round(size * budget.polish), LARGEST_FOR_TWO_PACKS)
        # A state that is as good may be more moves from the win.
        prunings = SOUND_PRUNINGS ^ DOMINATED | UNLIKELY_MOVES
        if moves := run(start, weights, nodes, budget, prunings, len(line)).moves:
            line = min(line, write_line(position, moves), key=len)
    return line


def run(
    start: Encoded,
    weights: Record,
    size: int,
    budget: Budget,
    prunings: int = SOUND_PRUNINGS | UNLIKELY_MOVES,
    longest: int = _NO_LIMIT,
) -> Outcome:
    """One search of at most `size` states."""
    search = new_search(start, size, prunings, longest)
    node = kernels.begin(search, start.rules, weights)
    while node == PAUSED and not budget.expired:
        node = kernels.advance(search, start.rules, weights, _SLICE)
    states = int(search.status["size"][0])
    if node < 0:
        return Outcome(None, node == EXHAUSTED, states)
    line = np.empty(search.nodes["moves"][node], np.int64)
    count = kernels.trace(search, start.rules, node, line)
    return Outcome(line[:count][::-1].tolist(), False, states)
