"""The coach: hints that keep the win, the last winnable move, and the review of a game.

Importing this loads no solver. See docs/coach.md for the method.
"""

from upcard.coach.advice import ADVICE_SECONDS, Advice, advise
from upcard.coach.fairness import dailies_like
from upcard.coach.history import History
from upcard.coach.reviewing import REVIEW_SECONDS, Mistake, Review, review
from upcard.coach.thinking import Memory, Thinker
from upcard.coach.wording import reasons

__all__ = [
    "ADVICE_SECONDS",
    "REVIEW_SECONDS",
    "Advice",
    "History",
    "Memory",
    "Mistake",
    "Review",
    "Thinker",
    "advise",
    "dailies_like",
    "reasons",
    "review",
]
