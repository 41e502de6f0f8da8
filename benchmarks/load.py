"""Two real servers on loopback, a board of a million results, and crashes under load.

    python benchmarks/load.py                      # SQLite, then PostgreSQL: a few minutes
    python benchmarks/load.py sqlite --rows 20000 --requests 300

Every phase sends a fixed number of requests, and the whole run has a time limit. CPU time is that
of the servers and the database, without this script's own. It exits with 1 if a result was lost.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing

from load_board import GAME, audit, grow_board, tokens_for
from load_site import Cluster, Connection, Request, Response, run_on_site

from upcard.contests.daily import end_of, utc_day
from upcard.pools import daily_number, load_pool
from upcard.store import Store

CLIENTS = 16
TIME_LIMIT_SECONDS = 900
MS_A_MOVE = 100


class Load:
    def __init__(self, cluster: Cluster, store: Store, requests: int) -> None:
        self.cluster, self.store, self.requests = cluster, store, requests
        self.day = utc_day(time.time())
        self.line = load_pool(GAME).find(daily_number(GAME, self.day)).line
        self.random = random.Random(1)
        self.acknowledged: list[str] = []
        self.rows = 0

    async def run(self, rows: int) -> bool:
        await self.grow(rows // 10)
        await self.send(await self.wins(CLIENTS * 4) + self.board_pages(self.requests // 4))
        await self.latency()
        before = self.cluster.megabytes()
        await self.grow(rows)
        await self.latency()
        await self.rate("Board pages, first 50 and own rank", self.board_pages(3 * self.requests))
        await self.rate("Game pages", [Request("GET", f"/{GAME}")] * 10 * self.requests)
        await self.rate("Verified Spider results", await self.wins(self.requests, report=True))
        print(
            f"  Memory of a server: {before:.0f} MB early on, {self.cluster.megabytes():.0f} MB now"
        )
        await self.crash(await self.wins(self.requests))
        problems = audit(self.store, self.day, self.rows, self.acknowledged)
        verdict = "; ".join(problems) or "each is stored once, and the ranks are exact"
        print(f"  {len(self.acknowledged):,} results acknowledged: {verdict}")
        return not problems

    async def grow(self, rows: int) -> None:
        await asyncio.to_thread(grow_board, self.store, self.day, len(self.line), rows - self.rows)
        self.rows = rows
        self.tokens = tokens_for(self.store, self.random, self.requests)

    def board_pages(self, count: int, *, deep: bool = False) -> list[Request]:
        return [
            Request(
                "GET",
                f"/api/leaderboard/{GAME}?offset={self.random.randrange(self.rows) if deep else 0}",
                self.random.choice(self.tokens),
            )
            for _ in range(count)
        ]

    async def wins(self, count: int, *, report: bool = False) -> list[Request]:
        """The winning requests of new players, once their attempts are old enough to be won."""
        starts = [Request("POST", "/api/attempts", body={"game": GAME})] * count
        answers = await (
            self.rate("New players' attempts", starts) if report else self.send(starts)
        )
        events = [[at * MS_A_MOVE, move] for at, move in enumerate(self.line, 1)]
        await asyncio.sleep(events[-1][0] / 1000 - 2)
        paths = [f"/api/attempts/{json.loads(answer.body)['id']}/result" for answer in answers]
        return [
            Request("POST", path, answer.token, {"events": events})
            for path, answer in zip(paths, answers, strict=True)
        ]

    async def latency(self) -> None:
        """One request at a time, so that no time is spent in a queue."""
        for name, deep in (("First page", False), ("Any page", True)):
            cpu = self.cluster.cpu_seconds()
            answers = await self.send(self.board_pages(self.requests // 2, deep=deep), clients=1)
            assert all(json.loads(answer.body)["me"] for answer in answers)
            self.report(f"{name} and own rank among {self.rows:,}", answers, cpu)

    async def rate(self, name: str, requests: Sequence[Request]) -> list[Response]:
        cpu, began = self.cluster.cpu_seconds(), time.perf_counter()
        answers = await self.send(requests)
        self.report(name, answers, cpu, f"{len(answers) / (time.perf_counter() - began):,.0f}")
        return answers

    def report(self, name: str, answers: list[Response], cpu: float, rate: str = "") -> None:
        cuts = statistics.quantiles((answer.seconds * 1000 for answer in answers), n=100)
        cpu_ms = (self.cluster.cpu_seconds() - cpu) * 1000 / len(answers)
        print(f"  {name:42}{rate:>9}{cuts[49]:11.1f}{cuts[98]:9.1f}{cpu_ms:9.2f}", flush=True)

    async def crash(self, wins: list[Request]) -> None:
        """Kill a server a third of the way in, and the database at two thirds."""
        crashes: dict[int, Callable[[], None]] = {len(wins) // 3: self.cluster.kill_a_server}
        if self.cluster.postgres:
            crashes[2 * len(wins) // 3] = self.cluster.postgres.crash
        async with asyncio.TaskGroup() as group:

            async def before(index: int) -> None:
                if index in crashes:
                    group.create_task(asyncio.to_thread(crashes[index]))

            answers = await self.send(wins, before=before)
        what = "A server killed" + (", PostgreSQL crashed" if self.cluster.postgres else "")
        print(f"  {what}: {sum(answer.retries for answer in answers):,} sends had to be repeated")

    async def send(
        self,
        requests: Sequence[Request],
        *,
        clients: int = CLIENTS,
        before: Callable[[int], Awaitable[None]] | None = None,
    ) -> list[Response]:
        """Share the requests among clients. Only during crashes may one fail and be sent again."""
        answers: dict[int, Response] = {}
        waiting = enumerate(requests)

        async def client(port: int) -> None:
            with closing(Connection(port)) as connection:
                for index, request in waiting:
                    if before:
                        await before(index)
                    answers[index] = await connection.send(request, insist=before is not None)
                    if request.path.endswith("/result"):
                        self.acknowledged.append(request.path.split("/")[-2])

        ports = self.cluster.ports
        await asyncio.gather(*(client(ports[number % len(ports)]) for number in range(clients)))
        return [answers[index] for index in range(len(requests))]


def measure(kind: str, rows: int, requests: int) -> bool:
    def work(cluster: Cluster, store: Store) -> Awaitable[bool]:
        print(f"{kind + ', two servers':44} a second  median ms   p99 ms   CPU ms", flush=True)
        return Load(cluster, store, requests).run(rows)

    return run_on_site(kind, 2, TIME_LIMIT_SECONDS, work)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database", nargs="?", choices=("sqlite", "postgresql"))
    parser.add_argument("--rows", type=int, default=1_000_000, help="results on the board")
    parser.add_argument("--requests", type=int, default=1500, help="scales every phase")
    options = parser.parse_args()
    if options.rows < 100 or options.requests < 100:
        parser.error("--rows and --requests are at least 100")
    if end_of(utc_day(time.time())) - time.time() < TIME_LIMIT_SECONDS:
        parser.error("the daily is about to change: run this after midnight UTC")
    kinds = [options.database] if options.database else ["sqlite", "postgresql"]
    intact = [measure(kind, options.rows, options.requests) for kind in kinds]
    sys.exit(0 if all(intact) else 1)


if __name__ == "__main__":
    main()
