"""The two executors: processes on this machine, and a Dask cluster."""

import logging
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, TypeVar

from upcard.rules import UpcardError
from upcard.rules.errors import quote

Result = TypeVar("Result")

CONNECT_SECONDS = 10
CLOSE_SECONDS = 2
MIN_CLUSTER_CORES = 4
"""Work is sent ahead for at least this many cores, since workers may join later."""

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}")
_WINDOWS_MAX_PROCESSES = 61

_between_tasks = threading.Lock()
"""Held in a worker process except while it runs a task."""


class Crew(NamedTuple):
    """An executor that is ready for work."""

    executor: Executor
    cores: int
    check: Callable[[], None] = lambda: None
    """Raises if the answers still awaited can no longer come."""


class ClusterError(UpcardError):
    """The call names a cluster that cannot be used."""


class WorkerError(RuntimeError):
    """The workers were lost before the work was done."""


@contextmanager
def local_cores(cores: int) -> Iterator[Crew]:
    """Worker processes that end with the block, or with this process however it dies."""
    # A fork inherits the loaded kernels, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    if sys.platform == "win32":
        cores = min(cores, _WINDOWS_MAX_PROCESSES)
    stopped, stop = context.Pipe(duplex=False)
    with stopped, stop, _LocalPool(cores, context, _start_worker, (stopped,)) as executor:
        try:
            executor.submit(int).result()  # Forks now, before the caller starts any thread.
            yield Crew(executor, cores)
        except BrokenExecutor:
            raise WorkerError("a worker process died; if memory ran out, lower --jobs") from None
        finally:
            stop.send(None)


class _LocalPool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(_run_task, fn, *args, **kwargs)


def _run_task(task: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    _between_tasks.release()
    try:
        return task(*args, **kwargs)
    finally:
        _between_tasks.acquire()


def _start_worker(stopped: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report.
    _between_tasks.acquire()
    threading.Thread(target=_end_with_parent, args=(stopped,), daemon=True).start()


def _end_with_parent(stopped: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stopped, parent.sentinel])
    # Dying halfway through sending an answer would leave the parent waiting for the rest.
    _between_tasks.acquire(timeout=1)
    os._exit(0)


@contextmanager
def cluster(address: str) -> Iterator[Crew]:
    """An executor on a Dask scheduler, which reruns a lost worker's tasks."""
    if not _ADDRESS.fullmatch(address):
        raise ClusterError(f"{quote(address)} is not a scheduler's address: write tcp://HOST:PORT")
    try:
        import distributed
    except ImportError:
        raise ClusterError("--scheduler needs Dask: pip install 'upcard[cluster]'") from None
    # Dask logs a traceback for each failure that it also raises.
    for logger in list(logging.root.manager.loggerDict):
        if logger.startswith(("distributed", "tornado", "asyncio")):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from None

    def check() -> None:
        # Dask never completes a future whose answer it was fetching when the scheduler died.
        if client.status != "running":
            raise CancelledError

    try:
        cores = sum(client.nthreads().values())
        if not cores:
            logging.getLogger(__name__).warning("Waiting for a worker to join %s", address)
        yield Crew(client.get_executor(pure=False), max(cores, MIN_CLUSTER_CORES), check)
    except distributed.KilledWorker:
        raise WorkerError("one task killed several workers: they may need more memory") from None
    except (CancelledError, distributed.client.ClosedClientError):
        raise WorkerError(f"lost the scheduler at {address}") from None
    finally:
        with suppress(OSError):
            client.close(timeout=CLOSE_SECONDS)
