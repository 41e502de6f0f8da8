"""Finding a sealed deal that can be won."""

from upcard.contests.sealed import shuffled
from upcard.rules import Game
from upcard.rules.cards import Cards
from upcard.solvers import Verdict, solve

CHECK_SECONDS = 1
MOST_SHUFFLES = 100
"""Scorpion needs the most: about one in five is won."""


def try_shuffle(game: Game) -> Cards | None:
    """A new shuffle, if the solver wins it in time. The line is thrown away."""
    pack = shuffled(game)
    solution = solve(game.lay_out(pack), quick=True, seconds=CHECK_SECONDS)
    return pack if solution.verdict is Verdict.WINNABLE else None
