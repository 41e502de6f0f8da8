"""Klondike: a complete search for the verdict, then a beam search for a short line."""

from typing import cast

import numpy as np

from upcard.solvers.klondike.beam import sweep
from upcard.solvers.klondike.nodes import pinned_down, root_of
from upcard.games import deal
from upcard.games.klondike import Klondike
from upcard.solvers.klondike.spelling import spell
from upcard.solvers.klondike.state import encode
from upcard.solvers.klondike.verdict import decide
from upcard.solvers.solution import Budget, Solution, Verdict


def warm_up() -> None:
    solve(cast(Klondike, deal("klondike-3", 1)), Budget(polish=0.001))


def solve(position: Klondike, budget: Budget) -> Solution:
    start = encode(position)
    verdict, moves = decide(start, budget)
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)
    root = root_of(position, start)
    line, extra = pinned_down(start.layout, root, np.array(moves), start.draw)
    if budget.polish:
        for width in (int(500 * budget.polish) + 2, int(8000 * budget.polish) + 2):
            line, extra = sweep(start, root, line, extra, width, budget)
    return Solution(verdict, spell(position, line.tolist()))
