"""How long a game takes and how much of it is luck, from its pool and its coach's results."""

from typing import NamedTuple

from upcard.coach.rating.scale import scale_of
from upcard.locales import Message, message
from upcard.pools import pool_facts
from upcard.rules import Game

SECONDS_A_MOVE = 3
LITTLE_LUCK, SOME_LUCK = 0.85, 0.5
"""The least share of shuffles that the best play wins."""


class Facts(NamedTuple):
    minutes: int | None
    """For a typical win."""
    wins: float | None
    """The share of shuffles that the best play wins, seeing only what a player does."""
    solved: float | None
    """The share that the solver wins, seeing every card."""

    @property
    def luck(self) -> Message | None:
        if self.wins is None:
            return None
        if self.wins >= LITTLE_LUCK:
            return message("Little luck")
        return message("Some luck") if self.wins >= SOME_LUCK else message("Mostly luck")


def facts(game: Game) -> Facts:
    """Where nothing is hidden, the best play is the solver's."""
    pool, wins = pool_facts(game), scale_of(game).coach
    if not pool.deals:
        return Facts(None, wins, None)
    solved = pool.deals / pool.tried
    if wins is None and not game.deal(1).unseen_count:
        wins = solved
    return Facts(max(1, round(pool.median * SECONDS_A_MOVE / 60)), wins, solved)
