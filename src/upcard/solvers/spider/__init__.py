"""Spider: beam searches for short wins, and a complete search for proofs."""

from upcard.games import find_game
from upcard.games.spider import Spider
from upcard.solvers.solution import UNKNOWN, Budget, Solution, Verdict
from upcard.solvers.spider.beam import beam_search
from upcard.solvers.spider.complete import complete_search
from upcard.solvers.spider.costs import Weights

STAGES = ((30, 13), (150, 17), (800, 20), (4000, 22))
POLISH_WIDTH = 2000


def warm_up() -> None:
    position = find_game("spider-1").deal(1)
    assert isinstance(position, Spider)
    beam_search(position, Weights(), 1, Budget())
    complete_search(position, Weights(), 10, Budget())


def solve(position: Spider, budget: Budget) -> Solution:
    solution = _first_verdict(position, budget)
    width = round(POLISH_WIDTH * min(budget.polish, 10))
    if solution.verdict is Verdict.WINNABLE and width:
        line = beam_search(position, Weights(), width, budget)
        if line and len(line) < len(solution.line):
            return Solution(Verdict.WINNABLE, line)
    return solution


def _first_verdict(position: Spider, budget: Budget) -> Solution:
    for width, bits in STAGES:
        if line := beam_search(position, Weights(), width, budget):
            return Solution(Verdict.WINNABLE, line)
        solution = complete_search(position, Weights(), bits, budget)
        if solution != UNKNOWN:
            return solution
    return UNKNOWN
