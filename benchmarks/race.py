"""One large race on real servers, one of which is then killed under it.

    python benchmarks/race.py               # on SQLite: under a minute
    python benchmarks/race.py postgresql --players 50 --seconds 5

Every player asks for the deal at the instant of the start, follows the leaders as a table does, and
sends a TriPeaks win after random pauses. Each server also feeds a big screen with every player.
It exits with 1 if an acknowledged move was lost, or a stream did not recover.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from contextlib import closing, suppress
from itertools import cycle

from load_site import Cluster, Connection, Request, run_on_site
from sealed import as_sent

from upcard.contests import progress
from upcard.contests.contest import Window
from upcard.contests.sealed import Order, Terms
from upcard.pools import load_pool
from upcard.rules import find_game
from upcard.store import Store

GAME = find_game("tripeaks")
CARD = progress.share(GAME.name, 1)
LOBBY_SECONDS = 2
CRASH_SECONDS = 25
"""The most that the players may take to get over the kill."""
STRIP_ROWS = 4
"""As js/contests/strip.js asks."""


def spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles((1000 * each for each in seconds), n=100, method="inclusive")
    return (
        f"median {cuts[49]:,.1f} ms, 99th percentile {cuts[98]:,.1f} ms, "
        f"slowest {1000 * max(seconds):,.1f} ms"
    )


class Race:
    def __init__(self, cluster: Cluster, store: Store, options: argparse.Namespace) -> None:
        self.cluster, self.store, self.options = cluster, store, options
        self.random = random.Random(1)
        self.deal = max(load_pool(GAME).deals[:50], key=lambda deal: len(deal.line))
        self.requests = list(as_sent(GAME, self.deal))
        self.first_cards: list[float] = []
        self.moves: list[float] = []
        self.lags: list[float] = []
        self.events = self.sent_again = 0
        self.cleared_at: dict[tuple[str, int], float] = {}
        """When each player sent the move that cleared so many cards."""
        self.acknowledged: dict[str, tuple[str, str, int, int]] = {}
        """By name: the cookie, the game, and how many moves and cleared cards the server has."""
        self.shown: dict[tuple[str, int], dict[str, int]] = {}
        """For each stream, the cleared cards by name in its last event."""
        self.started, self.going = asyncio.Event(), True

    async def run(self) -> bool:
        tokens, ports = self.make_race(), self.cluster.ports
        async with asyncio.TaskGroup() as group:
            streams = [group.create_task(self.follow("", port, 500)) for port in ports]
            players = []
            for (name, token), port in zip(tokens.items(), cycle(ports)):
                streams.append(group.create_task(self.follow(token, port, self.options.rows)))
                players.append(group.create_task(self.play(name, token, port)))
            await self.start(len(streams))
            await self.measure()
            recovered = await self.crash(players)
            for task in streams + players:
                task.cancel()
        return self.audit() and recovered

    def make_race(self) -> dict[str, str]:
        store, now, tokens = self.store, time.time(), {}
        maker, self.organiser = store.players.create(now)
        club = store.groups.create(maker.id, "Club", "UTC", [GAME.name], now)
        for name in (f"Racer {number}" for number in range(self.options.players)):
            player, tokens[name] = store.players.create(now)
            store.groups.join(club.invite, player.id, name, now)
        packs, window = [GAME.cards(self.deal.number)], Window(now + 3600, now + 7200)
        terms = Terms(order=Order.TIME)
        self.race = store.contests.create(maker.id, GAME.name, packs, window, club.id, terms, now)
        self.path = f"/api/contests/{self.race.id}"
        return tokens

    async def start(self, streams: int) -> None:
        while len(self.shown) < streams:
            await asyncio.sleep(0.1)
        self.opens_at = time.time() + LOBBY_SECONDS
        self.store.contests.start(self.race.id, self.race.maker_id, time.time(), self.opens_at)
        await asyncio.sleep(self.opens_at - time.time() + 0.002)
        cpu = self.cluster.cpu_seconds()
        self.started.set()
        while len(self.first_cards) < self.options.players:
            await asyncio.sleep(0.02)
        cpu = (self.cluster.cpu_seconds() - cpu) / self.options.players
        print(f"  First card: {spread(self.first_cards)}; CPU {1000 * cpu:.2f} ms", flush=True)

    async def measure(self) -> None:
        self.events, cpu, seconds = 0, self.cluster.cpu_seconds(), self.options.seconds
        await asyncio.sleep(seconds)
        cpu = self.cluster.cpu_seconds() - cpu
        print(f"  {len(self.moves) / seconds:,.0f} moves a second: {spread(self.moves)}")
        print(f"  {self.events / seconds:,.0f} events a second. Progress: {spread(self.lags)}")
        each = 1000 * cpu / len(self.moves)
        print(f"  CPU {cpu / seconds:.0%} of a core: {each:.2f} ms a move, with its events")

    async def crash(self, players: list[asyncio.Task[None]]) -> bool:
        """Then everyone makes one more move, which every screen must show."""
        with suppress(TimeoutError):
            async with asyncio.timeout(CRASH_SECONDS):
                await asyncio.to_thread(self.cluster.kill_a_server)
                self.going = False
                await asyncio.wait(players)
                while not self.all_shown():
                    await asyncio.sleep(0.1)
        outcome = "recovered" if self.all_shown() else "DID NOT RECOVER"
        print(f"  A server killed: {self.sent_again:,} moves were sent again; streams {outcome}")
        return self.all_shown()

    def all_shown(self) -> bool:
        cleared = {name: cards for name, (*_, cards) in self.acknowledged.items()}
        screens = [self.shown.get(("", port)) for port in self.cluster.ports]
        return all(each == cleared for each in screens) and all(
            each.items() <= cleared.items() for each in self.shown.values()
        )

    async def play(self, name: str, token: str, port: int) -> None:
        """A move that the server had lost would make the next one a 409, which ends the run."""
        with closing(Connection(port)) as connection:
            await self.started.wait()
            taking = Request("POST", f"{self.path}/games", token)
            game = json.loads((await connection.send(taking, insist=False)).body)["id"]
            self.first_cards.append(time.time() - self.opens_at)
            self.acknowledged[name], cleared = (token, game, 0, 0), 0
            await asyncio.sleep(1)  # for a look at the cards
            for start, moves in self.requests:
                going = self.going
                await asyncio.sleep(min(3, self.random.expovariate(1)) * self.options.pause)
                for _ in range(moves.count("-w")):
                    self.cleared_at[name, cleared := cleared + 1] = time.perf_counter()
                body = {"from": start, "moves": moves}
                moving = Request("POST", f"/api/games/{game}/moves", token, body)
                answer = await connection.send(moving, insist=True)
                self.moves.append(answer.seconds)
                self.sent_again += bool(answer.retries)
                self.acknowledged[name] = (token, game, json.loads(answer.body)["count"], cleared)
                if not going:
                    return

    async def follow(self, token: str, port: int, rows: int) -> None:
        """Without a token it is a big screen, which the organiser has opened."""
        asking = Request("GET", f"{self.path}/events?limit={rows}", token or self.organiser)
        while True:
            with suppress(ConnectionError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
                with closing(writer):
                    writer.write(asking.encode())
                    while (line := await reader.readline()).endswith(b"\n"):
                        if line.startswith(b"data: "):
                            self.hear((token, port), json.loads(line[6:])["entries"])
            await asyncio.sleep(self.random.uniform(0.5, 1))

    def hear(self, stream: tuple[str, int], entries: list[dict]) -> None:
        before, now = self.shown.get(stream, {}), time.perf_counter()
        shown = self.shown[stream] = {row["name"]: round(row["progress"] / CARD) for row in entries}
        self.events += 1
        for name in shown.keys() & before.keys():
            for cards in range(before[name] + 1, shown[name] + 1):
                self.lags.append(now - self.cleared_at[name, cards])

    def audit(self) -> bool:
        store, lost = self.store, 0
        for token, game, count, _ in self.acknowledged.values():
            stored = store.games.read(game, store.players.find(token).id, time.time())
            lost += max(0, count - stored.count)
        total = sum(count for _, _, count, _ in self.acknowledged.values())
        print(f"  {total:,} moves acknowledged: {lost:,} lost")
        return not lost


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database", nargs="?", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--pause", type=float, default=1.5, help="a player's mean, in seconds")
    parser.add_argument("--seconds", type=float, default=15, help="how long moves are timed")
    parser.add_argument("--rows", type=int, default=STRIP_ROWS, help="in a player's stream")
    parser.add_argument("--servers", type=int, default=2)
    options = parser.parse_args()
    print(f"{options.database}, {options.players} players, {options.servers} server(s)", flush=True)
    intact = run_on_site(
        options.database,
        options.servers,
        options.seconds + CRASH_SECONDS + 20,
        lambda *site: Race(*site, options).run(),
    )
    sys.exit(0 if intact else 1)


if __name__ == "__main__":
    main()
