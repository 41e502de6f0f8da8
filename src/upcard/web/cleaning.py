"""Each hour: forget abandoned attempts, and the replays that the operator no longer wants."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from fastapi.concurrency import run_in_threadpool

from upcard.store import UnavailableError
from upcard.web.site import Site

_EVERY_SECONDS = 3600


async def keep_clean(site: Site) -> None:
    """A batch at a time, so that players' writes come between."""
    store, last_dropped = site.store, 0
    while True:
        with suppress(UnavailableError):
            while await run_in_threadpool(store.attempts.clean, site.now()):
                pass
            if days := site.settings.replay_days:
                before = site.now() - timedelta(days).total_seconds()
                drop = store.results.drop_replays
                while (last := await run_in_threadpool(drop, before, last_dropped)) > last_dropped:
                    last_dropped = last
                while await run_in_threadpool(store.contests.drop_replays, before):
                    pass
        await asyncio.sleep(_EVERY_SECONDS)
