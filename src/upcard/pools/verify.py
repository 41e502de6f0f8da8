"""Check a pool and its schedule against the rules."""

from collections import Counter
from collections.abc import Iterator

from upcard.pools.pool import Pool
from upcard.pools.schedule import Schedule
from upcard.rules import UpcardError


def find_faults(pool: Pool, schedule: Schedule) -> Iterator[str]:
    """Say what is wrong: a line that does not win, or a daily that repeats or has no line."""
    for deal in pool.deals:
        try:
            if not pool.game.deal(deal.number).replay(deal.line).won:
                yield f"deal {deal.number}: its line does not win"
        except UpcardError as error:
            yield f"deal {deal.number}: {error}"
    for number, days in Counter(schedule).items():
        if pool.find(number) is None:
            yield f"deal {number}: it is scheduled, but not in the pool"
        if days > 1:
            yield f"deal {number}: it is scheduled {days} times"
