"""For load.py: filling a board straight in the database, and checking it afterwards."""

import random
from collections import Counter
from datetime import date

from sqlalchemy import Connection, func, select, text

from upcard.store import Store, ranking
from upcard.store.players import digest
from upcard.store.tables import IN_ORDER, entries, players, results, tokens

GAME = "spider-2"
_BATCH = 20_000
_NAME = "Made-up Player"

_FILL = (
    "INSERT INTO players (id, name, hidden, created_at) SELECT id, :name, false, 0 FROM made_up",
    """INSERT INTO results (id, attempt_id, player_id, game, day, number, first_try, moves, score,
                            ms, finished_at, improved)
       SELECT id, 'made-up-' || id, id, :game, :day, 1, false, moves, 1300 - moves,
              ms, 0, true FROM made_up""",
    """INSERT INTO entries (board, sort_key, result_id, player_id)
       SELECT :board, sort_key, id, id FROM made_up""",
    *(
        f"""INSERT INTO tallies (board, shift, bucket, size)
            SELECT :board, {shift}, sort_key >> {shift}, count(*) FROM made_up WHERE true GROUP BY 3
            ON CONFLICT (board, shift, bucket) DO UPDATE SET size = tallies.size + excluded.size"""
        for shift in ranking.SHIFTS
    ),
    "DROP TABLE made_up",
)


def _made_up_result(rng: random.Random, par: int) -> tuple[int, int]:
    """A fifth tie on par. Times bunch at five minutes, and a tenth are whole seconds."""
    moves = par if rng.random() < 0.2 else par + round(rng.lognormvariate(3, 0.6))
    ms = round(300_000 * rng.lognormvariate(0, 0.5))
    return moves, round(ms, -3) if rng.random() < 0.1 else ms


def grow_board(store: Store, day: date, par: int, count: int) -> None:
    """Add made-up players with a result each. They have no replays."""
    rng = random.Random(count)
    values = {
        "name": _NAME,
        "game": GAME,
        "day": day,
        "board": ranking.board_name(GAME, day),
    }
    with store.database.writing() as connection:
        first = 1 + (connection.scalar(select(func.max(players.c.id))) or 0)
        run = connection.exec_driver_sql
        run("CREATE TEMPORARY TABLE made_up (id BIGINT, moves INT, ms BIGINT, sort_key BIGINT)")
        for start in range(first, first + count, _BATCH):
            ids = range(start, min(start + _BATCH, first + count))
            figures = (_made_up_result(rng, par) for _ in ids)
            rows = (
                str((id, *result, ranking.sort_key(*result)))
                for id, result in zip(ids, figures, strict=True)
            )
            run(f"INSERT INTO made_up VALUES {','.join(rows)}")
        for statement in _FILL:
            connection.execute(text(statement), values)
    if store.database.engine.name == "postgresql":
        with store.database.engine.connect() as connection:
            _settle_postgres(connection)


def _settle_postgres(connection: Connection) -> None:
    """Do at once the housekeeping that would have kept pace with a day's results."""
    for table in ("players", "results"):
        connection.exec_driver_sql(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
    connection.exec_driver_sql("VACUUM ANALYZE")
    connection.exec_driver_sql("CHECKPOINT")


def tokens_for(store: Store, rng: random.Random, count: int) -> list[str]:
    """Cookies of players from all over the board."""
    with store.database.writing() as connection:
        last = connection.scalar(select(func.max(players.c.id)))
        owners = {rng.randbytes(16).hex(): rng.randint(1, last) for _ in range(count)}
        rows = [{"hash": digest(token), "player_id": id} for token, id in owners.items()]
        connection.execute(tokens.insert(), rows)
    return list(owners)


def audit(store: Store, day: date, made_up: int, acknowledged: list[str]) -> list[str]:
    """What is wrong, if anything, with the stored results and the ranks."""
    board, problems = ranking.board_name(GAME, day), []
    in_order = (
        select(entries.c.sort_key, entries.c.result_id)
        .where(IN_ORDER, entries.c.board == board)
        .order_by(entries.c.sort_key, entries.c.result_id)
    )
    with store.database.reading() as connection:
        real = select(results.c.attempt_id).where(results.c.finished_at > 0)
        if Counter(connection.scalars(real)) != Counter(acknowledged):
            problems.append("the stored results are NOT those acknowledged")
        total = ranking.total(connection, board)
        if total != made_up + len(acknowledged):
            problems.append(f"the board's total of {total:,} is WRONG")
        for offset in (0, total // 10, total // 2, total - 1):
            place = ranking.BoardPlace(*connection.execute(in_order.offset(offset).limit(1)).one())
            if (
                connection.scalar(select(ranking.RANK), {"board": board, **place._asdict()})
                != offset + 1
            ):
                problems.append(f"rank {offset + 1:,} is WRONG")
    return problems
