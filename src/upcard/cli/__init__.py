"""The `upcard` command."""

import atexit
import gc
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from typer.main import get_group

from upcard.cli.app import app
from upcard.cli.options import UsageError
from upcard.rules import UpcardError

__all__ = ["main"]

FAILED = 1
WRONG_CALL = 2

_OWN_OPTIONS = ("--help", "-h", "--version", "--")
"""Any other option before a command is taken for one of `serve`, as in `upcard --port 80`."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. Only Python's development mode shows a traceback."""
    # Numba's many lasting objects are not worth searching for cycles, as they load or at the exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        app(_with_command(words), prog_name="upcard")
    except UpcardError as error:
        _fail(str(error), WRONG_CALL)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _fail(_explain(error), FAILED)


def _with_command(words: list[str]) -> list[str]:
    if words and (not words[0].startswith("-") or words[0] in _OWN_OPTIONS):
        return words
    commands = get_group(app).commands
    for before, word in pairwise(words):
        # A host may be called "backup".
        if word in commands and before != "--host":
            option = words[0].partition("=")[0]
            raise UsageError(f"options go after the command, as in: upcard {word} ... {option}")
    return ["serve", *words]


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, RuntimeError):
        return str(error)
    return f"unexpected {error!r}; set PYTHONDEVMODE=1 to see where"


def _fail(message: str, status: int) -> NoReturn:
    print(f"upcard: {message}", file=sys.stderr)
    sys.exit(status)
