"""The coach that sees every card: a verdict, a winning line, a rewind, and the solver's review."""

from upcard.coach.peek.advice import ADVICE_SECONDS, Advice, advise
from upcard.coach.peek.reviewing import REVIEW_SECONDS, Mistake, Review, review
from upcard.coach.peek.searching import SearchCache, Searcher
from upcard.coach.peek.wording import reasons

__all__ = [
    "ADVICE_SECONDS",
    "REVIEW_SECONDS",
    "Advice",
    "Mistake",
    "Review",
    "SearchCache",
    "Searcher",
    "advise",
    "reasons",
    "review",
]
