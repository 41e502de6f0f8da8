"""Coaching on today's daily unranks the player's later results for it, and nothing else."""

import json
from datetime import date
from random import Random

import pytest
from support.contests import named, ok, play_line, refusal, stacked_contest, take_deal
from support.daily import finish, start, win
from support.server import Clock, serve

from upcard.coach.peek import searching
from upcard.pools import daily_number
from upcard.rules import GAMES, Observation, seen_pack
from upcard.solvers import Solution, Verdict, prepare

TODAY = date(2026, 3, 10)
DAILY = {"game": "tripeaks", "number": daily_number("tripeaks", TODAY)}
CARDS = " ".join(GAMES["tripeaks"].cards(DAILY["number"]))

PEEKING = ["/api/coach", "/api/coach/review"]
BLIND = ["/api/advice", "/api/analysis", "/api/analysis/blunders", "/api/review"]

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


@pytest.mark.parametrize("days", [0, 2, 29])
def test_an_open_attempt_is_unranked_by_coaching_however_much_later(site, days):
    site.clock.set("2026-03-10T23:59:30")
    player, onlooker = site.client(), site.client()
    attempt = start(player, "tripeaks")
    start(onlooker, "pyramid")
    site.clock.advance(60 + days * 86_400)
    careful = DAILY | {"keep_ranked": True}
    assert onlooker.post("/api/coach", json=careful).status_code == 200
    assert player.post("/api/coach", json=careful).status_code == 409
    assert ok(player.post("/api/coach", json=DAILY | {"moves": "s s"}))["unranked"] == ["tripeaks"]
    assert not finish(site, player, attempt)["ranked"]
    (result,) = ok(player.get("/api/me/export"))["results"]
    assert (result["help"], result["helped_from"]) == ("coach", 2)


def test_a_replay_unranks_an_open_attempt_at_its_daily(site):
    win(site, site.client(), "tripeaks")
    player = site.client()
    watched, other = start(player, "tripeaks"), start(player, "pyramid")
    site.clock.advance(2 * 86_400)
    assert refusal(player.get("/api/replays/1?keep_ranked=true")) == (409, "would_unrank")
    line = [move for _, move in ok(player.get("/api/replays/1"))["events"]]
    assert finish(site, player, watched, line=line)["unranked"] == "coached"
    assert finish(site, player, other)["ranked"]


def test_ones_own_sealed_game_is_coached_only_after_the_close(site):
    player = named(site, "Ada")
    game = take_deal(player, stacked_contest(site, player, "tripeaks", [7]))
    line = ("s",) * 20
    cards = play_line(player, game, 7, line)["cards"]
    now = Observation(GAMES["tripeaks"].deal(7), line).position
    records = [{"cards": game["cards"]}, {"cards": cards, "moves": line}, now.record()]
    for route in BLIND:
        for record in records:
            assert refusal(player.post(route, json={"game": "tripeaks"} | record)) == (
                409,
                "sealed",
            )
    assert refusal(player.post("/api/coach", json=DAILY | {"number": 7})) == (409, "sealed")
    ok(player.post("/api/advice", json=DAILY | {"number": 1_000_001}))
    site.clock.advance(3600)
    ok(player.post("/api/advice", json={"game": "tripeaks"} | records[1]))


@every_route
def test_without_the_database_every_deal_is_coached_but_todays_daily(tmp_path, route):
    (tmp_path / "in-the-way").touch()
    with serve(tmp_path / "in-the-way") as site:
        client = site.client(cookies={"upcard_player": "from-before"})
        refused = client.post(route, json=DAILY)
        assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
        for number in (1_000_001, daily_number("tripeaks", date(2026, 3, 9))):
            assert client.post(route, json=DAILY | {"number": number}).status_code == 200
