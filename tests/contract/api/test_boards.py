from datetime import date

import pytest
from support.daily import longer, start, timeline, win, winning_line

from upcard.pools import daily_number

GAME = "spider-2"


@pytest.fixture
def lines():
    number = daily_number(GAME, date(2026, 3, 10))
    return winning_line(GAME, number), longer(GAME, number)


def player(site, name):
    client = site.client()
    client.put("/api/me", json={"name": name})
    return client


def board(client, **query):
    answer = client.get(f"/api/leaderboard/{GAME}", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def names(page):
    return [(entry["rank"], entry["name"]) for entry in page["entries"]]


def test_fewer_moves_lead_then_the_faster_game_then_the_earlier_finish(site, lines):
    short, long = lines
    games = {"wordy": (long, 20), "slow": (short, 90), "early": (short, 60), "late": (short, 60)}
    answers = [
        win(site, player(site, name), GAME, line=line, seconds=seconds)
        for name, (line, seconds) in games.items()
    ]
    standings = [(answer["rank"], answer["total"], answer["percentile"]) for answer in answers]
    assert standings == [(1, 1, 100), (1, 2, 100), (1, 3, 100), (2, 4, 75)]
    page = board(site.client())
    assert names(page) == [(1, "early"), (2, "late"), (3, "slow"), (4, "wordy")]
    assert page["entries"][0]["score"] == page["entries"][3]["score"] + 2
    assert page["me"] is None


def test_every_page_shows_the_players_own_rank(site):
    clients = [player(site, name) for name in "ABCDE"]
    for seconds, client in enumerate(clients, 60):
        win(site, client, GAME, seconds=seconds)
    page = board(clients[4], limit=2, offset=1)
    assert names(page) == [(2, "B"), (3, "C")]
    assert (page["total"], page["me"]["rank"], page["me"]["name"]) == (5, 5, "E")
    assert board(clients[4], offset=10**30) == page | {"entries": []}
    assert len(board(clients[4], date="", limit="", offset="")["entries"]) == 5


def test_a_player_has_one_row_their_best(site, lines):
    short, long = lines
    client = site.client()
    answers = [
        win(site, client, GAME, line=line, seconds=seconds)
        for line, seconds in [(long, 60), (short, 80), (long, 20), (short, 80)]
    ]
    assert [answer["improved"] for answer in answers] == [True, True, False, False]
    assert [answer["first_try"] for answer in answers] == [True, False, False, False]
    page = board(client)
    assert page["entries"] == [page["me"]]
    assert (page["me"]["moves"], page["me"]["ms"]) == (len(short), 80_000)


def test_the_first_try_board_keeps_a_first_win_that_was_later_bettered(site):
    improver, restarter = player(site, "improver"), player(site, "restarter")
    win(site, improver, GAME, seconds=90)
    win(site, improver, GAME, seconds=40)
    start(restarter, GAME)
    win(site, restarter, GAME, seconds=30)
    assert names(board(improver)) == [(1, "restarter"), (2, "improver")]
    firsts = board(restarter, first_try=True)
    assert (names(firsts), firsts["total"], firsts["me"]) == ([(1, "improver")], 1, None)
    assert (firsts["entries"][0]["ms"], firsts["entries"][0]["first_try"]) == (90_000, True)


def test_a_shared_page_of_a_busy_board_never_hides_the_players_own_win(site, monkeypatch):
    monkeypatch.setattr("upcard.web.api.boards.BUSY_FROM", 1)
    # A second that never ends.
    site.app.state.site.busy_boards._answers = {}
    early, late, watcher = player(site, "early"), player(site, "late"), site.client()
    win(site, early, GAME)
    assert board(early)["me"]["rank"] == 1
    win(site, late, GAME, seconds=30)
    assert (names(board(watcher)), board(watcher)["me"]) == ([(1, "early")], None)
    for client, rank in ((late, 1), (early, 2)):
        page = board(client)
        assert (names(page), page["me"]["rank"]) == ([(1, "late"), (2, "early")], rank)


def test_undos_are_shown_and_have_a_board_without_them(site, lines):
    peeker, plain = player(site, "peeker"), player(site, "plain")
    assert win(site, peeker, GAME, line=["s", "undo", "redo", "undo", *lines[0]])["undos"] == 2
    win(site, plain, GAME, line=lines[1])
    assert [entry["undos"] for entry in board(plain)["entries"]] == [2, 0]
    assert names(board(plain, no_undo=True)) == [(1, "plain")]
    win(site, peeker, GAME, line=lines[1], seconds=90)
    assert names(board(plain, no_undo=True)) == [(1, "plain"), (2, "peeker")]
    site.store.results.remove(2)
    assert names(board(plain, no_undo=True)) == names(board(plain)) == [(1, "peeker")]


def test_an_entry_opens_as_a_replay_once_its_day_is_over(site, lines):
    actions = ["s", "undo", *lines[0]]
    client, watcher = player(site, "Ada"), site.client()
    win(site, client, GAME, line=actions)
    win(site, client, GAME, seconds=90)
    win(site, client, GAME, seconds=100)
    results = client.get("/api/me/export").json()["results"]
    on_the_board, with_no_undo, bettered = (row["id"] for row in results)
    site.clock.set("2026-03-10T23:59:59")
    assert board(watcher)["entries"][0]["replay"] is None
    assert "day is over" in watcher.get(f"/api/replays/{on_the_board}").json()["detail"]

    site.clock.advance(1)
    assert board(watcher, date="2026-03-10")["entries"][0]["replay"] == on_the_board
    replay = watcher.get(f"/api/replays/{on_the_board}").json()
    assert (replay["name"], replay["events"]) == ("Ada", timeline(actions, 60_000))
    assert replay["number"] == daily_number(GAME, date(2026, 3, 10))
    assert watcher.get(f"/api/replays/{with_no_undo}").status_code == 200
    assert watcher.get(f"/api/replays/{bettered}").status_code == 404


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("golf", 404),
        ("tripeaks?date=2026-03-11", 404),
        ("tripeaks?date=today", 422),
        ("tripeaks?first_try=1&no_undo=1", 422),
        ("tripeaks?limit=501", 422),
        ("tripeaks?offset=-1", 422),
    ],
)
def test_a_board_that_cannot_be_shown_says_why(shared_site, path, status):
    answer = shared_site.client().get(f"/api/leaderboard/{path}")
    assert (answer.status_code, type(answer.json()["detail"])) == (status, str)
