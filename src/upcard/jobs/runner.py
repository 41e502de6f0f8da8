"""Claims jobs, keeps their leases while they run, and holds them to their budgets."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from upcard.store.errors import UnavailableError
from upcard.store.jobs import Job, JobKind, Jobs

LEASE_SECONDS = 20
"""How long a dead worker's job stays its own. A living one renews the lease four times as often."""
IDLE_SECONDS = 2
"""How soon a job is noticed that another process added and did not take."""
RETRY_SECONDS = 5

log = logging.getLogger("upcard.jobs")


class Handler(NamedTuple):
    """How one kind of job is done, and its budget."""

    work: Callable[[Job], Awaitable[None]]
    """It must be harmless to repeat: a worker may die between the work and the job's removal."""
    seconds: float
    """For each try, which is then cancelled."""
    tries: int


class JobRunner:
    """Runs one job of each kind at a time, so that no kind waits behind another."""

    def __init__(
        self,
        jobs: Jobs,
        handlers: Mapping[JobKind, Handler],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._jobs, self._handlers, self._now = jobs, handlers, clock
        self._loop = asyncio.get_running_loop()
        self._news = {kind: asyncio.Event() for kind in handlers}

    async def run(self) -> None:
        """Until it is cancelled. Jobs under way are then handed back."""
        async with asyncio.TaskGroup() as kinds:
            for kind in self._handlers:
                kinds.create_task(self._serve(kind))

    def wake(self) -> None:
        """Look for jobs now. Any thread may call this."""
        for news in self._news.values():
            self._loop.call_soon_threadsafe(news.set)

    async def _serve(self, kind: JobKind) -> None:
        while True:
            self._news[kind].clear()
            with suppress(UnavailableError):
                while job := await asyncio.to_thread(self._claim, kind):
                    await self._try(kind, job)
                    self.wake()  # One job may have added another.
            with suppress(TimeoutError):
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._news[kind].wait()

    def _claim(self, kind: JobKind) -> Job | None:
        now = self._now()
        return self._jobs.claim(kind, now, now + LEASE_SECONDS)

    async def _try(self, kind: JobKind, job: Job) -> None:
        handler = self._handlers[kind]
        # Tries are counted as they are claimed, so a job that kills its worker is given up too.
        if job.tries > handler.tries:
            log.error("Gave up a %s job for %s after %d tries.", kind, job.subject, handler.tries)
            return await asyncio.to_thread(self._jobs.remove, job)
        try:
            if await self._work_under_lease(handler, job):
                await asyncio.to_thread(self._jobs.remove, job)
        except asyncio.CancelledError:
            with suppress(UnavailableError):
                await asyncio.to_thread(self._jobs.hand_back, job, 0)
            raise
        except UnavailableError:
            await asyncio.to_thread(self._jobs.hand_back, job, self._now() + RETRY_SECONDS)
        except Exception:
            log.exception("A %s job for %s failed.", kind, job.subject)
            await asyncio.to_thread(self._jobs.put_off, job, self._now() + RETRY_SECONDS)
        return None

    async def _work_under_lease(self, handler: Handler, job: Job) -> bool:
        """False if the job was cancelled meanwhile, or has passed to another worker."""
        working = asyncio.ensure_future(handler.work(job))
        try:
            async with asyncio.timeout(handler.seconds):
                while not (await asyncio.wait([working], timeout=LEASE_SECONDS / 4))[0]:
                    with suppress(UnavailableError):
                        until = self._now() + LEASE_SECONDS
                        if not await asyncio.to_thread(self._jobs.put_off, job, until):
                            return False
        finally:
            working.cancel()
        working.result()
        return True
