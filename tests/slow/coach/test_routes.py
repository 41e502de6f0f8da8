"""The coach's routes, on the real server."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date

import pytest
from filelock import FileLock
from support.coaching import lost_game
from support.server import PATIENCE, serve, wait_until

from upcard import coach, deal, solvers
from upcard.coach import thinking
from upcard.pools import load_pool
from upcard.rules import GAMES

TODAY = date(2026, 3, 10)
CASUAL = {"game": "tripeaks", "number": 1_000_001}
ROUTES = ["/api/coach", "/api/coach/review"]


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """Clients of two servers that share nothing, as workers do."""
    for game in GAMES.values():
        solvers.prepare(game)
    with (
        serve(tmp_path_factory.mktemp("one")) as one,
        serve(tmp_path_factory.mktemp("two")) as two,
    ):
        yield one.client(), two.client()


@pytest.fixture
def client(workers):
    return workers[0]


def casual_deal(game):
    deals = load_pool(game).deals
    return next(each for each in deals if not coach.dailies_like(game.deal(each.number), TODAY))


def ask(client, **record):
    answer = client.post("/api/coach", json=record)
    assert answer.status_code == 200, answer.text
    return answer.json()


def events(client, **record):
    answer = client.post("/api/coach/review", json=record)
    assert (answer.status_code, answer.headers["content-type"]) == (200, "application/x-ndjson")
    return [json.loads(line) for line in answer.text.splitlines()]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_hints_alone_win_from_two_workers_in_turn(workers, game, monkeypatch):
    monkeypatch.setattr(coach, "ADVICE_SECONDS", 1000)
    number = casual_deal(game).number
    position, record = game.deal(number), {"game": game.name, "cards": " ".join(game.cards(number))}
    moves, seen = [], set()
    while not position.won:
        assert position not in seen
        seen.add(position)
        answer = ask(workers[len(moves) % 2], **record, moves=" ".join(moves))
        assert answer["hint"] == answer["line"].split()[0]
        assert answer["reason"] == answer["reasons"][0]
        assert answer["moves_to_win"] == len(answer["reasons"]) == len(answer["line"].split())
        moves.append(answer["hint"])
        position = position.play(answer["hint"])
    answer = ask(workers[0], **record, moves=moves)
    assert (answer["verdict"], answer["line"], "hint" in answer) == ("winnable", "", False)


def test_a_pool_deal_has_its_line_par_and_difficulty_and_makes_no_player(tmp_path):
    with serve(tmp_path) as site:
        client = site.client()
        stored = casual_deal(GAMES["klondike-1"])
        answer = ask(client, game="Klondike", number=stored.number, moves=stored.line[:9], x=1)
        assert answer["game"] == "klondike-1"
        assert answer["line"].split() == list(stored.line[9:])
        assert (answer["par"], answer["difficulty"]) == (stored.par, stored.grade)
        assert not client.cookies


def test_a_lost_game_is_rewound_and_reviewed(client):
    number, moves = lost_game(GAMES["tripeaks"])
    record = {"game": "tripeaks", "number": number}
    answer = ask(client, **record, moves=moves)
    keep = answer["last_winnable"]
    assert (answer["verdict"], answer["proven_loss"]) == ("unwinnable", True)
    assert "hint" not in answer
    assert ask(client, **record, moves=moves[:keep])["verdict"] == "winnable"

    *progress, last = events(client, **record, moves=moves)
    review = last["review"]
    assert progress[0] == {"progress": 0}
    assert review["positions"][keep]["shortest"]
    assert review["positions"][keep + 1 :] == [{"verdict": "unwinnable"}] * (len(moves) - keep)
    assert (review["losing"]["at"], review["losing"]["move"]) == (keep + 1, moves[keep])
    assert deal("tripeaks", number).replay(review["line"]).won


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"number": 1}, "game"),
        ({"game": "chess", "number": 1}, "unknown game"),
        ({"game": "pyramid"}, '"cards" or a "number"'),
        ({"game": "pyramid", "number": 0}, "whole number from 1"),
        ({"game": "pyramid", "number": True}, '"number" must be a whole number'),
        ({"game": "pyramid", "number": 3.5}, '"number" must be a whole number'),
        ({"game": "pyramid", "cards": 7}, '"cards" must be text'),
        (CASUAL | {"moves": ["s", 1]}, '"moves" must be text'),
        ({"game": "pyramid", "cards": "AS AS"}, "doubled AS"),
        (CASUAL | {"moves": "s 1-w"}, "move 2, '1-w': place 1 is still covered"),
        (CASUAL | {"moves": "\ud800"}, "not a move"),
        ({"game": "klondike", "number": 1, "moves": "s " * 2001}, "limit of 2,000"),
    ],
)
def test_a_bad_record_is_refused_with_the_cause(client, route, record, cause):
    headers = {"content-type": "application/json"}
    answer = client.post(route, content=json.dumps(record), headers=headers)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_a_record_from_a_spreadsheet_is_read_as_the_commands_read_it(client):
    assert ask(client, game="tripeaks", number=1_000_001.0, cards="") == ask(client, **CASUAL)


def test_the_longest_game_is_answered(client):
    record = {"game": "klondike-3", "number": 1_000_001, "moves": "s " * 2000}
    assert ask(client, **record)["verdict"] in ("winnable", "unwinnable")
    assert len(events(client, **record)[-1]["review"]["positions"]) == 2001


@contextmanager
def stalled_solver(monkeypatch):
    """Searches wait until the block ends. The list holds those that have begun."""
    begun, go = [], threading.Event()

    def search(position, budget):
        begun.append(position)
        go.wait(PATIENCE)
        return solvers.search(position, budget)

    monkeypatch.setattr(thinking, "search", search)
    try:
        yield begun
    finally:
        go.set()


@pytest.mark.parametrize(("route", "other_route"), [ROUTES, ROUTES[::-1]])
def test_overload_is_refused_at_once_and_all_else_goes_on(
    tmp_path, monkeypatch, route, other_route
):
    with serve(tmp_path, coach_queue=0) as site, ThreadPoolExecutor() as background:
        client, known = site.client(), CASUAL | {"number": 1_000_002}
        assert client.post(other_route, json=known).status_code == 200
        with stalled_solver(monkeypatch) as begun:
            first = background.submit(site.client().post, route, json=CASUAL)
            wait_until(lambda: begun, "the search to begin")
            refused = client.post(route, json=CASUAL)
            assert (refused.status_code, refused.json()["code"]) == (503, "busy")
            assert int(refused.headers["retry-after"]) > 0
            assert client.get("/tripeaks").status_code == 200
            assert client.post(other_route, json=known).status_code == 200
        assert first.result().status_code == 200
        wait_until(lambda: client.post(route, json=CASUAL).status_code == 200, "room")


def test_a_review_streams_before_it_is_done(tmp_path, monkeypatch):
    with (
        serve(tmp_path) as site,
        stalled_solver(monkeypatch),
        site.client().stream("POST", "/api/coach/review", json=CASUAL) as answer,
    ):
        assert json.loads(next(answer.iter_lines())) == {"progress": 0}


def test_a_review_that_fails_says_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(thinking, "search", lambda position, budget: 1 / 0)
    with serve(tmp_path) as site:
        assert "failed" in events(site.client(), **CASUAL)[-1]["detail"]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("route", ROUTES)
def test_while_kernels_compile_play_works_and_the_coach_says_so(tmp_path, monkeypatch, route):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with FileLock(tmp_path / "compiling.lock"), serve(tmp_path, coach_warm_up=True) as site:
        client = site.client()
        today = client.get("/api/pools/tripeaks").json()["today"]["number"]
        answer = client.post(route, json={"game": "tripeaks", "number": today})
        assert (answer.status_code, answer.json()["code"]) == (503, "warming_up")
        assert "a minute or two" in answer.json()["detail"]
        assert int(answer.headers["retry-after"]) > 0
        assert not client.cookies
        assert client.get("/tripeaks").status_code == 200
