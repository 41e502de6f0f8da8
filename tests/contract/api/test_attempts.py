from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from support.daily import finish, send, start, timeline, win, winning_line

from upcard.contests.played import Help, HelpKind
from upcard.contests.verification import MAX_EVENTS
from upcard.pools import daily_number, load_pool
from upcard.rules import DAILY_GAMES

TODAY = date(2026, 3, 10)
DAY = 24 * 3600


def events_of(attempt, ms=60_000):
    return timeline(winning_line(attempt["game"], attempt["number"]), ms)


def board(client, **query):
    return client.get("/api/leaderboard/tripeaks", params=query).json()


def test_everyone_gets_the_same_deal_and_no_line(site):
    first, second = (start(site.client(), name) for name in ("spider-2", "SPIDER"))
    number = daily_number("spider-2", TODAY)
    assert first.pop("id") != second.pop("id")
    assert first == second
    assert first == {
        "game": "spider-2",
        "date": "2026-03-10",
        "number": number,
        "cards": " ".join(DAILY_GAMES["spider-2"].cards(number)),
        "par": len(winning_line("spider-2", number)),
        "first_try": True,
        "ranked": True,
        "reason": None,
        "unranked": None,
        "grade": load_pool("spider-2").find(number).grade,
        "ms": 0,
        "named": False,
    }


def test_every_game_can_be_won_and_ranked(site):
    client = site.client()
    for game in DAILY_GAMES:
        result = win(site, client, game)
        assert (result["ranked"], result["rank"], result["ms"]) == (True, 1, 60_000)
        assert result["moves"] == result["par"]
        if game.startswith("spider"):
            assert result["score"] == 1300 - result["moves"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"game": "tripeaks", "date": "2026-03-11"}, 404, "not out yet"),
        ({"game": "tripeaks", "date": "2025-12-31"}, 404, "before 2026-01-01"),
        ({"game": "tripeaks", "date": "10/03/2026"}, 422, "YYYY-MM-DD"),
        ({"game": "tripeaks", "date": "2026-02-30"}, 422, "date: day"),
        ({"game": "golf"}, 422, "golf has no daily"),
        ({"game": "snap"}, 422, "unknown game 'snap'"),
        ({}, 422, "game: Field required"),
        ([], 422, "JSON object"),
    ],
)
def test_a_refused_attempt_says_why_and_makes_no_player(shared_site, body, status, reason):
    answer = shared_site.client().post("/api/attempts", json=body)
    assert answer.status_code == status
    assert reason in answer.json()["detail"]
    assert not answer.cookies


def test_a_refused_result_leaves_the_attempt_open(site):
    client = site.client()
    attempt = start(client, "tripeaks")
    events = events_of(attempt)
    assert "too long" in send(client, attempt, events).json()["detail"]
    site.clock.advance(60)
    for spoiled in (
        events[:-1],
        [[0, "1-w"], *events],
        [[-1, "s"]],
        [[10**400, "s"]],
        [["1", "s"]],
        [[1]],
        None,
    ):
        assert send(client, attempt, spoiled).status_code == 422
    assert board(client)["total"] == 0
    assert send(client, attempt, events).json()["rank"] == 1


def test_an_attempt_is_its_players_alone(site):
    owner, other = site.client(), site.client()
    attempt = start(owner, "tripeaks")
    start(other, "tripeaks")
    site.clock.advance(60)
    for _ in ("while open", "once won"):
        for stranger in (other, site.client()):
            assert send(stranger, attempt, events_of(attempt)).status_code == 404
        assert send(owner, attempt, events_of(attempt)).status_code == 200
    assert send(owner, {"id": "%00"}, []).status_code == 404


def test_a_repeat_gets_the_first_answer_whatever_has_happened_since(site):
    client = site.client()
    attempt = start(client, "tripeaks")
    first = finish(site, client, attempt)
    win(site, site.client(), "tripeaks", seconds=30)
    assert send(client, attempt, events_of(attempt, 20_000)).json() == first
    assert board(client)["me"]["rank"] == 2


def test_sending_many_times_at_once_stores_once(site):
    client = site.client()
    attempt = start(client, "tripeaks")
    site.clock.advance(60)
    tabs = [site.client(cookies=client.cookies) for _ in range(8)]
    with ThreadPoolExecutor(len(tabs)) as threads:
        answers = list(threads.map(lambda tab: send(tab, attempt, events_of(attempt)), tabs))
    assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}
    assert len(client.get("/api/me/export").json()["results"]) == board(client)["total"] == 1


def test_only_one_of_attempts_started_at_once_is_a_first_try(site):
    client = site.client()
    client.put("/api/me", json={"name": "Ada"})
    tabs = [site.client(cookies=client.cookies) for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as threads:
        attempts = list(threads.map(lambda tab: start(tab, "tripeaks"), tabs))
    assert sum(attempt["first_try"] for attempt in attempts) == 1


def test_a_game_begun_before_midnight_counts_for_the_day_that_it_began(site):
    client = site.client()
    site.clock.set("2026-03-10T23:59:30")
    result = win(site, client, "tripeaks")
    assert (result["date"], result["ranked"]) == ("2026-03-10", True)
    assert (board(client)["total"], board(client, date="2026-03-10")["total"]) == (0, 1)


def test_a_result_sent_days_later_is_ranked_by_the_servers_time(site):
    client = site.client()
    attempt = start(client, "tripeaks")
    site.clock.advance(29 * DAY)
    assert site.store.attempts.clean(site.clock()) == 0
    result = send(client, attempt, events_of(attempt)).json()
    assert (result["date"], result["rank"], result["ms"]) == (
        "2026-03-10",
        1,
        29 * DAY * 1000 - 3000,
    )


def test_abandoned_attempts_are_cleaned_away_and_results_are_not(site):
    client = site.client()
    abandoned, won = start(client, "tripeaks"), start(client, "tripeaks")
    result = finish(site, client, won)
    site.clock.advance(31 * DAY)
    assert site.store.attempts.clean(site.clock()) == 1
    assert "30 days" in send(client, abandoned, events_of(abandoned)).json()["detail"]
    assert send(client, won, events_of(won)).json() == result


def test_a_past_day_is_played_but_not_ranked(site):
    client = site.client()
    attempt = start(client, "tripeaks", "2026-03-01")
    assert attempt["number"] == daily_number("tripeaks", date(2026, 3, 1))
    result = finish(site, client, attempt)
    assert attempt["ranked"] is result["ranked"] is False
    assert "past daily" in result["reason"]
    assert result["rank"] is result["percentile"] is None
    assert board(client, date="2026-03-01")["total"] == 0


def test_the_coach_unranks_later_wins_of_that_daily_alone(site):
    client = site.client()
    win(site, client, "tripeaks")
    attempt = start(client, "tripeaks")
    player = site.store.players.find(client.cookies["upcard_player"])
    site.store.attempts.note_help(player.id, "tripeaks", TODAY, Help(HelpKind.COACH))

    result = finish(site, client, attempt, seconds=20)
    assert result["ranked"] is False
    assert "coach" in result["reason"]
    assert board(client)["me"]["ms"] == 60_000
    assert start(client, "tripeaks")["ranked"] is False
    assert start(client, "pyramid")["ranked"] is True


def test_the_longest_timeline_is_accepted_and_a_longer_one_refused(shared_site):
    client = shared_site.client()
    attempt = start(client, "tripeaks")
    line = winning_line("tripeaks", attempt["number"])
    dithering = ["s", "undo"] * ((MAX_EVENTS - len(line)) // 2)
    refusal = send(client, attempt, timeline(["s", "undo", *dithering, *line], 1000))
    assert (refusal.status_code, str(MAX_EVENTS) in refusal.json()["detail"]) == (422, True)
    result = finish(shared_site, client, attempt, seconds=7200, line=[*dithering, *line])
    assert result["moves"] == len(line)
