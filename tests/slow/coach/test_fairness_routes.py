"""Coaching on today's daily unranks the player's later results for it, and nothing else."""

import json
from datetime import date
from random import Random

import pytest
from support.daily import finish, start, win
from support.server import Clock, serve

from upcard.coach.peek import searching
from upcard.pools import daily_number
from upcard.rules import GAMES, Observation, seen_pack
from upcard.solvers import Solution, Verdict, prepare

TODAY = date(2026, 3, 10)
DAILY = {"game": "tripeaks", "number": daily_number("tripeaks", TODAY)}
CARDS = " ".join(GAMES["tripeaks"].cards(DAILY["number"]))

PEEKING, BLIND = ["/api/coach", "/api/coach/review"], ["/api/advice", "/api/review"]

every_route = pytest.mark.parametrize("route", PEEKING + BLIND)


@pytest.fixture
def site(tmp_path):
    with serve(tmp_path, clock=Clock(ticking=False)) as server:
        yield server


@every_route
@pytest.mark.parametrize(
    "record",
    [
        DAILY,
        {"game": " TriPeaks", "cards": CARDS.lower().replace("t", "10"), "moves": "s"},
        {"game": "tripeaks", "cards": CARDS.translate(str.maketrans("CDHS", "DHSC"))},
    ],
    ids=["number", "cards", "suits"],
)
def test_coaching_unranks_that_player_in_that_game_and_gives_no_line(site, route, record):
    client = site.client()
    answer = json.loads(client.post(route, json=record).text.splitlines()[-1])
    answer = answer.get("review", answer)
    assert answer["unranked"] == ["tripeaks"]
    assert route in BLIND or not answer.keys() & {"line", "reasons"}

    assert not win(site, client, "tripeaks")["ranked"]
    assert win(site, client, "pyramid")["ranked"]
    assert win(site, site.client(), "tripeaks")["ranked"]
    site.clock.advance(24 * 3600)
    assert win(site, client, "tripeaks")["ranked"]


START = GAMES["tripeaks"].deal(DAILY["number"])
SEEN = Observation(START)


@pytest.mark.parametrize(
    "record",
    [
        {"cards": seen_pack(CARDS.split(), START)},
        {
            "cards": [card for (card,) in SEEN.sample(Random(1)).tableau]
            + [*START.waste, *SEEN.sample(Random(1)).stock]
        },
        Observation(START, "s s").position.record(),
        START.replay("s s").record(),
        DAILY | {"options": {"peaks": "shown"}},
    ],
    ids=["unknown cards", "unseen cards shuffled", "blind position", "position", "options"],
)
def test_advice_unranks_however_the_daily_is_written(site, record):
    client = site.client()
    answer = client.post("/api/advice", json={"game": "tripeaks"} | record)
    assert answer.json()["unranked"] == ["tripeaks"]
    assert not win(site, client, "tripeaks")["ranked"]


def test_trying_a_move_unranks_too(site):
    client = site.client()
    assert client.post("/api/review/move", json=DAILY | {"move": "s"}).json()["unranked"]
    assert not win(site, client, "tripeaks")["ranked"]


def test_a_sibling_variant_unranks_the_daily_whose_cards_it_has(site):
    prepare(GAMES["klondike-1"])
    client = site.client()
    attempt = start(client, "klondike-3")
    answer = client.post("/api/coach", json={"game": "klondike", "number": attempt["number"]})
    assert "klondike-3" in answer.json()["unranked"]
    assert not finish(site, client, attempt)["ranked"]


def test_an_earlier_result_keeps_its_rank(site):
    client = site.client()
    win(site, client, "tripeaks")
    assert client.post("/api/coach/review", json=DAILY).status_code == 200
    assert client.get("/api/leaderboard/tripeaks").json()["me"]["rank"] == 1


@every_route
def test_keep_ranked_warns_instead_of_marking(site, route):
    client, careful = site.client(), DAILY | {"keep_ranked": True}
    warning = client.post(route, json=careful)
    assert (warning.status_code, warning.json()["code"]) == (409, "would_unrank")
    assert warning.json()["games"] == ["tripeaks"]
    assert not client.cookies
    assert client.post(route, json=DAILY | {"moves": "1-w"}).status_code == 422
    assert client.post(route, json=careful | {"number": 1_000_001}).status_code == 200
    assert win(site, client, "tripeaks")["ranked"]

    assert client.post(route, json=DAILY).status_code == 200
    assert client.post(route, json=careful).status_code == 200


def test_todays_stored_line_is_never_used(site, monkeypatch):
    monkeypatch.setattr(searching, "search", lambda position, budget: Solution(Verdict.UNKNOWN))
    client = site.client()
    assert client.post("/api/coach", json=DAILY).json()["verdict"] == "unknown"
    site.clock.advance(24 * 3600)
    assert client.post("/api/coach", json=DAILY).json()["verdict"] == "winnable"


def test_a_game_begun_before_midnight_is_unranked_by_coaching_after_it(site):
    site.clock.set("2026-03-10T23:59:30")
    player, onlooker = site.client(), site.client()
    attempt = start(player, "tripeaks")
    start(onlooker, "pyramid")
    site.clock.advance(60)
    careful = DAILY | {"keep_ranked": True}
    assert onlooker.post("/api/coach", json=careful).status_code == 200
    assert player.post("/api/coach", json=careful).status_code == 409
    assert player.post("/api/coach", json=DAILY).status_code == 200
    assert not finish(site, player, attempt)["ranked"]


@every_route
def test_without_the_database_every_deal_is_coached_but_todays_daily(tmp_path, route):
    (tmp_path / "in-the-way").touch()
    with serve(tmp_path / "in-the-way") as site:
        client = site.client(cookies={"upcard_player": "from-before"})
        refused = client.post(route, json=DAILY)
        assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
        for number in (1_000_001, daily_number("tripeaks", date(2026, 3, 9))):
            assert client.post(route, json=DAILY | {"number": number}).status_code == 200
