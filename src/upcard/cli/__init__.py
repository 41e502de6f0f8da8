"""The `upcard` command."""

import sys
from collections.abc import Sequence

from upcard.cli.app import app
from upcard.games import UpcardError

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: with 0, with 1 when some work failed, or 2 for a wrong call."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        app(list(arguments) or ["serve"], prog_name="upcard")
    except UpcardError as error:
        print(f"upcard: {error}", file=sys.stderr)
        sys.exit(2)
