"""How hard a deal is for a person: how often a simple player that sees no hidden card wins it.

Each family of games has a player in a module of its own name here. They bring Numba with them,
so they are loaded only when a play-out is asked for.
"""

from typing import NamedTuple

from upcard.pools.pool import Grade
from upcard.rules import Game

__all__ = ["PLAY_OUTS", "Rating", "rate"]

PLAY_OUTS = 100

# The least (wins, progress) of a medium deal and of an easy one. Progress only breaks ties.
# They cut each game's winnable deals into about thirds, as `benchmarks/grades.py` shows.
THRESHOLDS: dict[str, tuple[tuple[int, float], tuple[int, float]]] = {
    "tripeaks": ((29, 0), (75, 0)),
    "spider-1": ((46, 0), (77, 0)),
    "spider-2": ((0, 0.21), (5, 0)),
    "spider-4": ((0, 0.092), (0, 0.116)),
    "klondike-1": ((23, 0), (84, 0)),
    "klondike-3": ((1, 0), (12, 0)),
    "freecell": ((5, 0), (27, 0)),
    "pyramid": ((14, 0), (58, 0)),
}


class Rating(NamedTuple):
    grade: Grade
    wins: int
    """Out of `PLAY_OUTS`."""
    progress: float
    """How far the play-outs got on average, from 0 to 1 for all won."""


def rate(game: Game, number: int, *, first_seed: int = 0) -> Rating:
    """Play a deal out `PLAY_OUTS` times and grade it. Pools use the seeds from 0."""
    from upcard.pools.grading.play import play_outs

    reached = play_outs(game.deal(number), range(first_seed, first_seed + PLAY_OUTS))
    wins, progress = reached.count(1), sum(reached) / PLAY_OUTS
    medium, easy = THRESHOLDS[game.name]
    if (wins, progress) >= easy:
        return Rating(Grade.EASY, wins, progress)
    return Rating(Grade.MEDIUM if (wins, progress) >= medium else Grade.HARD, wins, progress)
