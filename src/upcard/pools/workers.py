"""Run one task over a stream of items, in order and in flat memory, on any standard executor."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from itertools import chain
from queue import SimpleQueue
from typing import TypeVar

from upcard.pools.executors import Crew, cluster, local_cores

Item = TypeVar("Item")
Answer = TypeVar("Answer")

BATCH_SECONDS = 0.05
"""Work enough to hide the cost of sending it, and little enough to keep answers flowing."""
MAX_BATCH = 128
BATCHES_AHEAD = 64
"""For each core: enough that the others stay busy while one spends seconds on a hard deal."""
FIRST_BATCHES_AHEAD = 8
"""The window opens gradually, since batches hold one item each until the pace is known."""


@dataclass(frozen=True, slots=True)
class Workers:
    """Where work runs: on `jobs` local cores (by default all), or behind a Dask scheduler."""

    jobs: int | None = None
    scheduler: str | None = None

    def map(
        self,
        task: Callable[[Item], Answer],
        chunks: Iterable[Sequence[Item]],
        warm_up: Callable[[Sequence[Item]], None],
    ) -> Generator[Answer, None, None]:
        """The task's answer for every item, in order. Closing the generator stops the workers.

        A chunk is the items at hand, such as a range or what one read brought; no answer waits
        for a later chunk. `warm_up` gets a chunk just before local workers start, so that they
        inherit its kernels instead of each compiling them.
        """
        chunks = iter(chunks)
        if self.scheduler is not None:
            with cluster(self.scheduler) as crew:
                yield from in_order(crew, task, chunks)
            return
        cores = self.jobs or available_cores()
        for chunk in chunks:
            if cores == 1 or len(chunk) < 2:
                yield from map(task, chunk)
            else:
                warm_up(chunk)
                with local_cores(cores) as crew:
                    yield from in_order(crew, task, chain([chunk], chunks))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Pace:
    """Sizes each batch by the time that the last ones took."""

    def __init__(self) -> None:
        self._items = self._seconds = 0.0
        self._size = 1

    def record(self, items: int, seconds: float) -> None:
        self._items = 0.9 * self._items + items
        self._seconds = 0.9 * self._seconds + seconds
        fitting = BATCH_SECONDS * self._items / max(self._seconds, 1e-9)
        self._size = max(1, int(min(fitting, self._items, MAX_BATCH)))

    def batches(self, chunks: Iterable[Sequence[Item]]) -> Iterator[Sequence[Item]]:
        for chunk in chunks:
            start = 0
            while batch := chunk[start : start + self._size]:
                yield batch
                start += len(batch)


def _run_batch(task: Callable[[Item], Answer], batch: Sequence[Item]) -> tuple[list[Answer], float]:
    started = time.perf_counter()
    answers = [task(item) for item in batch]
    return answers, time.perf_counter() - started


def in_order(
    crew: Crew, task: Callable[[Item], Answer], chunks: Iterable[Sequence[Item]]
) -> Generator[Answer, None, None]:
    """`Executor.map` submits everything first. Here a thread submits only a window ahead."""
    submitted: SimpleQueue[Future[tuple[list[Answer], float]] | Exception | None] = SimpleQueue()
    window = crew.cores * FIRST_BATCHES_AHEAD
    room = threading.Semaphore(window)
    stopped = threading.Event()
    pace = _Pace()

    def feed() -> None:
        try:
            for batch in pace.batches(chunks):
                room.acquire()
                if stopped.is_set():
                    return
                submitted.put(crew.executor.submit(_run_batch, task, batch))
            submitted.put(None)
        except Exception as error:
            submitted.put(error)

    # A daemon, because it may be waiting on a pipe that never closes.
    threading.Thread(target=feed, daemon=True).start()
    try:
        while (future := submitted.get()) is not None:
            if isinstance(future, Exception):
                raise future
            while not wait([future], timeout=1).done:
                crew.check()
            answers, seconds = future.result()
            pace.record(len(answers), seconds)
            widening = window < crew.cores * BATCHES_AHEAD
            window += widening
            room.release(1 + widening)
            yield from answers
    finally:
        stopped.set()
        room.release()
