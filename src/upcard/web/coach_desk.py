"""Where the coach works: threads apart from those that serve pages, behind short queues."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from fastapi import Depends, FastAPI, Request

from upcard.coach import Memory
from upcard.coach.warming import warming
from upcard.rules import Game
from upcard.web.settings import Settings

Result = TypeVar("Result")

# A review takes as long as dozens of hints, so fewer may wait, and in a queue of their own.
_HINTS_FOR_A_REVIEW = 4
_QUICK_QUEUE = 100
_RETRY = {"Retry-After": "3"}


class CoachRefusalError(Exception):
    """A refusal whose `code` tells a program what to do next."""

    def __init__(self, status: int, code: str, detail: str, **extra: object) -> None:
        super().__init__(detail)
        self.status = status
        self.body = {"detail": detail, "code": code, **extra}
        self.headers = _RETRY if status == 503 else {}


class Lane:
    """Threads with a bounded queue. Use it from the event loop only."""

    def __init__(self, threads: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "upcard-coach")
        self._free = threads + queue

    def check_room(self) -> None:
        if self._free <= 0:
            raise CoachRefusalError(503, "busy", "the coach is busy: try again in a few seconds")

    def start(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        """Queue work, or refuse at once. It keeps its place even if nobody waits any longer."""
        self.check_room()
        self._free -= 1
        running = asyncio.wrap_future(self._threads.submit(work))
        running.add_done_callback(self._release)
        return asyncio.shield(running)

    def _release(self, finished: asyncio.Future[Result]) -> None:
        self._free += 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True)
class Desk:
    reading: Lane
    marking: Lane
    """For the store, so that a stalled database holds up only the dailies."""
    hints: Lane
    reviews: Lane
    compiling: set[str]
    """The families whose kernels are not ready."""
    memory: Memory = field(default_factory=Memory)

    def check_ready(self, game: Game) -> None:
        if game.family in self.compiling:
            detail = (
                f"the coach is warming up for {game.family_title}: that can take a minute or two "
                "the first time that the site runs, and seconds after that"
            )
            raise CoachRefusalError(503, "warming_up", detail)


@asynccontextmanager
async def open_desk(app: FastAPI) -> AsyncIterator[None]:
    settings: Settings = app.state.settings
    threads, queue = settings.coach_threads, settings.coach_queue
    with (
        warming(settings.coach_warm_up) as compiling,
        closing(Lane(1, _QUICK_QUEUE)) as reading,
        closing(Lane(1, _QUICK_QUEUE)) as marking,
        closing(Lane(threads, queue)) as hints,
        closing(Lane(threads, queue // _HINTS_FOR_A_REVIEW)) as reviews,
    ):
        app.state.desk = Desk(reading, marking, hints, reviews, compiling)
        yield


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


DeskDep = Annotated[Desk, Depends(_desk)]
