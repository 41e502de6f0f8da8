"""Finding a sealed deal that can be won."""

from upcard.contests.sealed import shuffled
from upcard.rules import Game
from upcard.rules.cards import Cards
from upcard.solvers import Verdict, solve

CHECK_SECONDS = 1
MOST_SHUFFLES = 40


def can_check(game: Game) -> bool:
    """Whether the solver wins a fair share of a game's shuffles within `CHECK_SECONDS`."""
    return game.daily


def try_shuffle(game: Game) -> Cards | None:
    """A new shuffle, if the solver wins it in time. The line is thrown away."""
    pack = shuffled(game)
    solution = solve(game.lay_out(pack), quick=True, seconds=CHECK_SECONDS)
    return pack if solution.verdict is Verdict.WINNABLE else None
