"""Running the site: the socket, the worker processes and the logs."""

import errno
import logging.config
import multiprocessing
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from upcard.store import Store, UnavailableError, UnusableDatabaseError
from upcard.web.addresses import network_origin
from upcard.web.own_games import check_own_games
from upcard.web.protocol import BoundedProtocol
from upcard.web.rates import Limiter
from upcard.web.settings import PREFIX, Settings

_SHUTDOWN_SECONDS = 20
_BACKLOG = 2048
_OPEN_FILES = 10_240
"""The most that every macOS allows."""


class StartError(Exception):
    """The site cannot start, for the reason given."""


class _Discreet(logging.Formatter):
    """A pairing link is as good as a recovery code until it is used."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/pair/\S+", "/pair/...", super().format(record))


class _Supervisor(Multiprocess):
    def terminate_all(self) -> None:
        # The port takes connections for as long as any process holds it, even one that serves none.
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


def run(
    settings: Settings, announce: Callable[[str, str | None], None], *, open_browser: bool
) -> None:
    """Serve until a signal comes, then finish the requests in hand."""
    logs = _log_config(settings)
    logging.config.dictConfig(logs)
    check_own_games()
    _allow_open_files()
    if settings.rate_limit:
        Limiter(settings.rate_limit_storage)
    with _listen(settings.host, settings.port) as listener:
        _prepare_database(settings.database)
        # Workers are new processes, which read their settings from the environment.
        os.environ.update({PREFIX + name.upper(): str(value) for name, value in settings})
        config = uvicorn.Config(
            "upcard.web.server:worker_app",
            factory=True,
            workers=settings.workers,
            log_config=logs,
            access_log=settings.access_log,
            proxy_headers=False,
            server_header=False,
            http=BoundedProtocol,
            ws="none",
            lifespan="on",
            backlog=_BACKLOG,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        url = _url(listener) + settings.root
        # The socket already listens, so whoever comes now waits a moment and is served.
        shared = network_origin(settings, listener.getsockname()[1])
        announce(url, shared)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        if settings.workers > 1:
            _Supervisor(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def worker_app() -> ASGIApp:
    """The site, in a process that shuts down with its supervisor, even if that one is killed."""
    from upcard.web.app import create_app  # The supervisor does without it.

    if supervisor := multiprocessing.parent_process():

        def follow() -> None:
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=follow, daemon=True).start()
    return create_app()


def _allow_open_files() -> None:
    """A racer holds two sockets, and a process often starts with leave for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartError(f"port {port} is already in use: choose another with --port") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise StartError(f"cannot listen on {host}, port {port}: {reason}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare_database(address: str) -> None:
    store = Store(address)
    try:
        store.database.migrate()
    except UnusableDatabaseError as error:
        raise StartError(str(error)) from None
    except UnavailableError:
        logging.getLogger("upcard.web").warning("Only casual play is served until it is back.")
    finally:
        store.close()


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _log_config(settings: Settings) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"()": _Discreet, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "upcard": {"level": "INFO"},
            "uvicorn.access": {"level": "INFO" if settings.access_log else "WARNING"},
        },
    }
