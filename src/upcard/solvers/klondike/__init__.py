"""Klondike: a complete search for the verdict, then a beam search for a short line."""

from upcard.rules import Position, deal
from upcard.solvers import replay
from upcard.solvers.klondike.nodes import pin_down, root_of
from upcard.solvers.klondike.notation import write_line
from upcard.solvers.klondike.shorten import shorten
from upcard.solvers.klondike.state import encode
from upcard.solvers.klondike.verdict import MAX_STATES, decide
from upcard.solvers.solution import Budget, Solution, Verdict

_WINNABLE_DEAL = 1


def warm_up() -> None:
    replay.warm_up()
    solve(deal("klondike-3", _WINNABLE_DEAL), Budget(polish=0.001))


def solve(position: Position, budget: Budget) -> Solution:
    start = encode(position)
    verdict, steps = decide(start, budget, limit=budget.share_of(MAX_STATES))
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)
    root = root_of(position, start)
    win, shortest = shorten(start, root, pin_down(start, root, steps), budget)
    return Solution(verdict, write_line(start, win.moves), shortest)
