"""Databases that earlier releases made, and those releases' own answers from them."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url
from support.command import call
from support.contests import (
    make_group,
    move,
    named,
    ok,
    pool_deals,
    refusal,
    stacked_contest,
    take_deal,
)
from support.daily import finish, start, win
from support.databases import empty_database
from support.server import Clock, serve, wait_until

from upcard.store import Store, copying
from upcard.store.jobs import JobKind

BOARD = "/api/leaderboard/tripeaks?date=2026-03-10"


def restore(address, release=1):
    folder = Path(__file__).with_name(f"release-{release}")
    url = make_url(address)
    dump = (folder / f"{url.drivername}.sql").read_text("utf-8")
    if url.drivername == "sqlite":
        with closing(sqlite3.connect(url.database)) as connection:
            connection.executescript(dump)
    else:
        with pytest.importorskip("psycopg").connect(address) as connection:
            connection.execute(dump)
    return json.loads((folder / f"{url.drivername}.json").read_text("utf-8"))


def without_new_keys(now, then):
    if isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [without_new_keys(*pair) for pair in zip(now, then, strict=True)]
    return now


def serve_next_day(folder, database, **settings):
    clock = Clock("2026-03-11T12:00:00", ticking=False)
    return serve(folder, database=database, clock=clock, **settings)


def test_the_first_releases_database_opens_whole(database, tmp_path):
    release = restore(database)
    with serve_next_day(tmp_path, database) as site:
        ada, bo, unnamed, _ = (
            site.client(cookies={"upcard_player": token}) for token in release["cookies"].values()
        )
        for path, then in release["answers"].items():
            assert without_new_keys(ok(ada.get(path)), then) == then, path
        assert [entry["undos"] for entry in ok(ada.get(BOARD))["entries"]] == [2, 1, 0]
        clean = ok(ada.get(f"{BOARD}&no_undo=true"))
        times = [(entry["name"], entry["ms"]) for entry in clean["entries"]]
        assert times == [("Bo", 50_000), ("Ada", 80_000)]
        assert (clean["total"], clean["me"]["rank"]) == (2, 2)
        assert [start(each, "pyramid")["named"] for each in (ada, unnamed)] == [True, False]
        assert finish(site, bo, release["attempt"])["ranked"]
        assert ok(site.client().post("/api/me/recover", json={"code": release["code"]}))["changed"]
        ok(bo.delete("/api/me"), 204)
        assert ok(ada.get(f"{BOARD}&no_undo=true"))["me"]["rank"] == 1
        ok(ada.post("/api/groups", json={"name": "Club"}), 201)


def test_the_second_releases_database_opens_whole(database, tmp_path):
    release = restore(database, 2)
    games, contests = release["games"], release["contests"]
    with serve_next_day(tmp_path, database) as site:
        ada, bo, cy, removed = (
            site.client(cookies={"upcard_player": token}) for token in release["cookies"].values()
        )
        for path, then in release["answers"].items():
            assert without_new_keys(ok(ada.get(path)), then) == then, path
        joining = removed.post("/api/groups/join", json={"invite": release["invite"]})
        assert refusal(joining) == (403, "removed")
        assert ok(ada.get(f"/api/contests/{contests['closed']}"))["gone"] == 2
        assert ok(cy.get(f"/api/games/{games['cut_short']['id']}"))["moves"] == "1-a 2-b 3-c"
        assert refusal(ada.get(f"/api/games/{games['dropped']['id']}")) == (404, "no_replay")
        assert [win["help"] for win in ok(cy.get("/api/me/export"))["results"]] == ["coach"]

        (deal,) = pool_deals("freecell")
        assert ok(move(ada, games["under_way"], 0, " ".join(deal.line)))["status"] == "won"
        assert ok(ada.get(f"/api/contests/{games['under_way']['contest']}"))["me"]["wins"] == 1
        assert finish(site, bo, release["attempt"])["ranked"]
        win(site, bo, "tripeaks")
        assert ok(bo.get(f"/api/groups/{release['group']}/standings"))["me"]["wins"] == 3
        waiting = iter(lambda: site.store.jobs.claim(JobKind.COACH_GAME, 0, 1), None)
        assert {(job.subject, job.step) for job in waiting} == {
            (contests["link"], 2),
            (games["under_way"]["contest"], 1),
            (games["cut_short"]["contest"], 1),
        }
        ok(ada.delete("/api/me"), 204)
        ok(bo.delete(f"/api/groups/{release['group']}"), 204)


def test_only_the_contests_still_open_at_the_upgrade_give_credit_for_progress(
    database, tmp_path, monkeypatch
):
    release = restore(database, 2)
    link, closed = (f"/api/contests/{release['contests'][each]}" for each in ("link", "closed"))
    with monkeypatch.context() as that_day, closing(Store(database)) as store:
        that_day.setattr(time, "time", lambda: release["answers"][link]["now"] / 1000)
        store.database.migrate()
    with serve_next_day(tmp_path, database) as site:
        ada = site.client(cookies={"upcard_player": next(iter(release["cookies"].values()))})
        games = [
            ok(ada.get(f"/api/games/{game['id']}")) for game in ok(ada.get(link))["me"]["games"]
        ]
        cleared = sum(game["moves"].count("-w") for game in games) / 35
        assert cleared > 0
        wait_until(lambda: ok(ada.get(link))["me"]["progress"] == pytest.approx(cleared), "credit")
        final = ok(ada.get(closed))
        assert [row["progress"] for row in final["entries"]] == [1, 1]
        assert without_new_keys(final, release["answers"][closed]) == release["answers"][closed]
        season = ok(ada.get(f"/api/groups/{release['group']}/season"))
        assert [(row["points"], row["played"]) for row in season["entries"]] == [
            (4, 2),
            (2, 2),
            (1, 1),
        ]


@pytest.fixture
def target(tmp_path):
    with empty_database("postgresql", tmp_path) as address:
        yield address


def test_a_site_moves_to_postgresql_and_goes_on(target, tmp_path):
    restore(source := f"sqlite:///{tmp_path}/upcard.db")
    with serve_next_day(tmp_path, source) as site:
        group, ada = make_group(site, "李 Ada")
        game = take_deal(ada, contest := stacked_contest(site, ada, "golf", [1], group["id"]))
        move(ada, game, 0, "s")
        win(site, leaver := named(site, "Leaver"), "tripeaks")
        leaver.delete("/api/me")
        paths = [BOARD, "/api/me/export", f"/api/contests/{contest}", f"/api/groups/{group['id']}"]
        running = call("admin", "copy", target, "--database", source)
        assert (running.status, "stop the site" in running.err) == (1, True)
        before, clock = [ok(ada.get(path)) for path in paths], site.clock
    (report,) = call("admin", "copy", target, "--json", "--database", source).answers
    assert (report["rows"]["results"], report["rows"]["played_games"]) == (7, 8)
    with serve(tmp_path, database=target, clock=clock) as site:
        ada = site.client(cookies=ada.cookies)
        assert [ok(ada.get(path)) for path in paths] == before
        assert ok(move(ada, game, 1, "s"))["count"] == 2
        win(site, newcomer := site.client(), "tripeaks")
        data = ok(newcomer.get("/api/me/export"))
        assert (data["player"]["id"], data["results"][0]["id"]) == (7, 9)
    again = call("admin", "copy", target, "--database", source)
    assert (again.status, "already holds a site" in again.err) == (2, True)


def test_a_copy_that_differs_is_not_kept(target, tmp_path):
    restore(source := f"sqlite:///{tmp_path}/upcard.db")
    with closing(copying.PostgreSQL(make_url(target))) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("ALTER TABLE results ALTER finished_at TYPE real")
        outcome = call("admin", "copy", target, "--database", source)
        assert (outcome.status, "results differs" in outcome.err) == (1, True)
        with database.reading() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM players").scalar() == 0
