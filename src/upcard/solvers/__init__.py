"""Solvers for every game, from any position. They see the face-down cards.

Each family of games has a module of its own name here, loaded on first use because it brings
Numba with it. The rules replay every line before it leaves this package.
"""

import time
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from upcard.rules import Game, MoveError, Position
from upcard.solvers.solution import Budget, Solution, Verdict

__all__ = ["Budget", "Solution", "SolverError", "Verdict", "prepare", "search", "solve"]


class SolverError(RuntimeError):
    """A solver proposed a line that does not win: a fault in Upcard, never in the input."""


class Solver(Protocol):
    """What a family's module provides. Both functions are safe to call from several threads."""

    def warm_up(self) -> None:
        """Compile or load every kernel and table that `solve` may need."""

    def solve(self, position: Any, budget: Budget) -> Solution:
        """Search from a position of this family that is not yet won."""


def solve(position: Position, *, quick: bool = False, seconds: float | None = None) -> Solution:
    """Find out whether a position can be won, and how.

    By default the solver looks for a short line; `quick` takes the first verdict. `seconds` caps
    the search, not counting the time that a game's kernels take to compile on first use.
    """
    prepare(position.game)
    deadline = None if seconds is None else time.monotonic() + seconds
    return search(position, Budget(polish=0.0 if quick else 1.0, deadline=deadline))


def search(position: Position, budget: Budget) -> Solution:
    """Solve within a budget, and have the rules replay the line."""
    if position.won:
        return Solution(Verdict.WINNABLE, shortest=True)
    solution = _solver(position.game.family).solve(position, budget)
    if solution.verdict is Verdict.WINNABLE:
        _check_wins(position, solution.line)
    return solution


def prepare(game: Game) -> None:
    """Compile or load a game's kernels now, so that no later search waits for them."""
    _solver(game.family)


@cache
def _solver(family: str) -> Solver:
    solver = cast(Solver, import_module(f"{__name__}.{family}"))
    solver.warm_up()
    return solver


def _check_wins(position: Position, line: tuple[str, ...]) -> None:
    try:
        end = position.replay(line)
    except MoveError as error:
        raise SolverError(f"the {position.game.name} solver broke the rules at {error}") from error
    if not end.won:
        raise SolverError(f"the {position.game.name} solver's line does not win")
