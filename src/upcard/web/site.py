"""What every route shares: the settings, the store and the clock."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import wraps
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request

from upcard.store import Store, UnavailableError
from upcard.store.attempts import utc_day
from upcard.store.database import CONNECTIONS
from upcard.web.settings import Settings

PATIENCE_SECONDS = 12

Clock = Callable[[], float]
"""Seconds since the epoch."""

_Parameters = ParamSpec("_Parameters")
_Answer = TypeVar("_Answer")
_database_threads = ThreadPoolExecutor(CONNECTIONS, "database")


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    now: Clock

    def today(self) -> date:
        return utc_day(self.now())


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(days=1), time(), UTC).timestamp()


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


SiteDep = Annotated[Site, Depends(_site)]


def uses_database(
    route: Callable[_Parameters, _Answer],
) -> Callable[_Parameters, Awaitable[_Answer]]:
    """Run a route on threads kept for the database, so that a stalled one holds up nothing else."""

    @wraps(route)
    async def queued(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Answer:
        answer = asyncio.wrap_future(_database_threads.submit(route, *args, **kwargs))
        try:
            # Giving up takes the work off the queue. Work that has begun may yet commit, which
            # is why a result can be sent again.
            return await asyncio.wait_for(answer, PATIENCE_SECONDS)
        except TimeoutError:
            raise UnavailableError("the database did not answer in time") from None

    return queued
