"""Building, growing, resuming, shortening and checking pools, through the command."""

import os
import signal

import psutil
import pytest
from support.command import PATIENCE, call, has_ended, started, wait_until

import upcard
from upcard.pools import Pool
from upcard.pools.pool import format_pool, read_pool

GAME = upcard.GAMES["tripeaks"]


def build(folder, deals, *more):
    return call("pool", "build", GAME.name, "--deals", deals, "--dir", folder, "--jobs", 1, *more)


def stored(folder):
    return (folder / "tripeaks.pool").read_bytes()


def rewrite(folder, change):
    path = folder / "tripeaks.pool"
    pool = read_pool(GAME, path)
    path.write_text(format_pool(Pool(GAME, pool.polish, map(change, pool.deals))))


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    build(folder, 60)
    return stored(folder)


@pytest.fixture
def small_schedules(monkeypatch):
    monkeypatch.setattr("upcard.pools.build.MIN_DAYS", 20)


def test_a_pool_holds_exactly_the_wins_among_the_numbers_tried(tmp_path):
    [facts] = build(tmp_path, 120, "--json").answers
    numbers = range(1, facts["tried"] + 1)
    wins = [n for n in numbers if upcard.solve(GAME.deal(n)).verdict == "winnable"]
    exported = call("pool", "export", GAME.name, "--dir", tmp_path, "--json").answers
    assert [deal["number"] for deal in exported] == wins
    assert len(wins) == facts["deals"] == 120 < facts["tried"]
    assert all(upcard.replay(GAME, deal["cards"], deal["line"]).won for deal in exported)
    assert [path.name for path in tmp_path.iterdir()] == ["tripeaks.pool"]


def test_grading_judges_deals_in_order_until_enough_are_fair(tmp_path):
    build(tmp_path, 12)
    grade = ("pool", "grade", GAME.name, "--dir", tmp_path, "--jobs", 1, "--json")
    [facts] = call(*grade, "--fair", 3).answers
    marks = [deal.fair for deal in read_pool(GAME, tmp_path / "tripeaks.pool").deals]
    assert (facts["deals"], facts["fair"], marks.count(True)) == (12, 3, 3)
    assert marks[facts["judged"] - 1 :] == [True] + [None] * (12 - facts["judged"])
    exported = call("pool", "export", GAME.name, "--dir", tmp_path, "--json").answers
    assert [deal["fair"] for deal in exported] == [mark is True for mark in marks]


def test_growing_gives_the_same_bytes_and_moves_no_daily(tmp_path, sixty, small_schedules):
    build(tmp_path, 20)
    schedule = (tmp_path / "tripeaks.days").read_bytes()
    [facts] = build(tmp_path, 60, "--json").answers
    assert stored(tmp_path) == sixty
    assert (tmp_path / "tripeaks.days").read_bytes() == schedule
    assert (facts["days_scheduled"], facts["distinct_dailies"]) == (20, 20)


def test_a_build_never_shrinks_a_pool_or_mixes_polishes(tmp_path, sixty):
    (tmp_path / "tripeaks.pool").write_bytes(sixty)
    assert build(tmp_path, 10).status == 0
    refused = build(tmp_path, 70, "--polish", 1)
    assert refused.status == 2
    assert "leave out --polish" in refused.err
    assert stored(tmp_path) == sixty


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"upcard pool 2", b"upcard pool 3", "not an Upcard pool of version 1 or 2"),
        (b"game: tripeaks", b"game: pyramid", "not a pool of tripeaks"),
        (b"\tyes\t", b"\tperhaps\t", "line 5: not a row"),
        (b"\n2\t", b"\n1\t", "deal 1 is out of order"),
    ],
)
def test_a_file_that_is_not_this_pool_is_left_alone(tmp_path, sixty, old, new, cause):
    (tmp_path / "tripeaks.pool").write_bytes(sixty.replace(old, new, 1))
    assert cause in build(tmp_path, 70).err
    assert stored(tmp_path) == sixty.replace(old, new, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_worker_and_resumes(tmp_path, sixty, stop, monkeypatch):
    build(tmp_path, 5)
    before, journal = stored(tmp_path), tmp_path / "tripeaks.journal"
    endless = ("pool", "build", GAME.name, "--deals", 10**8, "--dir", tmp_path, "--jobs", 2)
    with started(*endless) as process:
        wait_until(lambda: journal.exists() and journal.read_text().count("\n") > 30)
        assert "another process is working on" in build(tmp_path, 60).err
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, stop))
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))
    assert stored(tmp_path) == before

    # Keep three lines of header and twenty deals, then half a row, as a kill could leave it.
    rows = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(rows[:23]) + rows[23][:30])
    assert "another run is unfinished" in call("pool", "shorten", GAME.name, "--dir", tmp_path).err
    rated, grade = [], upcard.players.grade
    monkeypatch.setattr(upcard.players, "grade", lambda start: rated.append(start) or grade(start))
    assert build(tmp_path, 60).status == 0
    assert stored(tmp_path) == sixty
    assert len(rated) == 60 - 5 - 20
    assert not journal.exists()


def test_shortening_resumes_and_keeps_numbers_and_grades(tmp_path, sixty, monkeypatch):
    (tmp_path / "tripeaks.pool").write_bytes(sixty)
    rewrite(tmp_path, lambda deal: deal._replace(shortest=False, text=deal.text + " s"))
    longer, search, searched = stored(tmp_path), upcard.solvers.search, []

    def fail_once(position, budget):
        searched.append(position)
        if len(searched) == 30:
            raise MemoryError
        return search(position, budget)

    monkeypatch.setattr(upcard.solvers, "search", fail_once)
    shorten = ("pool", "shorten", GAME.name, "--dir", tmp_path, "--polish", 0.3, "--jobs", 1)
    assert call(*shorten).status == 1
    assert stored(tmp_path) == longer
    assert call(*shorten).status == 0
    assert stored(tmp_path) == sixty
    assert len(searched) == 61


def test_verify_names_each_fault(tmp_path, small_schedules):
    build(tmp_path, 20)
    verify = ("pool", "verify", "--dir", tmp_path, "--json")
    assert call(*verify).answers == [{"game": "tripeaks", "deals": 20, "faults": 0}]
    spoiled = {1: "s", 2: "1-w"}
    rewrite(tmp_path, lambda deal: deal._replace(text=spoiled.get(deal.number, deal.text)))
    with (tmp_path / "tripeaks.days").open("a") as schedule:
        schedule.write("3\n999\n")
    outcome = call(*verify)
    assert outcome.status == 1
    assert [answer["error"] for answer in outcome.answers[:-1]] == [
        "tripeaks deal 1: its line does not win",
        "tripeaks deal 2: move 1, '1-w': place 1 is still covered",
        "tripeaks deal 3: it is scheduled 2 times",
        "tripeaks deal 999: it is scheduled, but not in the pool",
    ]
