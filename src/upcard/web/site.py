"""What every route shares: the settings, the store and the clock."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from cachetools import TTLCache
from fastapi import Depends, Request

from upcard.contests.daily import utc_day
from upcard.store import Store, UnavailableError
from upcard.store.database import CONNECTIONS
from upcard.web.settings import Settings

PATIENCE_SECONDS = 12

Clock = Callable[[], float]
"""Seconds since the epoch."""

_Parameters = ParamSpec("_Parameters")
_Answer = TypeVar("_Answer")
_database_threads = ThreadPoolExecutor(CONNECTIONS, "database")


class Recent:
    """Answers that may be given again for a second. Threads may share it."""

    def __init__(self) -> None:
        self._answers: TTLCache[Hashable, Any] = TTLCache(maxsize=200, ttl=1)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._answers.get(key)

    def put(self, key: Hashable, answer: Any) -> None:
        with self._lock:
            self._answers[key] = answer


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    now: Clock
    busy_boards: Recent = field(default_factory=Recent)

    def today(self) -> date:
        return utc_day(self.now())


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


SiteDep = Annotated[Site, Depends(_site)]


async def on_database_thread(
    work: Callable[_Parameters, _Answer], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
) -> _Answer:
    """Work on threads kept for the database, so that a stalled one holds up nothing else."""
    try:
        # Giving up takes the work off the queue. Work that has begun may yet commit, which is why
        # a result or a move can be sent again.
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.wrap_future(_database_threads.submit(work, *args, **kwargs))
    except TimeoutError:
        raise UnavailableError("the database did not answer in time") from None


def uses_database(
    route: Callable[_Parameters, _Answer],
) -> Callable[_Parameters, Awaitable[_Answer]]:
    """Run a whole route on a database thread."""

    @wraps(route)
    async def queued(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Answer:
        return await on_database_thread(route, *args, **kwargs)

    return queued
