"""What every route shares: the settings, the store and the clock."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any

from cachetools import TTLCache
from fastapi import Depends, Request

from upcard.contests.daily import utc_day
from upcard.store import Store
from upcard.web.settings import Settings

Clock = Callable[[], float]
"""Seconds since the epoch."""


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
