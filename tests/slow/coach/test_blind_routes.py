"""Advice and the review, on the real server."""

import json

import pytest
from support import pseudo
from support.positions import EACH_KIND
from support.server import serve

import upcard
from upcard import GAMES, Observation
from upcard.formats.records import parse_record
from upcard.players.evaluator import is_fitted
from upcard.rules import seen_pack

NUMBER = 1_000_001


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("site")) as site:
        yield site.client()


def post(client, route, **record):
    answer = client.post(f"/api/{route}", json=record)
    assert answer.status_code == 200, answer.text
    return [json.loads(line) for line in answer.text.splitlines()]


@pytest.mark.parametrize(
    "game",
    [*EACH_KIND.values(), GAMES["klondike-3"].with_options({"redeals": 0})],
    ids=lambda game: game.key,
)
def test_every_game_is_advised_as_by_the_library_and_reviewed(client, game):
    start = game.deal(NUMBER)
    expected = upcard.advise(Observation(start)).record()
    [advice] = post(client, "advice", **game.record(), cards=seen_pack(game.cards(NUMBER), start))
    ideas = advice.pop("ideas")
    assert advice == game.record() | expected | {"fitted": is_fitted(game)}
    assert sum(idea["moves"] for idea in ideas) == len(advice["line"].split())
    assert ideas[0]["reason"] == ideas[0]["steps"][0] == advice["reason"]
    assert all(len(idea["steps"]) == idea["moves"] for idea in ideas)

    first, *_, last = post(client, "review", **game.record(), number=NUMBER, moves=advice["move"])
    assert first == {"progress": 0}
    assert (len(last["review"]["chances"]), last["review"]["mistakes"]) == (2, [])


def test_a_position_is_advised_to_its_win_and_a_win_has_no_move(client):
    record = {"game": "freecell", "piles": {"1": "KH QC", "2": "KC QH"}}
    [advice] = post(client, "advice", **record, choices=False)
    assert parse_record(record | {"moves": advice["line"]}).play().won
    assert advice["choices"] == [{"move": advice["move"], "chance": 1}]
    [won] = post(client, "advice", **record, moves=advice["line"])
    assert (won["chance"], "move" in won) == (1, False)


def test_a_review_streams_its_chart(client):
    *progress, last = post(client, "review", game="tripeaks", number=NUMBER, moves="s " * 10)
    sketches = [event["chances"] for event in progress if "chances" in event]
    assert len(sketches[0]) < len(sketches[-1]) <= len(last["review"]["chances"]) == 11


def test_a_move_is_tried(client):
    record = {"game": "tripeaks", "number": NUMBER, "moves": "s " * 10}
    worst = max(post(client, "review", **record)[-1]["review"]["mistakes"], key=lambda m: m["cost"])
    record["moves"] = "s " * (worst["at"] - 1)
    trials = [
        post(client, "review/move", **record, move=worst[key])[0] for key in ("better", "move")
    ]
    assert [trial["good"] for trial in trials] == [True, False]
    refused = client.post("/api/review/move", json=record | {"move": "1-w"})
    assert (refused.status_code, refused.json()["code"]) == (422, "bad_move")


def test_a_move_is_set_beside_the_best_plans_by_the_seen_cards_alone(client):
    game, record = GAMES["spider-2"], {"game": "spider-2", "move": "S"}
    [found] = post(client, "analysis", **record, number=NUMBER)
    cards = seen_pack(game.cards(NUMBER), game.deal(NUMBER))
    assert post(client, "analysis", **record, cards=cards) == [found]
    *best, own = found["choices"]
    assert (len(best), own["move"], found["code"]) == (3, "s", "deals_early")
    assert all(len(each["steps"]) == len(each["line"].split()) for each in best)
    [plain] = post(client, "analysis", game="spider-2", number=NUMBER)
    assert plain == {"game": "spider-2", "choices": best} | {"fitted": True}
    refused = client.post("/api/analysis", json={"game": "spider-2", "number": 1, "move": "1-h"})
    assert (refused.status_code, refused.json()["code"]) == (422, "bad_move")


def test_a_deal_that_would_cover_a_finished_run_is_warned_of(client):
    columns = [
        *("TH", "8H 7H", "?? ?? ?? ?? ?? QS 5H 4H 3H 2H AH KH QH JH TH"),
        "?? ?? ?? ?? 2S AS TS 9S 8S 7S 6S 5S 4S 3S",
        "?? ?? ?? 9S 9H 8H 7H 6H 5H 4H 3H 2H AH 8H 7H 6H 5H 4H",
        *("?? ?? ?? 5S 4S QS", "?? ?? ?? 9H QH 9H 3S 2H AH", "?? ?? ?? TH KH QH"),
        *("?? ?? ?? ?? 6S 5S AS KS QS", "8S"),
    ]
    piles = {str(at): cards for at, cards in enumerate(columns, 1)} | {"s": "?? " * 10, "h": "KS"}
    [found] = post(client, "analysis/blunders", game="spider-2", piles=piles)
    [deal] = [each for each in found["blunders"] if each["move"] == "s"]
    assert (deal["warning"], deal["code"]) == ("You can finish a run. Deal anyway?", "deals_early")


@pytest.mark.parametrize("route", ["advice", "analysis", "review"])
def test_an_unknown_card_that_has_been_seen_is_refused_by_its_place(client, route):
    cards = seen_pack(GAMES["tripeaks"].cards(NUMBER), upcard.deal("tripeaks", NUMBER))
    refused = client.post(f"/api/{route}", json={"game": "tripeaks", "cards": cards, "moves": "s"})
    assert (refused.status_code, "card 30" in refused.json()["detail"]) == (422, True)


def test_words_follow_the_language_and_nothing_else_does(client):
    record = {"game": "tripeaks", "number": NUMBER, "moves": "s s"}
    with pseudo.offered():
        [advice], [foreign] = (
            post(client, f"advice?lang={code}", **record) for code in ("en", "uk")
        )
        review, other = (
            post(client, f"review?lang={code}", **record)[-1]["review"] for code in ("en", "uk")
        )
    assert {key for key in advice if advice[key] != foreign[key]} == {"reason", "ideas"}
    assert (review["summary"] != other["summary"], review["code"] == other["code"]) == (True, True)
