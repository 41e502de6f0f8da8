"""Contests and their sealed games, as a program plays them."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from pkgutil import resolve_name

import pytest
from support.contests import (
    make_group,
    move,
    named,
    ok,
    play_line,
    player_id,
    pool_deals,
    refusal,
    stacked_contest,
    take_deal,
)
from support.daily import longer
from support.server import PATIENCE

from upcard.rules import deal, find_game

CARD = re.compile(r"\b[2-9ATJQK][CDHS]\b")


@pytest.fixture
def ada(site):
    return named(site, "Ada")


def standings(client, contest):
    return ok(client.get(f"/api/contests/{contest}"))


def test_everyone_gets_the_same_shuffles_in_turn_until_none_is_left(site):
    ada, bo = site.client(), site.client()
    contest = ok(ada.post("/api/contests", json={"game": "spider", "deals": 2}), 201)["id"]
    path, packs = f"/api/contests/{contest}/games", []
    for _ in range(2):
        games = [take_deal(client, contest) for client in (ada, bo)]
        assert ok(ada.post(path)) == games[0]
        assert games[0]["cards"] == games[1]["cards"]
        assert (games[0]["cards"].count("??"), games[0]["moves"]) == (94, "")
        packs.append(games[0]["cards"])
        for client, game in zip((ada, bo, ada), games * 2, strict=False):
            assert ok(client.post(f"/api/games/{game['id']}/resign"))["status"] == "resigned"
    assert packs[0] != packs[1]
    assert refusal(ada.post(path)) == (409, "none_left")
    assert standings(ada, contest)["me"]["finished"] == 2


def test_moves_are_taken_once_and_never_taken_back(site, ada):
    game = take_deal(ada, contest := stacked_contest(site, ada, "tripeaks", [1]))
    first = ok(move(ada, game, 0, "s"))
    assert (first["count"], first["cards"].count("??")) == (1, game["cards"].count("??") - 1)
    assert ok(move(ada, game, 0, "S")) == ok(move(ada, game, 1, "")) == first
    assert ok(move(ada, game, 0, "s s s"))["count"] == 3
    for start, moves in ((0, "19-w"), (2, "19-w s"), (4, "s")):
        assert refusal(move(ada, game, start, moves)) == (409, "out_of_step")
    for moves in ("s 1-w", "s nonsense", "undo"):
        assert refusal(move(ada, game, 3, moves)) == (422, "bad_move")
    assert refusal(move(ada, game, 3, "s " * 2000)) == (422, "too_long")
    other_device = site.client(cookies=ada.cookies)
    assert ok(other_device.post(f"/api/contests/{contest}/games"))["moves"] == "s s s"


def test_a_guess_at_an_unseen_card_is_refused_even_when_it_is_right(site, ada):
    number = next(n for n in range(1, 99) if len(deal("tripeaks", n).play("s").legal_moves()) > 1)
    game = take_deal(ada, stacked_contest(site, ada, "tripeaks", [number]))
    answers = [move(ada, game, 0, f"s {place}-w") for place in range(19, 29)]
    assert set(map(refusal, answers)) == {(422, "bad_move")}
    assert set(CARD.findall(" ".join(each.text for each in answers))) <= set(game["cards"].split())
    assert ok(ada.get(f"/api/games/{game['id']}"))["count"] == 0


def test_no_answer_holds_an_unseen_card_until_the_contest_has_closed(site):
    group, ada, bo = make_group(site, "Ada", "Bo")
    (won,) = pool_deals("tripeaks")
    contest = stacked_contest(site, ada, "tripeaks", [won.number, 77], group["id"])
    site.store.contests.add_coach_game(contest, 1, True, won.line)
    rivals = take_deal(bo, contest)
    play_line(bo, rivals, won.number, won.line)
    own = take_deal(ada, contest)
    seen = set(ok(move(ada, own, 0, "s"))["cards"].split())
    ok(ada.post(f"/api/games/{own['id']}/resign"))
    paths = [f"/api/games/{id}" for id in (own["id"], rivals["id"], f"{contest}-1")]
    paths += [f"{api}/contests/{contest}" for api in ("", "/api")]
    paths += ["/api/me/export", f"/api/groups/{group['id']}"]
    told = " ".join(ada.get(path).text for path in paths)
    assert set(CARD.findall(told)) == seen - {"??"}
    assert (re.findall(r"\d-w\b", told), rivals["id"] in told) == ([], False)
    coach = {"wins": 1, "moves": len(won.line), "finished": 1, "games": []}
    assert standings(ada, contest)["coach"] == coach

    site.clock.advance(3600)
    closed = standings(ada, contest)
    assert (closed["open"], closed["entries"][0]["name"]) == (False, "Bo")
    for row in (closed["entries"][0], closed["coach"]):
        watched = ok(ada.get(f"/api/games/{row['games'][0]['id']}"))
        assert deal("tripeaks", watched["cards"]).replay(watched["moves"]).won
    whole = " ".join(find_game("tripeaks").cards(won.number))
    assert ok(ada.get(f"/api/games/{own['id']}"))["cards"] == whole


def test_more_wins_lead_then_fewer_moves_in_those_wins_then_less_time(site, ada):
    first, second = pool_deals("freecell", 2)
    long = longer("freecell", first.number)
    contest = stacked_contest(site, ada, "freecell", [first.number, second.number])
    plans = {
        "quitter": [(first.line[:-1], 1)],
        "wordy": [(long, 10)],
        "slow": [(first.line, 90)],
        "quick": [(first.line, 60), (second.line[:5], 500)],
        "twice": [(long, 200), (second.line, 200)],
    }
    for name, games in plans.items():
        client = named(site, name)
        for (line, seconds), won in zip(games, (first, second), strict=False):
            game = take_deal(client, contest)
            site.clock.advance(seconds)
            play_line(client, game, won.number, line)
            client.post(f"/api/games/{game['id']}/resign")
    page = standings(client, contest)
    assert [
        [row[key] for key in ("rank", "name", "wins", "moves", "ms")] for row in page["entries"]
    ] == [
        [1, "twice", 2, len(long) + len(second.line), 400_000],
        [2, "quick", 1, len(first.line), 60_000],
        [3, "slow", 1, len(first.line), 90_000],
        [4, "wordy", 1, len(long), 10_000],
        [5, "quitter", 0, 0, 0],
    ]
    assert (page["me"], standings(ada, contest)["me"]) == (page["entries"][0], None)
    site.store.players.set_hidden(player_id(site, client), hidden=True)
    assert standings(ada, contest)["entries"][0]["name"] == "quick"


def test_a_win_sent_many_times_at_once_counts_once(site, ada):
    (won,) = pool_deals("freecell")
    game = take_deal(ada, contest := stacked_contest(site, ada, "freecell", [won.number]))
    tabs = [site.client(cookies=ada.cookies) for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as threads:
        answers = threads.map(lambda tab: ok(move(tab, game, 0, " ".join(won.line))), tabs)
    assert {answer["status"] for answer in answers} == {"won"}
    assert standings(ada, contest)["me"]["wins"] == 1


def test_a_draft_reaches_another_device_and_is_not_final(site, ada):
    game = take_deal(ada, stacked_contest(site, ada, "klondike-1", [1]))
    draft = ada.put(f"/api/games/{game['id']}/draft", json={"from": 0, "moves": "s"})
    assert refusal(draft) == (422, "final_move")
    game = take_deal(ada, stacked_contest(site, ada, "freecell", [1]))
    path = f"/api/games/{game['id']}"
    ok(ada.put(f"{path}/draft", json={"from": 0, "moves": "1-a 2-b"}), 204)
    assert [ok(ada.get(path))[key] for key in ("draft", "count")] == ["1-a 2-b", 0]
    ok(move(ada, game, 0, "3-a"))
    assert ok(ada.get(path))["draft"] == ""


def test_a_device_cannot_wipe_out_a_draft_that_it_has_not_seen(site, ada):
    game = take_deal(ada, stacked_contest(site, ada, "freecell", [1]))
    path = f"/api/games/{game['id']}"

    def draft(moves, replaces):
        return ada.put(f"{path}/draft", json={"from": 0, "moves": moves, "replaces": replaces})

    ok(draft("1-a 2-b", ""), 204)
    final = ada.post(f"{path}/moves", json={"from": 0, "moves": "3-a", "replaces": ""})
    for stale in (draft("3-a", ""), draft("1-a", ""), final):
        assert (*refusal(stale), stale.json()["draft"]) == (409, "out_of_step", "1-a 2-b")
    # The first answer may have been lost, and an undo is no wiping out.
    ok(draft("1-a 2-b 3-c", ""), 204)
    ok(draft("1-a", "1-a 2-b 3-c"), 204)
    assert ok(ada.get(path))["draft"] == "1-a"


@pytest.mark.parametrize("status", ["expired", "resigned"])
def test_a_draft_is_part_of_a_game_that_ends_there(site, ada, status):
    game = take_deal(ada, contest := stacked_contest(site, ada, "freecell", [1]))
    path = f"/api/games/{game['id']}"
    ok(ada.put(f"{path}/draft", json={"from": 0, "moves": "1-a 2-b"}), 204)
    if status == "resigned":
        assert ok(ada.post(f"{path}/resign"))["count"] == 2
    site.clock.advance(3600)
    watched = ok(site.client().get(path))
    assert [watched[key] for key in ("status", "moves", "draft")] == [status, "1-a 2-b", ""]
    assert standings(ada, contest)["me"]["games"][0]["moves"] == 2


@pytest.mark.parametrize("early", [True, False], ids=["by its maker", "by the clock"])
@pytest.mark.parametrize("step", ["upcard.contests.sealed.advance", "upcard.store.played.rewrite"])
def test_standings_are_final_once_shown_as_closed(site, ada, monkeypatch, early, step):
    """The close comes while a win is being replayed, or while it is being written."""
    (won,) = pool_deals("freecell")
    contest = stacked_contest(site, ada, "freecell", [won.number])
    game, real, closing = take_deal(bo := named(site, "Bo"), contest), resolve_name(step), []

    def close():
        ada.post(f"/api/contests/{contest}/close") if early else site.clock.advance(3600)
        return standings(ada, contest)

    def interrupted(*arguments):
        closing.append(other.submit(close))
        wait(closing, PATIENCE if "advance" in step else 0.3)
        return real(*arguments)

    monkeypatch.setattr(step, interrupted)
    with ThreadPoolExecutor() as other:
        answer = move(bo, game, 0, " ".join(won.line))
    at_close = closing[0].result()
    assert (at_close["open"], at_close["entries"]) == (False, standings(ada, contest)["entries"])
    assert (answer.status_code, at_close["entries"][0]["wins"]) == (
        (409, 0) if "advance" in step else (200, 1)
    )


def test_a_stale_button_starts_no_clock(site, ada):
    contest = stacked_contest(site, ada, "golf", [1, 2])
    path = f"/api/contests/{contest}/games"
    game = ok(ada.post(path, json={"deal": 1}), 201)
    assert ok(ada.post(path, json={"deal": 1})) == game
    ada.post(f"/api/games/{game['id']}/resign")
    assert refusal(ada.post(path, json={"deal": 1})) == (409, "moved_on")
    assert len(standings(ada, contest)["me"]["games"]) == 1


def test_a_name_given_for_a_challenge_is_for_that_contest_alone(site, ada):
    contest = stacked_contest(site, ada, "golf", [1])
    path = f"/api/contests/{contest}/games"
    assert refusal(ada.post(path, json={"name": "a\u202eb"})) == (422, "bad_name")
    game = ok(ada.post(path, json={"name": "Mum"}), 201)
    assert (standings(ada, contest)["me"]["name"], ok(ada.get("/api/me"))["name"]) == ("Mum", "Ada")
    site.clock.advance(3600)
    assert ok(site.client().get(f"/api/games/{game['id']}"))["name"] == "Mum"


def test_whoever_has_seen_a_groups_deal_leaves_a_trace(site):
    group, ada, leaver, deleter, removed, later = make_group(site, "Ada", "Bo", "Cy", "Di", "Ed")
    contest = stacked_contest(site, ada, "golf", [1], group["id"])
    for client in (leaver, deleter, removed, later):
        take_deal(client, contest)

    def take_out(by, member):
        ok(by.delete(f"/api/groups/{group['id']}/members/{player_id(site, member)}"), 204)

    def listed():
        page = standings(ada, contest)
        return [(entry["name"], entry["left"]) for entry in page["entries"]], page["gone"]

    take_out(leaver, leaver)
    take_out(ada, removed)
    deleter.delete("/api/me")
    assert listed() == ([("Bo", True), ("Ed", False)], 2)

    site.clock.advance(3601)
    take_out(ada, later)
    ok(removed.post("/api/groups/join", json=ok(ada.post(f"/api/groups/{group['id']}/invite"))))
    assert listed() == ([("Bo", True), ("Ed", True)], 2)


def test_a_game_with_no_move_left_is_over(site, ada):
    position, line = deal("golf", 1), []
    while moves := position.legal_moves():
        position = position.play(moves[0])
        line.append(moves[0])
    game = take_deal(ada, contest := stacked_contest(site, ada, "golf", [1, 2]))
    assert play_line(ada, game, 1, line)["status"] == "stuck"
    assert refusal(move(ada, game, len(line), "s")) == (409, "over")
    assert take_deal(ada, contest)["deal"] == 2


def test_the_close_ends_a_game_but_still_answers_a_repeat(site, ada):
    game = take_deal(ada, contest := stacked_contest(site, ada, "golf", [1, 2]))
    move(ada, game, 0, "s")
    site.clock.advance(100)
    assert ok(ada.post(f"/api/contests/{contest}/close"))["open"] is False
    site.clock.advance(100)
    assert ok(move(ada, game, 0, "s"))["status"] == "expired"
    assert refusal(move(ada, game, 1, "s")) == (409, "closed")
    assert refusal(ada.post(f"/api/contests/{contest}/games")) == (409, "closed")
    assert ok(ada.get(f"/api/games/{game['id']}"))["ms"] == 100_000


def test_a_contest_outlives_its_maker_while_anyone_else_has_played(site, ada):
    contest = stacked_contest(site, ada, "golf", [1])
    take_deal(ada, contest)
    take_deal(bo := named(site, "Bo"), contest)
    ada.delete("/api/me")
    assert [entry["name"] for entry in standings(bo, contest)["entries"]] == ["Bo"]
    bo.delete("/api/me")
    assert bo.get(f"/api/contests/{contest}").status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"deals": 0}, 422),
        ({"deals": 21}, 422),
        ({"deals": True}, 422),
        ({"hours": 0}, 422),
        ({"hours": 745}, 422),
        ({"minutes": 1.9}, 422),
        ({"minutes": 5, "hours": 1}, 422),
        ({"starts_in": -1}, 422),
        ({"order": "luck"}, 422),
        ({"name": " "}, 422),
        ({"weekly": True}, 422),
        ({"game": "snap"}, 422),
        ({"group": "nobody's"}, 404),
    ],
)
def test_a_bad_contest_is_refused_and_makes_no_player(shared_site, body, status):
    answer = shared_site.client().post("/api/contests", json={"game": "golf", "deals": 1} | body)
    assert (answer.status_code, answer.cookies) == (status, {})
