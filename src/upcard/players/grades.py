"""How hard a deal is for a person: how often a modest setting of its player wins it."""

from enum import StrEnum
from typing import NamedTuple

from upcard.players.registry import load_player, player_name
from upcard.rules import Position

PLAY_OUTS = 10
USUAL_THRESHOLDS = 80, 30
"""The fewest wins in a hundred of an easy deal and of a medium one."""
THRESHOLDS = {"spider-4": (20, 10)}
"""For the games of which a modest player usually wins no deal."""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Rating(NamedTuple):
    grade: Grade
    wins: int
    """In a hundred."""


def grade(start: Position, *, first_seed: int = 0) -> Rating:
    """Play a deal out `PLAY_OUTS` times and grade it. Pools use the seeds from 0."""
    seeds = range(first_seed, first_seed + PLAY_OUTS)
    wins = 100 * load_player(player_name(start)).modest_wins(start, seeds) // PLAY_OUTS
    easy, medium = THRESHOLDS.get(start.game.name, USUAL_THRESHOLDS)
    if wins >= easy:
        return Rating(Grade.EASY, wins)
    return Rating(Grade.MEDIUM if wins >= medium else Grade.HARD, wins)
