"""How hard a deal is for a person: how often a modest setting of its player wins it."""

from enum import StrEnum
from typing import NamedTuple

from upcard.players.registry import load_player, player_name
from upcard.rules import Position

PLAY_OUTS = 20
EASY, MEDIUM = 15, 5
"""The fewest wins of an easy deal and of a medium one."""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Rating(NamedTuple):
    grade: Grade
    wins: int
    """Out of `PLAY_OUTS`."""


def grade(start: Position, *, first_seed: int = 0) -> Rating:
    """Play a deal out `PLAY_OUTS` times and grade it. Pools use the seeds from 0."""
    seeds = range(first_seed, first_seed + PLAY_OUTS)
    wins = load_player(player_name(start)).modest_wins(start, seeds)
    return Rating(
        Grade.EASY if wins >= EASY else Grade.MEDIUM if wins >= MEDIUM else Grade.HARD, wins
    )
