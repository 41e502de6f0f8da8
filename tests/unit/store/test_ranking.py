"""The tree of counts against a plain sort."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from sqlalchemy import event, func, select

from upcard.contests.daily import Daily
from upcard.store import Store, players, ranking
from upcard.store.ranking import BoardPlace, board_name, sort_key
from upcard.store.tables import entries, tallies
from upcard.store.tables import players as players_table

BOARD = board_name("tripeaks", date(2026, 3, 10))
RANK_AND_TOTAL = select(ranking.RANK, ranking.TOTAL)
EDGES = [0, 255, 256, 65_535, 65_536, 65_537, ranking.MAX_MS, ranking.MAX_MS + 1]


def add_players(store, count):
    rows = [{"id": id, "name": "A", "hidden": False, "created_at": 0} for id in range(1, count + 1)]
    with store.database.writing() as connection:
        connection.execute(players_table.insert(), rows)
    return range(1, count + 1)


def tied_key(rng):
    ms = rng.choice(
        [rng.choice(EDGES), 90_000, rng.randrange(60_000, 61_000), rng.randrange(10**6)]
    )
    return sort_key(rng.choice([38, 39, 39, 39, 40, 200]), ms)


def rank_and_total(connection, board, place):
    return connection.execute(RANK_AND_TOTAL, {"board": board, **place._asdict()}).one()[:]


def assert_agrees_with_sorting(store, places):
    order = sorted(places)
    in_order = select(entries.c.sort_key, entries.c.result_id).order_by("sort_key", "result_id")
    with store.database.reading() as connection:
        assert ranking.total(connection, BOARD) == len(order)
        for offset, place in enumerate(order):
            assert rank_and_total(connection, BOARD, place) == (offset + 1, len(order))
            start, skip = ranking.seek(connection, BOARD, offset)
            assert [other for other in order if other.sort_key >= start][skip] == place
        stored = connection.execute(in_order.where(entries.c.board == BOARD)).all()
        assert [BoardPlace(*row) for row in stored] == order


def test_ranks_and_offsets_survive_entries_coming_moving_and_going(store, monkeypatch):
    monkeypatch.setattr(ranking, "_SHORT_SCAN", 2)
    rng, ids, places = random.Random(1), add_players(store, 200), {}
    with store.database.writing() as connection:
        for result_id in range(400):
            player = rng.choice(ids)
            places[player] = None if rng.random() < 0.15 else BoardPlace(tied_key(rng), result_id)
            other = BoardPlace(tied_key(rng), result_id)
            ranking.move(connection, player, {BOARD: places[player], f"{BOARD}/first": other})
    assert_agrees_with_sorting(store, filter(None, places.values()))


def test_writers_at_once_neither_deadlock_nor_miscount(store):
    ids = add_players(store, 6)

    def shuffle_about(player):
        rng = random.Random(player)
        for turn in range(25):
            place = BoardPlace(sort_key(rng.choice([38, 39, 40]), 90_000), player * 100 + turn)
            with store.database.writing() as connection:
                players.lock(connection, player)
                ranking.move(connection, player, {BOARD: place})
        return place

    with ThreadPoolExecutor(len(ids)) as threads:
        assert_agrees_with_sorting(store, list(threads.map(shuffle_about, ids)))
    with store.database.reading() as connection:
        assert connection.scalar(select(func.min(tallies.c.size))) >= 0


def test_one_player_is_found_on_a_new_board_without_reading_it_through(store):
    ids = add_players(store, 2000)
    rows = [{"player_id": id, "board": BOARD, "sort_key": id, "result_id": id} for id in ids]
    with store.database.writing() as connection:
        connection.execute(entries.insert(), rows)
        connection.exec_driver_sql("ANALYZE entries")

    def plan(query, *arguments):
        asked = []
        with store.database.reading() as connection:
            event.listen(connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
            query(connection, "a board that the statistics have not seen", *arguments)
            statement, values = asked[0]
            explain = "EXPLAIN QUERY PLAN" if connection.engine.name == "sqlite" else "EXPLAIN"
            return str(connection.exec_driver_sql(f"{explain} {statement}", values).all())

    def take_off(connection, board):
        ranking.move(connection, 7, {board: None, f"{board}/first": None})

    assert re.search("entries_pkey|PRIMARY KEY", plan(take_off))
    assert "ix_entries_order" in plan(rank_and_total, BoardPlace(7, 7))


def test_no_time_outweighs_a_move():
    assert sort_key(40, 10**15) < sort_key(41, 0)


def test_the_last_page_takes_sqlite_no_more_steps_than_an_early_one(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/upcard.db")
    ids = add_players(store, 6000)
    with store.database.writing() as connection:
        for id in ids:
            ranking.move(connection, id, {BOARD: BoardPlace(sort_key(id // 300, id), id)})

    steps = []

    @event.listens_for(store.database.engine, "checkout")
    def count_steps(driver, *_):
        driver.set_progress_handler(lambda: steps.append(1), 10)

    def steps_to(offset):
        steps.clear()
        store.boards.page(Daily.of("tripeaks", date(2026, 3, 10)), limit=50, offset=offset)
        return len(steps)

    assert 0 < steps_to(5800) < 2 * steps_to(700)
    store.close()
