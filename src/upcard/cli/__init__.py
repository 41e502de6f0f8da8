"""The `upcard` command."""

import sys
from collections.abc import Sequence
from typing import NoReturn

from upcard.cli.app import app
from upcard.games import UpcardError

__all__ = ["main"]

FAILED = 1
WRONG_CALL = 2

_OWN_OPTIONS = ("--help", "-h", "--version", "--")
"""Any other option before a command is taken for one of `serve`, as in `upcard --port 80`."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. Only Python's development mode shows a traceback."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in _OWN_OPTIONS):
        words.insert(0, "serve")
    try:
        app(words, prog_name="upcard")
    except UpcardError as error:
        _fail(str(error), WRONG_CALL)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _fail(_explain(error), FAILED)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, RuntimeError):
        return str(error)
    return f"unexpected {error!r}; set PYTHONDEVMODE=1 to see where"


def _fail(message: str, status: int) -> NoReturn:
    print(f"upcard: {message}", file=sys.stderr)
    sys.exit(status)
