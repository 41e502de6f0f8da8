"""Players that see only what a person would. `interface` says what each of them provides."""

from upcard.players.advice import Advice, Choice, PlayedGame, advise, autoplay
from upcard.players.grades import Grade, Rating, grade
from upcard.players.interface import Estimate
from upcard.players.reasons import Reason, explain
from upcard.players.registry import prepare

__all__ = [
    "Advice",
    "Choice",
    "Estimate",
    "Grade",
    "PlayedGame",
    "Rating",
    "Reason",
    "advise",
    "autoplay",
    "explain",
    "grade",
    "prepare",
]
