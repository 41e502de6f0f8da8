"""The coach that sees every card: a verdict, a winning line, a rewind, and the solver's review."""

from upcard.coach.peek.advice import ADVICE_SECONDS, Peek, advise
from upcard.coach.peek.reviewing import REVIEW_SECONDS, Hindsight, Misstep, review
from upcard.coach.peek.searching import SearchCache, Searcher

__all__ = [
    "ADVICE_SECONDS",
    "REVIEW_SECONDS",
    "Hindsight",
    "Misstep",
    "Peek",
    "SearchCache",
    "Searcher",
    "advise",
    "review",
]
