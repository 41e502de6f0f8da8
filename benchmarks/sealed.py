"""Many sealed games at once on a real server, which is then killed under them.

    python benchmarks/sealed.py                     # SQLite, then PostgreSQL: about three minutes
    python benchmarks/sealed.py sqlite --games 50 --seconds 10

A third of the players each are at TriPeaks, Klondike and Spider, on a connection of their own. They
send what a table would, after a random pause. One more for every ten reloads the standings.
It exits with 1 if an acknowledged move was lost.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice

from load_site import Cluster, Connection, Request, Response, run_on_site

from upcard.contests.contest import Window
from upcard.pools import PoolDeal, load_pool
from upcard.rules import Game, find_game, shows_card
from upcard.store import Store

GAMES = ("tripeaks", "klondike-1", "spider-2")
DEALS = 5
WARM_UP_SECONDS = 8


@dataclass
class Contest:
    id: str
    requests: list[list[tuple[int, str]]]
    """For each deal, the `from` and `moves` of a table that wins it."""


def as_sent(game: Game, deal: PoolDeal) -> Iterator[tuple[int, str]]:
    position, start = game.deal(deal.number), 0
    for at, move in enumerate(deal.line, 1):
        before, position = position, position.play(move)
        if shows_card(before, position) or position.won:
            yield start, " ".join(deal.line[start:at])
            start = at


def make_contest(store: Store, game: Game) -> Contest:
    """Its packs are those of pool deals, whose winning lines the players follow."""
    deals, now = load_pool(game).deals[:DEALS], time.time()
    packs = [game.cards(deal.number) for deal in deals]
    maker, _ = store.players.create(now)
    contest = store.contests.create(maker.id, game.name, packs, Window(now, now + 3600))
    return Contest(contest.id, [list(as_sent(game, deal)) for deal in deals])


class Crowd:
    def __init__(self, cluster: Cluster, store: Store, options: argparse.Namespace) -> None:
        self.cluster, self.store, self.options = cluster, store, options
        self.random = random.Random(1)
        self.answers: list[Response] = []
        self.acknowledged: dict[str, tuple[str, int]] = {}
        """For each game, its player's cookie and how many moves the server has said it has."""
        self.seated = asyncio.Barrier(options.games + 1)
        self.door = asyncio.Semaphore(8)

    async def run(self) -> bool:
        contests = [make_contest(self.store, find_game(name)) for name in GAMES]
        seats = zip(cycle(contests), cycle(self.cluster.ports), strict=False)
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(self.play(*seat)) for seat in islice(seats, self.options.games)
            ]
            await self.seated.wait()
            watching = islice(seats, self.options.games // 10)
            tasks += [group.create_task(self.watch(*seat)) for seat in watching]
            await self.measure()
            await self.crash()
            for task in tasks:
                task.cancel()
        return self.audit()

    async def measure(self) -> None:
        await asyncio.sleep(min(WARM_UP_SECONDS, self.options.seconds))
        self.answers.clear()
        cpu, began = self.cluster.cpu_seconds(), time.perf_counter()
        await asyncio.sleep(self.options.seconds)
        count, cpu = len(self.answers), self.cluster.cpu_seconds() - cpu
        cuts = statistics.quantiles((answer.seconds * 1000 for answer in self.answers), n=100)
        print(
            f"  {count / (time.perf_counter() - began):,.0f} requests to move a second: median "
            f"{cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms, "
            f"CPU {1000 * cpu / count:.2f} ms",
            flush=True,
        )

    async def crash(self) -> None:
        self.answers.clear()
        await asyncio.to_thread(self.cluster.kill_a_server)
        if self.cluster.postgres:
            await asyncio.to_thread(self.cluster.postgres.crash)
        before = len(self.answers)
        while len(self.answers) < before + 4 * self.options.games:
            await asyncio.sleep(0.1)
        what = "A server killed" + (", PostgreSQL crashed" if self.cluster.postgres else "")
        print(
            f"  {what}: {sum(bool(each.retries) for each in self.answers):,} moves were sent again"
        )

    async def play(self, contest: Contest, port: int) -> None:
        """A move that the server had lost would make the next one a 409, which ends the run."""
        token = ""
        with closing(Connection(port)) as connection:
            for deal, requests in enumerate(contest.requests):
                async with self.door:
                    taking = Request("POST", f"/api/contests/{contest.id}/games", token)
                    answer = await connection.send(taking, insist=True)
                token, game = answer.token, json.loads(answer.body)["id"]
                if not deal:
                    await self.seated.wait()
                for start, moves in requests:
                    await asyncio.sleep(self.random.expovariate(1 / self.options.pause))
                    body = {"from": start, "moves": moves}
                    moving = Request("POST", f"/api/games/{game}/moves", token, body)
                    self.answers.append(answer := await connection.send(moving, insist=True))
                    self.acknowledged[game] = token, json.loads(answer.body)["count"]

    async def watch(self, contest: Contest, port: int) -> None:
        """Less often in a larger crowd."""
        seconds = 4 * max(1, self.options.games / len(GAMES) / 25)
        await asyncio.sleep(self.random.uniform(0, seconds))
        with closing(Connection(port)) as connection:
            while True:
                await connection.send(Request("GET", f"/contests/{contest.id}"), insist=True)
                await asyncio.sleep(seconds)

    def audit(self) -> bool:
        store, lost = self.store, 0
        for game, (token, count) in self.acknowledged.items():
            stored = store.games.read(game, store.players.find(token).id, time.time())
            lost += max(0, count - stored.count)
        total = sum(count for _, count in self.acknowledged.values())
        print(f"  {total:,} moves acknowledged in {len(self.acknowledged):,} games: {lost:,} lost")
        return not lost


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database", nargs="?", choices=("sqlite", "postgresql"))
    parser.add_argument("--games", type=int, default=500, help="how many are played at once")
    parser.add_argument("--pause", type=float, default=2, help="a player's mean, in seconds")
    parser.add_argument("--seconds", type=float, default=40, help="how long moves are timed")
    parser.add_argument("--servers", type=int, default=2)
    options = parser.parse_args()
    intact = True
    for kind in [options.database] if options.database else ["sqlite", "postgresql"]:
        print(f"{kind}, {options.games} games, {options.servers} server(s)", flush=True)
        limit = options.seconds + 300
        intact &= run_on_site(
            kind, options.servers, limit, lambda *site: Crowd(*site, options).run()
        )
    sys.exit(0 if intact else 1)


if __name__ == "__main__":
    main()
