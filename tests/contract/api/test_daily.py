from datetime import date
from itertools import accumulate

import pytest
from support.daily import win
from support.server import Clock, serve

from upcard.pools import daily_number, load_pool
from upcard.rules import DAILY_GAMES


def test_a_newcomer_sees_today_and_is_given_no_cookie(site):
    answer = site.client().get("/api/daily")
    overview = answer.json()
    assert not answer.cookies
    assert (overview["date"], overview["name"], overview["run"]) == ("2026-03-10", None, 0)
    assert overview["expires"] - overview["now"] == 12 * 3600 * 1000
    assert [game["game"] for game in overview["games"]] == list(DAILY_GAMES)
    assert not any(game["done"] for game in overview["games"])


def test_the_overview_marks_wins_and_counts_days_in_a_row(site):
    client = site.client()
    for day in ("01", "02", "03", "08", "09"):
        site.clock.set(f"2026-03-{day}T12:00:00")
        win(site, client, "tripeaks")
    site.clock.set("2026-03-10T12:00:00")
    win(site, client, "tripeaks", date="2026-03-07")

    def overview():
        return client.get("/api/daily").json()

    assert (overview()["run"], overview()["best_run"]) == (2, 3)
    assert overview()["calendar"]["2026-03-07"] == {"games": ["tripeaks"], "on_the_day": False}
    win(site, client, "pyramid")
    done = [game for game in overview()["games"] if game["done"]]
    assert [(game["game"], game["players"], game["me"]["rank"]) for game in done] == [
        ("pyramid", 1, 1)
    ]
    assert overview()["run"] == 3
    site.clock.set("2026-03-12T00:00:00")
    assert (overview()["run"], overview()["best_run"]) == (0, 3)


@pytest.mark.parametrize("game", ["tripeaks", "pyramid"])
def test_the_pool_index_lists_every_deal_and_names_todays_daily(shared_site, game):
    client = shared_site.client(headers={"accept-encoding": "gzip"})
    index = client.get(f"/api/pools/{game}").json()
    rows = zip(
        accumulate(index["steps"]), index["par"], index["grade"], index["shortest"], strict=True
    )
    assert list(rows) == [(d.number, d.par, d.grade, d.shortest) for d in load_pool(game).deals]
    assert index["today"]["number"] == daily_number(game, date(2026, 3, 10))


def test_the_pool_index_is_cached_until_midnight_at_most(tmp_path):
    with serve(tmp_path, clock=Clock("2026-03-10T23:59:00", ticking=False)) as site:
        client = site.client(headers={"accept-encoding": "gzip"})
        first = client.get("/api/pools/tripeaks")
        assert first.headers["cache-control"] == "public, max-age=60"
        known = {"if-none-match": first.headers["etag"]}
        assert client.get("/api/pools/tripeaks", headers=known).status_code == 304
        site.clock.advance(60)
        assert (
            client.get("/api/pools/tripeaks", headers=known).json()["today"]["date"] == "2026-03-11"
        )
