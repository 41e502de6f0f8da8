"""Filling Numba's cache from a child process, since compiling would stall the server's own.

Kernels go by the name of their module, such as `players.spider`. Run as a module, this is the
child: it reads one name at a time, and prints it back once those kernels are on disk, with a word
of warning first if it has to compile any.
"""

import asyncio
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
from filelock import FileLock
from platformdirs import user_cache_path

from upcard import players, solvers
from upcard.players.registry import player_name
from upcard.rules import GAMES, Game, Position
from upcard.solvers.registry import solvers_for

_CACHE_VARIABLE = "NUMBA_CACHE_DIR"
_COMPILING = "compiling"
_POLL_SECONDS = 0.2
_FIRST = ("players.tripeaks", "players.spider", "solvers.tripeaks", "solvers.spider")

log = logging.getLogger("upcard.coach")


def solver_kernels(position: Position) -> set[str]:
    return {f"solvers.{choice.name}" for choice in solvers_for(position)}


def player_kernels(position: Position) -> set[str]:
    name = player_name(position)
    return solver_kernels(position) if name == "solver" else {f"players.{name}"}


@cache
def every_kernel() -> dict[str, Game]:
    """In the order to compile them, each with a game that needs it."""
    needed: dict[str, Game] = {}
    for game in GAMES.values():
        start = game.deal(1)
        for name in sorted(player_kernels(start) | solver_kernels(start)):
            needed.setdefault(name, game)
    return {name: needed[name] for name in _FIRST} | needed


def load(name: str) -> None:
    """Compile these kernels, or load them from the cache."""
    package, _, module = name.partition(".")
    if package == "solvers":
        solvers.load(module)
    else:
        players.prepare(every_kernel()[name])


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
def compiling(wanted: bool = True) -> Iterator[CompileQueue]:
    """Compile and load every kernel while the block runs."""
    with _kernel_folder() as folder:
        if not wanted:
            yield CompileQueue()
            return
        queue, stopping = CompileQueue(every_kernel()), threading.Event()
        lock = str(folder / "compiling.lock")
        with subprocess.Popen(
            # -P keeps the working directory, where anything may lie, off the child's import path.
            [sys.executable, "-P", "-m", __name__, lock, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            # Ctrl-C is for the server, which then ends the child.
            start_new_session=True,
        ) as child:
            director = threading.Thread(target=_direct, args=(child, queue, stopping), daemon=True)
            director.start()
            try:
                yield queue
            finally:
                stopping.set()
                child.kill()
                director.join()


def _direct(child: subprocess.Popen[bytes], queue: CompileQueue, stopping: threading.Event) -> None:
    """Tell the child what to compile, and load each result while it works on the next."""
    orders, answers, compiled = child.stdin, child.stdout, False
    assert orders
    assert answers

    def order(besides: str | None = None) -> str | None:
        name = next((each for each in queue.waiting if each != besides), None)
        if name:
            with suppress(OSError):  # The child has ended, as its silence will show.
                orders.write(f"{name}\n".encode())
        return name

    try:
        name = order()
        while name and not stopping.is_set():
            while (word := answers.readline().decode().strip()) == _COMPILING:
                compiled = True
                log.info("Compiling the coach, which can take a minute or two, once.")
            if word != name:
                break
            name = order(besides=word)
            # Loading takes a moment, which would otherwise fall on the first player to ask.
            load(word)
            queue.remove(word)
        if queue.waiting and not stopping.is_set():
            log.warning("Not compiled ahead, and so slow at first: %s.", ", ".join(queue.waiting))
        elif compiled and not queue.waiting:
            log.info("The coach is compiled.")
    finally:
        queue.remove(*queue.waiting)
        orders.close()
        child.wait()


@contextmanager
def _kernel_folder() -> Iterator[Path]:
    """The folder that Numba will write to, which is a temporary one if it has no other.

    Numba tries its variable, then the source's own folder, then the user's cache.
    """
    chosen = [Path(os.environ[_CACHE_VARIABLE])] if os.environ.get(_CACHE_VARIABLE) else []
    beside_source = Path(solvers.__file__).parent / "__pycache__"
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


def _serve(lock: str, parent: str) -> None:
    from upcard.kernels.compiling import on_first_compile

    threading.Thread(target=_end_with, args=(int(parent),), daemon=True).start()
    with on_first_compile(lambda: print(_COMPILING, flush=True)):
        # No read may be pending during a compile: on Windows it hangs Numba's import of SciPy.
        while name := sys.stdin.readline().strip():
            # Each worker has a child. One compiles, and the others then find its work.
            with FileLock(lock):
                load(name)
            print(name, flush=True)


def _end_with(parent: int) -> None:
    """Even by SIGKILL, after which it is a zombie until its own parent notices."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(parent)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
