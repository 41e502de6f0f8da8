"""Filling Numba's cache from a child process, since compiling would stall the server's own.

Run as a module, this is that child: it prints each family's name once its kernels are on disk,
and a word of warning first if it has to compile any.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from filelock import FileLock
from platformdirs import user_cache_path

from upcard import solvers
from upcard.rules import DAILY_GAMES

_CACHE_VARIABLE = "NUMBA_CACHE_DIR"
_COMPILING = "compiling"
_FAMILIES = {game.family: game for game in DAILY_GAMES.values()}

log = logging.getLogger("upcard.coach")


@contextmanager
def warming(wanted: bool = True) -> Iterator[set[str]]:
    """Compile while the block runs. The set holds the families that are not ready yet."""
    with _kernel_folder() as folder:
        if not wanted:
            yield set()
            return
        waiting = set(_FAMILIES)
        # -P keeps the working directory, where anything may lie, off the child's import path.
        command = [sys.executable, "-P", "-m", __name__, str(folder / "compiling.lock")]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            # Ctrl-C is for the server, which then ends the child.
            start_new_session=True,
        ) as child:
            stopping = threading.Event()
            listener = threading.Thread(
                target=_listen, args=(child, waiting, stopping), daemon=True
            )
            listener.start()
            try:
                yield waiting
            finally:
                stopping.set()
                child.kill()
                listener.join()


def _listen(child: subprocess.Popen[str], waiting: set[str], stopping: threading.Event) -> None:
    compiled = False
    try:
        for word in map(str.strip, child.stdout or ()):
            if stopping.is_set():
                return
            if word == _COMPILING:
                compiled = True
                log.info("Compiling the coach's solvers, which can take a minute or two, once.")
            elif word in waiting:
                # Loading takes seconds, which would otherwise fall on the first player to ask.
                solvers.prepare(_FAMILIES[word])
                waiting.remove(word)
        if waiting and not stopping.is_set():
            log.warning("Not compiled ahead, and so slow at first: %s.", ", ".join(sorted(waiting)))
        elif compiled and not waiting:
            log.info("The coach's solvers are compiled.")
    finally:
        waiting.clear()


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


def _compile(lock: str) -> None:
    from upcard.solvers.compiling import on_first_compile

    threading.Thread(target=_end_with_parent, daemon=True).start()
    with on_first_compile(lambda: print(_COMPILING, flush=True)):
        for family, game in _FAMILIES.items():
            # Each worker has a child. One compiles, and the others then find its work.
            with FileLock(lock):
                solvers.prepare(game)
            print(family, flush=True)


def _end_with_parent() -> None:
    """The parent writes nothing, so the pipe closes only when it is gone, even by SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _compile(sys.argv[1])
