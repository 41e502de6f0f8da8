"""Sending a review's progress while its thread is still at work."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from upcard.web import coach_models as models
from upcard.web.coach_desk import Lane

_PROGRESS_STEP = 0.02

log = logging.getLogger("upcard.coach")


class _AbandonedError(Exception):
    """Nobody reads the review any longer."""


class ReviewStream:
    """A review at work in its thread, and the lines that it sends to the event loop."""

    def __init__(self, lane: Lane, work: Callable[[Callable[[float], None]], models.Review]):
        self._loop = asyncio.get_running_loop()
        self._events: asyncio.Queue[models.ReviewEvent] = asyncio.Queue()
        self._abandoned = threading.Event()
        self._reported = 0.0
        lane.start(lambda: self._run(work))

    async def lines(self) -> AsyncIterator[str]:
        event = models.ReviewEvent(progress=0)
        try:
            while True:
                yield event.model_dump_json(exclude_none=True) + "\n"
                if event.progress is None:
                    return
                event = await self._events.get()
        finally:
            self._abandoned.set()

    def _run(self, work: Callable[[Callable[[float], None]], models.Review]) -> None:
        try:
            self._report(0)
            self._send(models.ReviewEvent(review=work(self._report)))
        except _AbandonedError:
            pass
        except Exception:
            # The status has gone out already, so the stream itself must say that it failed.
            log.exception("A review failed.")
            self._send(models.ReviewEvent(detail="the review failed: try again"))

    def _report(self, share: float) -> None:
        if self._abandoned.is_set():
            raise _AbandonedError
        if share >= self._reported + _PROGRESS_STEP:
            self._reported = share
            self._send(models.ReviewEvent(progress=round(share, 2)))

    def _send(self, event: models.ReviewEvent) -> None:
        # The loop has closed if the server stopped meanwhile.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._events.put_nowait, event)
