"""Whether a deal can be won without luck, and how much skill that takes."""

from enum import StrEnum
from typing import NamedTuple

from upcard.players.advice import autoplay
from upcard.players.interface import LIGHT
from upcard.players.registry import load_player, player_name
from upcard.rules import Position

PLAY_OUTS = 10
USUAL_THRESHOLDS = 80, 30
"""The fewest wins in a hundred of an easy deal and of a medium one."""
THRESHOLDS = {"spider-4": (20, 10)}
"""For the games of which a modest player usually wins no deal."""
CAREFUL_GAMES, USUAL_CAREFUL_WINS = 6, 4
CAREFUL_WINS = {"spider-4": 2, "forty-thieves": 2}
"""Where quick play, however careful, is far weaker than the coach."""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Grading(NamedTuple):
    grade: Grade
    wins: int
    """In a hundred."""


def grade(start: Position, *, first_seed: int = 0) -> Grading:
    """Play a deal out `PLAY_OUTS` times and grade it. Pools use the seeds from 0."""
    seeds = range(first_seed, first_seed + PLAY_OUTS)
    wins = 100 * load_player(player_name(start)).quick_wins(start, seeds, False) // PLAY_OUTS
    easy, medium = THRESHOLDS.get(start.game.name, USUAL_THRESHOLDS)
    if wins >= easy:
        return Grading(Grade.EASY, wins)
    return Grading(Grade.MEDIUM if wins >= medium else Grade.HARD, wins)


def is_fair(start: Position) -> bool:
    """Whether the coach wins a deal blind, and not by a guess that could as well have gone wrong.

    Quick, careful games that settle close choices in other ways must mostly win it too.
    """
    if not start.unseen_count:
        return autoplay(start, LIGHT).won or autoplay(start).won
    player = load_player(player_name(start))
    needed = CAREFUL_WINS.get(start.game.name, USUAL_CAREFUL_WINS)
    for seed in range(CAREFUL_GAMES):
        if 0 < needed <= CAREFUL_GAMES - seed:
            needed -= player.quick_wins(start, range(seed, seed + 1), True)
    return not needed and autoplay(start).won
