"""What every route shares: the settings, the store and the clock."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from fastapi import Depends, Request

from upcard.store import Store, UnavailableError
from upcard.store.attempts import utc_day
from upcard.store.database import CONNECTIONS, WAIT_SECONDS
from upcard.web.settings import Settings

Clock = Callable[[], float]
"""Seconds since the epoch."""


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    now: Clock
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(CONNECTIONS))

    def today(self) -> date:
        return utc_day(self.now())


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(days=1), time(), UTC).timestamp()


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _database_turn(request: Request) -> AsyncIterator[None]:
    turns = request.app.state.site.turns
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            await turns.acquire()
    except TimeoutError:
        raise UnavailableError("too many requests are waiting for the database") from None
    try:
        yield
    finally:
        turns.release()


SiteDep = Annotated[Site, Depends(_site)]

database_turn = Depends(_database_turn, scope="function")
"""Routes that use the store queue here, so that a stalled database cannot take every thread."""
