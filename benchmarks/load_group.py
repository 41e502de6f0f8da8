"""Sealed moves while a crowd opens the page of a large group.

    python benchmarks/load_group.py                  # SQLite, then PostgreSQL: about three minutes
    python benchmarks/load_group.py sqlite --members 200 --rounds 5

Every member has won every daily of the last 31 days. In each round a crowd of them asks one server
for the group's page in the same instant, half for the week and half for the month. Meanwhile other
members make moves in a contest, one straight after another. Rounds are far enough apart that none
gains from what the server kept of the last.
"""

import argparse
import asyncio
import json
import random
import statistics
import time
from contextlib import closing
from datetime import timedelta

from load_board import tokens_for
from load_site import Cluster, Connection, Request, Response, run_on_site
from sealed import Contest, make_contest
from sqlalchemy import text

from upcard.contests.daily import start_of, utc_day
from upcard.rules import DAILY_GAMES, find_game
from upcard.store import Store, ranking
from upcard.store.tables import entries, members, players, results

DAYS = 31
ROUND_SECONDS = 1.5
MOVERS = 2
MOVE_PAUSE_SECONDS = 0.05


def make_group(store: Store, size: int) -> str:
    """Its members and their wins go straight into the database. The store then counts them."""
    now, rng = time.time(), random.Random(size)
    owner, _ = store.players.create(now)
    group = store.groups.create(owner.id, "Club", "UTC", list(DAILY_GAMES), now)
    others = range(owner.id + 1, owner.id + size)
    with store.database.writing() as connection:
        made = [{"id": id, "name": f"Player {id}", "created_at": 0} for id in others]
        connection.execute(players.insert().values(hidden=False), made)
        joined = [
            {"player_id": row["id"], "name": row["name"], "name_key": row["name"]} for row in made
        ]
        connection.execute(members.insert().values(group_id=group.id, joined_at=0), joined)
    result_id = 0
    for day in (utc_day(now) - timedelta(days) for days in range(DAYS)):
        for game in DAILY_GAMES:
            wins, places = [], []
            for player_id in (owner.id, *others):
                result_id, moves, ms = (
                    result_id + 1,
                    rng.randint(80, 200),
                    rng.randint(10**5, 10**6),
                )
                own = {"id": result_id, "attempt_id": str(result_id), "player_id": player_id}
                wins.append(
                    own | {"moves": moves, "ms": ms, "finished_at": start_of(day) + 1 + ms / 1000}
                )
                key = ranking.sort_key(moves, ms)
                places.append({"player_id": player_id, "sort_key": key, "result_id": result_id})
            daily = {"game": game, "day": day, "number": 1, "first_try": True, "improved": True}
            with store.database.writing() as connection:
                connection.execute(results.insert().values(daily), wins)
                connection.execute(
                    entries.insert().values(board=ranking.board_name(game, day)), places
                )
    if store.database.engine.name == "postgresql":
        with store.database.querying() as connection:
            connection.execute(text("SELECT setval('players_id_seq', max(id)) FROM players"))
            connection.execute(text("VACUUM ANALYZE"))
    after_id, began = 0, time.perf_counter()
    while after_id is not None:
        after_id = store.totals.recount(group.id, now, after_id)
    print(
        f"  {result_id:,} wins, counted afresh in {time.perf_counter() - began:.1f} s", flush=True
    )
    return group.id


async def keep_moving(port: int, contest: Contest, answers: list[Response]) -> None:
    with closing(Connection(port)) as connection:
        while True:
            token = ""
            for requests in contest.requests:
                taking = Request("POST", f"/api/contests/{contest.id}/games", token)
                answer = await connection.send(taking, insist=False)
                token, game = answer.token, json.loads(answer.body)["id"]
                for start, moves in requests:
                    body = {"from": start, "moves": moves}
                    moving = Request("POST", f"/api/games/{game}/moves", token, body)
                    answers.append(await connection.send(moving, insist=False))
                    await asyncio.sleep(MOVE_PAUSE_SECONDS)


async def measure(cluster: Cluster, store: Store, options: argparse.Namespace) -> bool:
    group = await asyncio.to_thread(make_group, store, options.members)
    tokens = tokens_for(store, random.Random(1), options.crowd)
    (port,), contest = cluster.ports, make_contest(store, find_game("klondike-1"))
    crowd = [
        (
            Connection(port),
            Request("GET", f"/groups/{group}?span={('week', 'month')[at % 2]}", token),
        )
        for at, token in enumerate(tokens)
    ]

    async def round() -> list[Response]:
        await asyncio.sleep(ROUND_SECONDS)
        moves.clear()
        return await asyncio.gather(*(line.send(ask, insist=False) for line, ask in crowd))

    moves: list[Response] = []
    await round()  # The server compiles its templates.
    cpu = cluster.cpu_seconds()
    await round()
    print(f"  CPU for a page: {1000 * (cluster.cpu_seconds() - cpu) / len(crowd):.1f} ms")
    pages, moves_beside = [], []
    async with asyncio.TaskGroup() as tasks:
        movers = [tasks.create_task(keep_moving(port, contest, moves)) for _ in range(MOVERS)]
        for _ in range(options.rounds):
            pages += await round()
            await asyncio.sleep(0.1)  # A move that the crowd held up ends after it.
            moves_beside += moves
        for mover in movers:
            mover.cancel()
    for connection, _ in crowd:
        connection.close()
    for name, answers in (("pages", pages), ("moves beside them", moves_beside)):
        ms = [1000 * answer.seconds for answer in answers]
        print(
            f"  {len(ms):,} {name}: median {statistics.median(ms):.0f} ms, slowest {max(ms):.0f} ms"
        )
    print(f"  A page has {max(len(page.body) for page in pages) / 1000:.0f} kB before compression")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database", nargs="?", choices=("sqlite", "postgresql"))
    parser.add_argument("--members", type=int, default=2000)
    parser.add_argument("--crowd", type=int, default=30, help="how many open the page at once")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    for kind in [options.database] if options.database else ["sqlite", "postgresql"]:
        print(f"{kind}, {options.members:,} members, a crowd of {options.crowd}", flush=True)
        run_on_site(kind, 1, 900, lambda *site: measure(*site, options))


if __name__ == "__main__":
    main()
