"""Pools of winnable deals and their daily schedules. Reading them loads no solver."""

from upcard.pools.facts import PoolFacts, pool_facts
from upcard.pools.files import PoolError
from upcard.pools.pool import Grade, Pool, PoolDeal, load_pool
from upcard.pools.schedule import FIRST_DAY, daily_number

__all__ = [
    "FIRST_DAY",
    "Grade",
    "Pool",
    "PoolDeal",
    "PoolError",
    "PoolFacts",
    "daily_number",
    "load_pool",
    "pool_facts",
]
