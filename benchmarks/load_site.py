"""For the load benchmarks: the processes under test, and a client cheap enough to sit beside."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from upcard.store import Store
from upcard.web.visitor import COOKIE

POSTGRES_SCRIPT = Path(__file__).parents[1] / ".ci" / "postgres"
_LENGTH = re.compile(rb"content-length: (\d+)")
_TOKEN = re.compile(rf"set-cookie: {COOKIE}=([^;]*)".encode())


class Postgres:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="upcard-postgres-"))

    def start(self) -> str:
        return self._run("start").strip()

    def processes(self) -> list[psutil.Process]:
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        return [main, *main.children()]

    def crash(self) -> None:
        self._run("restart")

    def close(self) -> None:
        if any(self._folder.iterdir()):
            self._run("stop")
        else:
            self._folder.rmdir()

    def _run(self, action: str) -> str:
        return subprocess.check_output([POSTGRES_SCRIPT, action, self._folder], text=True)


class Cluster:
    """Servers that share one database, each on a port of its own."""

    def __init__(self, database: str, postgres: Postgres | None) -> None:
        self.postgres = postgres
        self._settings = {
            "UPCARD_HOST": "127.0.0.1",
            "UPCARD_WORKERS": "1",
            "UPCARD_DATABASE": database,
            "UPCARD_RATE_LIMIT": "off",
            "UPCARD_COACH_WARM_UP": "off",
            "UPCARD_CONTEST_COACH": "off",
        }
        self._servers: dict[int, subprocess.Popen[str]] = {}

    @property
    def ports(self) -> list[int]:
        return list(self._servers)

    def start(self, servers: int) -> None:
        for _ in range(servers):
            self._serve(0)

    def kill_a_server(self) -> None:
        """SIGKILL, and then a new one in its place, as a service manager would start."""
        port = self.ports[0]
        self._servers[port].kill()
        self._servers[port].communicate()
        self._serve(port)

    def cpu_seconds(self) -> float:
        seconds = 0.0
        for process in self._processes() + (self.postgres.processes() if self.postgres else []):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])  # its own, and its ended children's
        return seconds

    def megabytes(self) -> float:
        return max(process.memory_info().rss for process in self._processes()) / 1e6

    def close(self) -> None:
        for server in self._servers.values():
            server.terminate()
            server.communicate()

    def _processes(self) -> list[psutil.Process]:
        return [psutil.Process(server.pid) for server in self._servers.values()]

    def _serve(self, port: int) -> None:
        server = subprocess.Popen(
            [sys.executable, "-m", "upcard", "serve", "--port", str(port)],
            env=os.environ | self._settings,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._servers[int(re.search(r":(\d+)", server.stdout.readline())[1])] = server


def run_on_site(
    kind: str, servers: int, seconds: float, work: Callable[[Cluster, Store], Awaitable[bool]]
) -> bool:
    """Do work against a new site, for so long at most. SIGTERM or Ctrl-C leaves no process."""

    async def start_and_work() -> bool:
        # Cancelling waits for a thread to end, so whatever it started is known to the cleanup.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="upcard-load-"))
        postgres = cleanup.enter_context(closing(Postgres())) if kind == "postgresql" else None
        address = await asyncio.to_thread(postgres.start) if postgres else f"sqlite:///{folder}/db"
        store = cleanup.enter_context(closing(Store(address)))
        cluster = cleanup.enter_context(closing(Cluster(address, postgres)))
        await asyncio.to_thread(cluster.start, servers)
        return await asyncio.wait_for(work(cluster, store), seconds)

    with ExitStack() as cleanup:
        try:
            return asyncio.run(start_and_work())
        except asyncio.CancelledError:
            sys.exit(128 + signal.SIGTERM)


class Request(NamedTuple):
    method: str
    path: str
    token: str = ""
    body: object = None

    def encode(self) -> bytes:
        body = "" if self.body is None else json.dumps(self.body)
        return (
            f"{self.method} {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {COOKIE}={self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()


class Response(NamedTuple):
    body: bytes
    token: str
    seconds: float
    retries: int


class Connection:
    """One kept-alive connection."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, request: Request, *, insist: bool) -> Response:
        """The successful answer. With `insist`, outages are waited out, as a browser does."""
        message, retries, began = request.encode(), 0, time.perf_counter()
        while True:
            try:
                head, body = await self._exchange(message)
            except (ConnectionError, asyncio.IncompleteReadError):
                self.close()
                head = body = b""
            status = head[9:12]
            if status in (b"200", b"201"):
                token = match[1].decode() if (match := _TOKEN.search(head)) else ""
                return Response(body, token, time.perf_counter() - began, retries)
            if not (insist and status in (b"", b"503")):
                raise RuntimeError(f"{request.path}: {status or 'no answer'} {body}")
            retries += 1
            await asyncio.sleep(0.2)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, message: bytes) -> tuple[bytes, bytes]:
        if self._streams and self._streams[0].at_eof():
            self.close()
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        return head, await reader.readexactly(int(_LENGTH.search(head)[1]))
