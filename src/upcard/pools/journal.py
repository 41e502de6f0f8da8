"""A journal of finished deals beside a pool or a puzzle set, from which a stopped run goes on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Generic

from upcard.pools.files import PoolError, Row, format_header, parse_table
from upcard.rules import Game


class Journal(Generic[Row]):
    def __init__(self, file: BinaryIO, deals: list[Row], format_row: Callable[[Row], str]) -> None:
        self._file, self._format = file, format_row
        self.deals = deals

    def add(self, deal: Row) -> None:
        self._file.write(self._format(deal).encode())
        self._file.flush()
        self.deals.append(deal)


@contextmanager
def open_journal(
    pool_file: Path,
    game: Game,
    run: str,
    parse_row: Callable[[str], Row],
    format_row: Callable[[Row], str],
) -> Iterator[Journal[Row]]:
    """The journal of a run, with what it holds so far. It is deleted once the block succeeds.

    `run` describes the work exactly: what another run left is neither used nor thrown away.
    """
    path = pool_file.with_suffix(".journal")
    with path.open("a+b") as file:
        _lock(file, pool_file)
        file.seek(0)
        written = file.read()
        written = written[: written.rfind(b"\n") + 1]  # A kill may have cut the last row short.
        deals: list[Row] = []
        if b"\t" in written:
            text = written.decode(errors="replace")
            header, deals = parse_table(text, path, game, "journal", parse_row)
            if header.get("run") != run:
                raise PoolError(
                    f"another run is unfinished ({header.get('run')}): repeat it, or delete {path}"
                )
            file.truncate(len(written))
        else:
            file.truncate(0)
            file.write(format_header(game, "journal", run=run).encode())
            file.flush()
        yield Journal(file, deals, format_row)
    path.unlink(missing_ok=True)


def _lock(file: BinaryIO, pool_file: Path) -> None:
    """Keep a second run out. The lock dies with its process, and no worker inherits it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise PoolError(f"another process is working on {pool_file}") from None
