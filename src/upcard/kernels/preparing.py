"""Filling Numba's cache from a child process, since compiling would stall the server's own."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from filelock import FileLock
from platformdirs import user_cache_path

from upcard.parallel.executors import local_cores

Loader = Callable[[str], None]
"""Compiles the kernels that go by a name, or loads them from the cache."""

_CACHE_VARIABLE = "NUMBA_CACHE_DIR"
_POLL_SECONDS = 0.2

log = logging.getLogger("upcard.coach")


class CompileQueue:
    """The kernels that are not ready yet, in the order that they will be. Threads may share it."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._waiting = list(names)
        self._asked_for: set[str] = set()
        self._lock = threading.Lock()

    def ask_for(self, names: set[str]) -> bool:
        """Whether these are ready. If not, they go ahead of all that nobody has asked for."""
        with self._lock:
            missing = names.intersection(self._waiting)
            self._asked_for |= missing
            self._waiting.sort(key=lambda name: name not in self._asked_for)
        return not missing

    async def wait(self, names: set[str]) -> None:
        while not self.ask_for(names):
            await asyncio.sleep(_POLL_SECONDS)

    @property
    def waiting(self) -> list[str]:
        with self._lock:
            return self._waiting.copy()

    def remove(self, *names: str) -> None:
        with self._lock:
            self._waiting = [name for name in self._waiting if name not in names]


@contextmanager
def preparing(names: Iterable[str], load: Loader) -> Iterator[CompileQueue]:
    """Compile and load some kernels while the block runs."""
    queue, stopping = CompileQueue(names), threading.Event()
    with _kernel_folder() as folder, ExitStack() as running:
        if queue.waiting:
            work = (queue, load, folder / "compiling.lock", stopping)
            child = running.enter_context(local_cores(1, fork=False)).executor
            threading.Thread(target=_direct, args=(child, *work), daemon=True).start()
            running.callback(stopping.set)
        yield queue


def _direct(
    child: Executor, queue: CompileQueue, load: Loader, lock: Path, stopping: threading.Event
) -> None:
    compiled = False
    try:
        while queue.waiting:
            name = queue.waiting[0]
            if not child.submit(_is_cached, load, name, lock).result():
                if not compiled:
                    log.info("Compiling the coach, which can take a minute or two, once.")
                compiled = True
                child.submit(_compile, load, name, lock).result()
            # Loading takes a moment, which would otherwise fall on the first player to ask.
            load(name)
            queue.remove(name)
        if compiled:
            log.info("The coach is compiled.")
    except Exception:
        if not stopping.is_set():
            log.warning("Not compiled ahead, and so slow at first: %s.", ", ".join(queue.waiting))
    finally:
        queue.remove(*queue.waiting)
        child.shutdown(wait=False)


def _compile(load: Loader, name: str, lock: Path) -> None:
    # Each worker has a child. One compiles, and the others then find its work.
    with FileLock(lock):
        load(name)


class _NotCachedError(Exception):
    pass


def _is_cached(load: Loader, name: str, lock: Path) -> bool:
    from upcard.kernels.compiling import on_first_compile

    def give_up() -> None:
        raise _NotCachedError

    try:
        with on_first_compile(give_up):
            _compile(load, name, lock)
    except _NotCachedError:
        return False
    return True


@contextmanager
def _kernel_folder() -> Iterator[Path]:
    """The folder that Numba will write to, which is a temporary one if it has no other.

    Numba tries its variable, then the source's own folder, then the user's cache.
    """
    chosen = [Path(os.environ[_CACHE_VARIABLE])] if os.environ.get(_CACHE_VARIABLE) else []
    beside_source = Path(__file__).parent / "__pycache__"
    usable = next(filter(_writable, (*chosen, beside_source, user_cache_path("numba"))), None)
    with ExitStack() as cleanup:
        if usable is None:
            usable = Path(cleanup.enter_context(TemporaryDirectory(prefix="upcard-kernels-")))
            os.environ[_CACHE_VARIABLE] = str(usable)
            cleanup.callback(os.environ.pop, _CACHE_VARIABLE)
        yield usable


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
