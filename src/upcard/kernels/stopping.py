"""Stopping work that nobody waits for.

A kernel cannot be interrupted, so each has a budget, and the Python that calls one after another
passes a `checkpoint` between them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class StoppedError(Exception):
    """The work is no longer wanted."""


@contextmanager
def stopped_by(event: Event) -> Iterator[None]:
    """Once the event is set, this thread's next checkpoint in the block raises."""
    token = _stop.set(event)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    if (event := _stop.get()) and event.is_set():
        raise StoppedError
