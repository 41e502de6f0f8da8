"""What every route shares: the settings, the store and the clock."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import wraps
from time import monotonic
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request

from upcard.store import Store, UnavailableError
from upcard.store.attempts import utc_day
from upcard.store.database import CONNECTIONS, WAIT_SECONDS
from upcard.web.settings import Settings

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
        deadline = monotonic() + WAIT_SECONDS

        def run() -> _Answer:
            if monotonic() > deadline:
                raise UnavailableError("too many requests are waiting for the database")
            return route(*args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(_database_threads, run)

    return queued
