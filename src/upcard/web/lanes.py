"""Threads that are kept for the database, so that a stalled one holds up nothing else.

Each kind of request has a lane of its own, and so never waits behind another kind.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec, TypeVar

from upcard.store import UnavailableError

_Parameters = ParamSpec("_Parameters")
_Answer = TypeVar("_Answer")


class Lane:
    def __init__(self, name: str, threads: int, patience: float = 12) -> None:
        self.threads = threads
        self.patience = patience
        """Seconds, for the wait and the work together."""
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(
        self,
        work: Callable[_Parameters, _Answer],
        /,
        *args: _Parameters.args,
        **kwargs: _Parameters.kwargs,
    ) -> _Answer:
        try:
            # Giving up takes the work off the queue. Work that has begun may yet commit, which is
            # why a result or a move can be sent again.
            async with asyncio.timeout(self.patience):
                return await asyncio.wrap_future(self._executor.submit(work, *args, **kwargs))
        except TimeoutError:
            raise UnavailableError("the database did not answer in time") from None

    def route(
        self, route: Callable[_Parameters, _Answer]
    ) -> Callable[_Parameters, Awaitable[_Answer]]:
        """Run a whole route in this lane."""

        @wraps(route)
        async def queued(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Answer:
            return await self.run(route, *args, **kwargs)

        return queued

    async def stream(self, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Each piece takes a turn of its own."""
        while piece := await self.run(lambda: next(pieces, b"")):
            yield piece


moves = Lane("moves", 4)
"""Sealed games, whose players wait for each answer with the clock running."""
writes = Lane("writes", 4)
reads = Lane("reads", 2)
"""Pages and standings. They are mostly Python, so more threads would only take turns from moves."""
history = Lane("history", 2)
"""Syncing, which nobody waits for, and which may bring a whole history at once."""
pushes = Lane("pushes", 1)
"""What is read for the streams, all of them at once."""
coach = Lane("coach", 2, patience=5)
"""What is at stake in a question to the coach, which casual play must not wait long for."""
