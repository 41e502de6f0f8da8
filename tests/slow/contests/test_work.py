"""Contests with the real solver and the coach's real player."""

import threading

from support.contests import named, ok, refusal, stacked_contest, take_deal
from support.server import PATIENCE, serve, wait_until

from upcard import deal, solve
from upcard.contests import dealing
from upcard.players import autoplay
from upcard.rules import find_game
from upcard.web import background


def coach_row(client, contest, deals):
    def row():
        return ok(client.get(f"/api/contests/{contest}"))["coach"]

    wait_until(lambda: row()["finished"] == deals, "the coach's games")
    return row()


def test_a_winnable_contest_passes_over_the_shuffles_that_cannot_be_won(tmp_path, monkeypatch):
    game = find_game("tripeaks")
    numbers = {}
    for number in range(1, 200):
        numbers.setdefault(solve(game.deal(number), quick=True).verdict, number)
    order = iter([numbers["unwinnable"], numbers["unwinnable"], numbers["winnable"]])
    monkeypatch.setattr(dealing, "shuffled", lambda game: game.cards(next(order)))
    with serve(tmp_path) as site:
        client = site.client()
        wanted = {"game": game.name, "deals": 1, "winnable": True}
        contest = ok(client.post("/api/contests", json=wanted), 201)["id"]
        sealed = take_deal(client, contest)
        ok(client.post(f"/api/contests/{contest}/close"))
        cards = ok(client.get(f"/api/games/{sealed['id']}"))["cards"]
    assert cards == " ".join(game.cards(numbers["winnable"]))


def test_a_winnable_contest_is_made_before_its_deals_are_found(tmp_path, monkeypatch):
    go, pack = threading.Event(), find_game("tripeaks").cards(1)
    monkeypatch.setattr(dealing, "try_shuffle", lambda game: go.wait(PATIENCE) and pack)
    with serve(tmp_path) as site, monkeypatch.context() as hurry:
        hurry.setattr("upcard.web.api.contests.DEALING_SECONDS", 0)
        client, wanted = site.client(), {"game": "tripeaks", "deals": 20, "winnable": True}
        contest = ok(client.post("/api/contests", json=wanted), 201)["id"]
        assert refusal(client.post(f"/api/contests/{contest}/games")) == (503, "dealing")
        assert ok(client.get(f"/api/contests/{contest}"))["total"] == 0
        go.set()
    with serve(tmp_path) as site:
        wait_until(lambda: site.store.contests.pack(contest, 20), "the last deal")
        take_deal(site.client(), contest)


def test_two_servers_have_the_coach_play_each_deal_once(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr(background, "autoplay", lambda start: played.append(start) or (False, ()))
    with serve(tmp_path, contest_coach=True) as one, serve(tmp_path, contest_coach=True) as other:
        contest = stacked_contest(one, named(one, "Ada"), "tripeaks", range(1, 11))
        for site in (one, other):
            site.app.state.jobs.wake()
        for site in (one, other):
            coach_row(site.client(), contest, 10)
    assert len(played) == len(set(played)) == 10


def test_the_coach_plays_the_same_deals_even_if_the_server_stopped_before_it_could(tmp_path):
    numbers = [1, 2, 3, 4]
    games = [autoplay(deal("tripeaks", number)) for number in numbers]
    with serve(tmp_path) as site:
        contest = stacked_contest(site, named(site, "Ada"), "tripeaks", numbers)
    with serve(tmp_path, contest_coach=True) as site:
        client = site.client()
        row = coach_row(client, contest, len(numbers))
        won = [len(game.line) for game in games if game.won]
        assert row == {"wins": len(won), "moves": sum(won), "finished": 4, "games": []}
        site.clock.advance(7200)
        listed = coach_row(client, contest, len(numbers))["games"]
        lines = [ok(client.get(f"/api/games/{game['id']}"))["moves"] for game in listed]
        assert lines == [" ".join(game.line) for game in games]
