"""While the database is down or full, casual play goes on and the API answers 503."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event
from support.contests import move, named, ok, refusal, stacked_contest, take_deal
from support.daily import send, start, timeline, win, winning_line
from support.server import PATIENCE, Clock, serve, wait_until

from upcard.web import lanes


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_the_site_starts_and_serves_casual_play_without_its_database(tmp_path, closed_port, caplog):
    with serve(tmp_path, database=f"postgresql://me:secret@127.0.0.1:{closed_port}/none") as site:
        client = site.client(cookies={"upcard_player": "from-before"})
        for path in ("/", "/tripeaks", "/spider/7", "/api/pools/spider"):
            assert client.get(path, headers={"accept-encoding": "gzip"}).status_code == 200
        assert client.get("/healthz").json() == {"status": "ok", "database": "down"}
        for answer in (
            client.post("/api/attempts", json={"game": "tripeaks"}),
            client.get("/api/leaderboard/tripeaks"),
            client.get("/daily"),
        ):
            assert (answer.status_code, answer.headers["retry-after"]) == (503, "5")
        assert refusal(client.get("/api/me")) == (503, "database_down")
    assert caplog.text.count("database is unavailable") == 1
    assert "secret" not in caplog.text


def test_a_database_that_comes_up_later_is_migrated_and_used(tmp_path):
    in_the_way = tmp_path / "data"
    in_the_way.touch()
    with serve(in_the_way) as site:
        client = site.client()
        assert client.get("/api/daily").status_code == 503
        in_the_way.unlink()
        assert win(site, client, "tripeaks")["rank"] == 1


def test_a_result_that_meets_a_full_disk_is_taken_once_there_is_room(tmp_path):
    def fill_disk(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    with serve(tmp_path, clock=Clock(ticking=False)) as site:
        client, engine = site.client(), site.store.database.engine
        attempt = start(client, "tripeaks")
        actions = [*["s", "undo"] * 5000, *winning_line("tripeaks", attempt["number"])]
        events = timeline(actions, 3_000_000)
        site.clock.advance(3000)
        event.listen(engine, "checkout", fill_disk)
        refused = send(client, attempt, events)
        assert (refusal(refused), "daily" in refused.text) == ((503, "disk_full"), False)
        assert client.get("/api/leaderboard/tripeaks").json()["total"] == 0
        event.remove(engine, "checkout", fill_disk)
        engine.dispose()
        assert send(client, attempt, events).json()["rank"] == 1


def test_a_stalled_database_holds_up_nothing_but_the_daily(site, monkeypatch):
    client = site.client()
    attempt = start(client, "tripeaks")
    site.clock.advance(60)
    events = timeline(winning_line("tripeaks", attempt["number"]), 60_000)
    with site.store.database.writing() as connection, monkeypatch.context() as hurry:
        connection.exec_driver_sql("UPDATE players SET hidden = hidden")
        hurry.setattr(lanes.writes, "patience", 0.05)
        for _ in range(lanes.writes.threads + 1):
            assert send(client, attempt, events).status_code == 503
        assert client.get("/tripeaks", headers={"accept-encoding": "gzip"}).status_code == 200
    assert send(client, attempt, events).json()["total"] == 1


def test_a_sealed_move_waits_behind_no_page_and_no_standings(tmp_path, monkeypatch):
    with serve(tmp_path) as site, ThreadPoolExecutor(30) as crowd:
        contest = stacked_contest(site, ada := named(site, "Ada"), "golf", [1])
        standings, begun, go = site.store.entrants.standings, [], threading.Event()

        def held(*arguments):
            begun.append(True)
            go.wait(PATIENCE)
            return standings(*arguments)

        monkeypatch.setattr(site.store.entrants, "standings", held)
        paths = [f"/contests/{contest}", f"/api/contests/{contest}"] * 15
        looks = [crowd.submit(site.client().get, path) for path in paths]
        wait_until(lambda: len(begun) == lanes.reads.threads, "the lane to fill")
        try:
            assert ok(move(ada, take_deal(ada, contest), 0, "s"))["count"] == 1
            assert not any(look.done() for look in looks)
        finally:
            go.set()


def test_shared_rate_limits_that_do_not_answer_stop_no_player(tmp_path, closed_port):
    with serve(tmp_path, rate_limit_storage=f"redis://127.0.0.1:{closed_port}") as site:
        assert win(site, site.client(), "tripeaks")["rank"] == 1
