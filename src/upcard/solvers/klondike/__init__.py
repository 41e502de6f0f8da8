"""Klondike: a complete search for the verdict, then a beam search for a short line."""

from typing import cast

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
    return Solution(verdict, spell(position, moves))
