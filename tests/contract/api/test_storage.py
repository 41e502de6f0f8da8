"""What one player can store is bounded, and nothing is dropped unless the operator asks."""

import tracemalloc

import pytest
from sqlalchemy import event, select
from support.contests import move, named, ok, player_id, refusal, stacked_contest, take_deal
from support.daily import send, start, timeline, win, winning_line
from support.server import Clock, serve, wait_until

from upcard.contests import limits
from upcard.store.export import export
from upcard.store.played import pack_events
from upcard.store.tables import played_games, players, results

DAY = 86_400


def stored_bytes(site):
    with site.store.database.reading() as connection:
        return connection.scalar(select(players.c.stored_bytes))


def repeat_win(site, count):
    with site.store.database.writing() as connection:
        row = connection.execute(results.select().limit(1)).one()._asdict()
        del row["id"]
        connection.execute(results.insert(), [row | {"attempt_id": f"{n}"} for n in range(count)])


def test_a_player_at_the_limit_adds_nothing_and_loses_nothing(site, monkeypatch):
    ada = named(site, "Ada")
    game = take_deal(ada, contest := stacked_contest(site, ada, "golf", [1, 2]))
    win(site, ada, "tripeaks")
    attempt = start(ada, "tripeaks")
    site.clock.advance(60)
    events = timeline(winning_line("tripeaks", attempt["number"]), 60_000)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "STORAGE", limits.STORAGE._replace(most=2000))
        ok(move(ada, game, 0, "s"))
        ok(ada.post(f"/api/games/{game['id']}/resign"))
        before = ok(ada.get("/api/me/export"))
        for answer in (
            ada.post("/api/attempts", json={"game": "pyramid"}),
            send(ada, attempt, events),
            ada.post("/api/contests", json={"game": "golf", "deals": 1}),
            ada.post(f"/api/contests/{contest}/games"),
        ):
            assert refusal(answer) == (409, "storage_full")
        assert ok(ada.get("/api/me/export")) == before
    assert stored_bytes(site) < 5000
    assert ok(send(ada, attempt, events))["ranked"]


def test_old_replays_go_only_when_asked_and_their_ranks_stay(database, tmp_path):
    clock = Clock(ticking=False)
    with serve(tmp_path, database=database, clock=clock) as site:
        win(site, ada := named(site, "Ada"), "tripeaks")
        game = take_deal(ada, contest := stacked_contest(site, ada, "golf", [1]))
        move(ada, game, 0, "s")
        clock.advance(20 * DAY)
        win(site, ada, "tripeaks")
        clock.advance(20 * DAY)
        full = stored_bytes(site)
    replays = ["/api/replays/1", f"/api/games/{game['id']}", "/api/replays/2"]
    for days, statuses in ((0, [200, 200, 200]), (30, [404, 404, 200])):
        with serve(tmp_path, database=database, clock=clock, replay_days=days) as site:
            ada = site.client(cookies=ada.cookies)
            if days:
                wait_until(lambda ada=ada: ada.get(replays[1]).is_error, "the cleaning")
                assert stored_bytes(site) < full - limits.MAX_LINE_BYTES
            assert [ada.get(path).status_code for path in replays] == statuses
            me = ok(ada.get("/api/leaderboard/tripeaks?date=2026-03-10"))["me"]
            assert (me["rank"], me["replay"]) == (1, None if days else 1)
            assert ok(ada.get(f"/api/contests/{contest}"))["me"]["rank"] == 1
            assert len(ok(ada.get("/api/me/export"))["results"]) == 2


def test_an_export_is_never_in_memory_whole(site):
    win(site, ada := site.client(), "tripeaks")
    repeat_win(site, 250)
    with site.store.database.writing() as connection:
        events = pack_events([(1_000_000_000, "s")] * 1200)
        connection.execute(played_games.update().values(events=events))
    tracemalloc.start()
    try:
        size = sum(map(len, export(site.store.database, player_id(site, ada), 0)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size > 4_000_000 > 5 * peak


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_new_result_takes_no_more_steps_after_thousands_of_wins(site):
    ada, steps = site.client(), []

    @event.listens_for(site.store.database.engine, "checkout")
    def count_steps(driver, *_):
        driver.set_progress_handler(lambda: steps.append(1), 10)

    def steps_to_win(seconds):
        steps.clear()
        assert win(site, ada, "tripeaks", seconds=seconds)["improved"]
        return len(steps)

    steps_to_win(90)
    early = steps_to_win(80)
    repeat_win(site, 3000)
    assert 0 < steps_to_win(70) < 1.5 * early
