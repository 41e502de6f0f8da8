"""Players that see only what a person would. `interface` says what each of them provides."""

from upcard.players.advice import Advice, Choice, CoachGame, advise, autoplay
from upcard.players.grades import Grade, Grading, grade, is_fair
from upcard.players.interface import Estimate
from upcard.players.reasons import Reason, explain
from upcard.players.registry import prepare

__all__ = [
    "Advice",
    "Choice",
    "CoachGame",
    "Estimate",
    "Grade",
    "Grading",
    "Reason",
    "advise",
    "autoplay",
    "explain",
    "grade",
    "is_fair",
    "prepare",
]
