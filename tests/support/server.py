"""The real site on a free loopback port, in a thread, with a clock that the test holds."""

import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import httpx
import uvicorn

from upcard.web.app import create_app
from upcard.web.protocol import BoundedProtocol
from upcard.web.settings import Settings

PATIENCE = 60


class Clock:
    """UTC time that runs on from wherever it is set, or stands still."""

    def __init__(self, when="2026-03-10T12:00:00", *, ticking=True):
        self._ticks = time.monotonic if ticking else lambda: 0
        self.set(when)

    def __call__(self):
        return self._origin + self._ticks()

    def set(self, when):
        moment = datetime.fromisoformat(when).replace(tzinfo=UTC)
        self._origin = moment.timestamp() - self._ticks()

    def advance(self, seconds):
        self._origin += seconds


class Server:
    def __init__(self, url, app, clock, cleanup):
        self.url = url
        self.app = app
        self.clock = clock
        self.store = app.state.site.store
        self._cleanup = cleanup

    def client(self, **options):
        """A visitor with a cookie jar of their own."""
        return self._cleanup.enter_context(connect(self.url, **options))


class _Runner(uvicorn.Server):
    async def shutdown(self, sockets=None):
        """A real server's streams end at its signal, which a thread does not get."""
        self.config.app.state.streams.end_all()
        await super().shutdown(sockets)


def connect(url, **options):
    # Loading the certificates of a client that speaks no TLS would take most of a test's time.
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False, **options)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


@contextmanager
def serve(folder, *, clock=None, **settings):
    """Serve from a new SQLite database in `folder`, unless the settings name another."""
    clock = clock or Clock()
    defaults = {"database": f"sqlite:///{folder}/upcard.db", "coach_warm_up": False}
    defaults |= {"contest_coach": False, "auto_review": False}
    app = create_app(Settings(**defaults | settings), clock=clock)
    config = uvicorn.Config(
        app,
        log_config=None,
        proxy_headers=False,
        http=BoundedProtocol,
        ws="none",
        timeout_graceful_shutdown=5,
    )
    runner = _Runner(config)
    with socket.create_server(("127.0.0.1", settings.get("port", 0))) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=runner.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            wait_until(lambda: runner.started or not thread.is_alive(), "the server to start")
            assert runner.started, "the server did not start"
            with ExitStack() as cleanup:
                yield Server(url, app, clock, cleanup)
        finally:
            runner.should_exit = True
            thread.join(PATIENCE)
