"""A pool's facts, counted from its files."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache

from upcard.pools.pool import Grade, Pool, load_pool
from upcard.pools.schedule import Schedule, load_schedule
from upcard.rules import Game, game_named


@dataclass(frozen=True, slots=True)
class PoolFacts:
    game: str
    deals: int
    tried: int
    """The pool holds the deals that were won among the numbers from 1 to this."""
    median: int
    """Of the winning lines' lengths. Like the quartiles, it is the length of an actual line."""
    quartiles: tuple[int, int]
    days_scheduled: int
    distinct_dailies: int
    shortest: bool
    """Whether every line is proven shortest."""
    grades: dict[Grade, int]
    fair: int
    judged: int
    """How many of the deals have been tried for fairness."""


def pool_facts(game: str | Game) -> PoolFacts:
    """The facts of a game's own pool, counted once."""
    return _own_facts(game_named(game) if isinstance(game, str) else game)


@cache
def _own_facts(game: Game) -> PoolFacts:
    return count_facts(load_pool(game), load_schedule(game) if game.daily else ())


def count_facts(pool: Pool, schedule: Schedule) -> PoolFacts:
    pars = sorted(deal.par for deal in pool.deals) or [0]
    low, median, high = (pars[math.ceil(len(pars) * share) - 1] for share in (0.25, 0.5, 0.75))
    grades = Counter(deal.grade for deal in pool.deals)
    return PoolFacts(
        game=pool.game.name,
        deals=len(pool.deals),
        tried=pool.tried,
        median=median,
        quartiles=(low, high),
        days_scheduled=len(schedule),
        distinct_dailies=len(set(schedule)),
        shortest=bool(pool.deals) and all(deal.shortest for deal in pool.deals),
        grades={grade: grades[grade] for grade in Grade},
        fair=sum(bool(deal.fair) for deal in pool.deals),
        judged=sum(deal.fair is not None for deal in pool.deals),
    )
