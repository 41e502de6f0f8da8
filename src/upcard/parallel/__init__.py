"""Run one task over a stream of items, in order and in flat memory, on any standard executor."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from queue import Empty, Queue, SimpleQueue
from typing import TypeVar

from upcard.parallel.executors import WorkerPool, available_cores, cluster, local_cores

Item = TypeVar("Item")
Answer = TypeVar("Answer")

BATCH_SECONDS = 0.05
"""Work enough to hide the cost of sending it, and little enough to keep answers flowing."""
GATHER_SECONDS = 0.002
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
            with cluster(self.scheduler) as pool:
                yield from in_order(pool, task, chunks)
            return
        for chunk in chunks:
            if len(chunk) < 2 or (cores := self.jobs or available_cores()) == 1:
                yield from map(task, chunk)
            else:
                warm_up(chunk)
                with local_cores(cores) as pool:
                    yield from in_order(pool, task, chain([chunk], chunks))


def as_they_arrive(items: Iterable[Item], most: int) -> Iterator[list[Item]]:
    """Chunks of the items that a slow source, such as a pipe, has given so far."""
    arrived: Queue[tuple[Item] | Exception | None] = Queue(most)

    def read() -> None:
        try:
            for item in items:
                arrived.put((item,))
            arrived.put(None)
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    entry: tuple[Item] | Exception | None = None
    while True:
        chunk: list[Item] = []
        with suppress(Empty):
            while len(chunk) < most:
                entry = arrived.get(timeout=GATHER_SECONDS if chunk else None)
                if not isinstance(entry, tuple):
                    break
                chunk += entry
        if chunk:
            yield chunk
        if isinstance(entry, Exception):
            raise entry
        if entry is None:
            return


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
    pool: WorkerPool, task: Callable[[Item], Answer], chunks: Iterable[Sequence[Item]]
) -> Generator[Answer, None, None]:
    """`Executor.map` submits everything first. Here a thread submits only a window ahead."""
    submitted: SimpleQueue[Future[tuple[list[Answer], float]] | Exception | None] = SimpleQueue()
    window = pool.cores * FIRST_BATCHES_AHEAD
    room = threading.Semaphore(window)
    stopped = threading.Event()
    pace = _Pace()

    def feed() -> None:
        try:
            for batch in pace.batches(chunks):
                room.acquire()
                if stopped.is_set():
                    return
                submitted.put(pool.executor.submit(_run_batch, task, batch))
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
                pool.check()
            answers, seconds = future.result()
            pace.record(len(answers), seconds)
            widening = window < pool.cores * BATCHES_AHEAD
            window += widening
            room.release(1 + widening)
            yield from answers
    finally:
        stopped.set()
        room.release()
