"""Whether code that knows only some rules can take a game.

A kernel lists the terms that it was written for. Every field of the tables is a term once it leaves
its default, so a rule that is added later is unknown to each kernel until it lists that too.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from fnmatch import fnmatchcase
from functools import cache

from upcard.rules.errors import UpcardError
from upcard.rules.game import Game

_NOT_PLAY = {"name", "role", "suit", "place", "covers", "face_down"}
_NOT_PLAY |= {"piles", "deal", "first_cards", "sinks_kings", "shuffle", "score", "points"}
"""Fields that say only where piles lie, how they start and what is counted."""


class UnsupportedRulesError(UpcardError):
    """A game has a rule that a solver or player does not know, or is too large for it."""


@cache
def unknown_terms(game: Game, known: str) -> list[str]:
    """The game's terms that match none of the patterns in `known`.

    >>> from upcard import find_game
    >>> unknown_terms(find_game("golf", {"wrap": True}), "Rules.* column.* stock.* waste.*")
    ['Neighbour.wrap=True']
    """
    rules = game.rules
    by_pile = {(pile.role, frozenset(_terms(pile, pile.role))) for pile in rules.piles}
    roles = [role for role, _ in by_pile]
    terms = {f"{role}.unlike" for role in roles if roles.count(role) > 1}
    terms = terms.union(_terms(rules, "Rules"), *(terms for _, terms in by_pile))
    patterns = known.split()
    return sorted(term for term in terms if not any(fnmatchcase(term, each) for each in patterns))


def _terms(table: object, name: str) -> Iterator[str]:
    assert is_dataclass(table)
    for field in fields(table):
        value = getattr(table, field.name)
        if field.name in _NOT_PLAY or value == field.default:
            continue
        for each in value if isinstance(value, tuple) else (value,):
            yield f"{name}.{field.name}={type(each).__name__ if is_dataclass(each) else each}"
            if is_dataclass(each):
                yield from _terms(each, type(each).__name__)
