"""A journal of finished deals beside a pool, from which a stopped run goes on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from upcard.pools.files import PoolError, format_header, parse_table
from upcard.pools.pool import PoolDeal, format_deal, parse_deal
from upcard.rules import Game


class Journal:
    def __init__(self, file: BinaryIO, deals: list[PoolDeal]) -> None:
        self._file = file
        self.deals = deals

    def add(self, deal: PoolDeal) -> None:
        self._file.write(format_deal(deal).encode())
        self._file.flush()
        self.deals.append(deal)


@contextmanager
def open_journal(pool_file: Path, game: Game, run: str) -> Iterator[Journal]:
    """The journal of a run, with what it holds so far. It is deleted once the block succeeds.

    `run` describes the work exactly: what another run left is neither used nor thrown away.
    """
    path = pool_file.with_suffix(".journal")
    with path.open("a+b") as file:
        _lock(file, pool_file)
        file.seek(0)
        written = file.read()
        written = written[: written.rfind(b"\n") + 1]  # A kill may have cut the last row short.
        deals: list[PoolDeal] = []
        if b"\t" in written:
            text = written.decode(errors="replace")
            header, deals = parse_table(text, path, game, "journal", parse_deal)
            if header.get("run") != run:
                raise PoolError(
                    f"another run is unfinished ({header.get('run')}): repeat it, or delete {path}"
                )
            file.truncate(len(written))
        else:
            file.truncate(0)
            file.write(format_header(game, "journal", run=run).encode())
            file.flush()
        yield Journal(file, deals)
    path.unlink(missing_ok=True)


def _lock(file: BinaryIO, pool_file: Path) -> None:
    """Keep a second run out. The lock dies with its process, and no worker inherits it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise PoolError(f"another process is working on {pool_file}") from None
