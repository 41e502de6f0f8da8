"""Stopping work that nobody waits for, and pausing work that can wait.

A kernel cannot be interrupted, so each has a budget, and the Python that calls one after another
passes a `checkpoint` between them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

LONGEST_PAUSE = 0.1
"""In seconds, at each checkpoint. So work that gives way gets done on a site that is never idle."""

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)
_idle: ContextVar[Event | None] = ContextVar("idle", default=None)


class StoppedError(Exception):
    """The work is no longer wanted."""


@contextmanager
def stopped_by(event: Event, idle: Event | None = None) -> Iterator[None]:
    """Once `event` is set, this thread's next checkpoint in the block raises.

    Until then each checkpoint pauses while `idle` is not set.
    """
    tokens = _stop.set(event), _idle.set(idle)
    try:
        yield
    finally:
        _stop.reset(tokens[0])
        _idle.reset(tokens[1])


def checkpoint() -> None:
    if idle := _idle.get():
        idle.wait(LONGEST_PAUSE)
    if (event := _stop.get()) and event.is_set():
        raise StoppedError
