"""Recognising a daily deal under another name.

Suits are ignored throughout. Two unrelated shuffles agree in about a third of their cards by
either measure here, so a casual deal is not mistaken for a daily.
"""

from collections import Counter, defaultdict
from datetime import date
from functools import lru_cache

from upcard.pools import FIRST_DAY, daily_number
from upcard.rules import DAILY_GAMES, Game, Position
from upcard.rules.notation import STOCK

ALIKE = 0.75
"""The share of cards that must agree."""

Layout = dict[str, tuple[int, ...]]
"""The ranks in each pile at the start."""


def dailies_like(start: Position, day: date) -> list[Game]:
    """The games of this deal's family whose daily on `day` it would help to win."""
    if day < FIRST_DAY:
        return []
    layout = _layout(start)
    return [
        game
        for game in DAILY_GAMES.values()
        if game.family == start.game.family
        and _likeness(_daily_layout(game, daily_number(game, day)), layout) >= ALIKE
    ]


@lru_cache(maxsize=4 * len(DAILY_GAMES))
def _daily_layout(game: Game, number: int) -> Layout:
    return _layout(game.deal(number))


def _layout(start: Position) -> Layout:
    return {name: tuple(card.rank for card in pile.cards) for name, pile in start.piles().items()}


def _likeness(daily: Layout, other: Layout) -> float:
    return max(_with_ranks_renamed(daily, other), _with_piles_reordered(daily, other))


def _with_ranks_renamed(daily: Layout, other: Layout) -> float:
    """The share of places that agree once each rank is given its best-fitting new name."""
    renamed: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for name, pile in daily.items():
        for rank, other_rank in zip(pile, other[name], strict=True):
            renamed[rank][other_rank] += 1
    agreeing = sum(max(counts.values()) for counts in renamed.values())
    return agreeing / sum(map(len, daily.values()))


def _with_piles_reordered(daily: Layout, other: Layout) -> float:
    """The share of the columns' cards that agree, each column set beside the pile most like it.

    A pile of one card always finds its like, so in a game without columns the stock decides.
    """
    columns = [pile for name, pile in daily.items() if name != STOCK and len(pile) > 1]
    piles = columns or [daily[STOCK]]
    agreeing = sum(max(_agreement(pile, each) for each in other.values()) for pile in piles)
    return agreeing / sum(map(len, piles))


def _agreement(pile: tuple[int, ...], other: tuple[int, ...]) -> int:
    return sum(rank == other_rank for rank, other_rank in zip(pile, other, strict=False))
