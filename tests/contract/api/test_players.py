from sqlalchemy import func, select
from support.contests import make_group, stacked_contest, take_deal
from support.daily import start, win

from upcard.store.tables import metadata, tallies


def test_a_player_is_made_on_first_need_with_a_friendly_name(site):
    client = site.client()
    assert client.get("/api/me").json() == {"name": None}
    cookie = client.post("/api/attempts", json={"game": "tripeaks"}).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax", "Path=/"} < set(cookie.split("; "))
    assert "Secure" not in cookie
    assert client.get("/api/me").json()["name"].istitle()


def test_a_cookie_that_the_server_does_not_know_is_replaced(site):
    client = site.client()
    answer = client.put("/api/me", json={"name": "Ada"}, headers={"cookie": "upcard_player=mine"})
    assert answer.cookies["upcard_player"] != "mine"


def test_a_name_stays_text_and_a_refused_one_changes_nothing(site):
    client, name = site.client(), "李 <i>%s'); DROP TABLE players;--"
    win(site, client, "tripeaks")
    assert client.put("/api/me", json={"name": name}).json() == {"name": name}
    for body in (rb'{"name": "a\u202eb"}', rb'{"name": "\ud800"}', rb'{"name": "\u0000"}'):
        refusal = client.put("/api/me", content=body, headers={"content-type": "application/json"})
        assert (refusal.status_code, "name" in refusal.json()["detail"]) == (422, True)
    assert client.get("/api/leaderboard/tripeaks").json()["entries"][0]["name"] == name


def test_a_recovery_code_brings_the_player_to_another_device(site):
    phone, laptop = site.client(), site.client()
    win(site, phone, "tripeaks")
    replaced, code = (phone.post("/api/me/recovery-code").json()["code"] for _ in range(2))
    assert laptop.post("/api/me/recover", json={"code": replaced}).status_code == 404
    as_typed = code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert laptop.post("/api/me/recover", json={"code": as_typed}).status_code == 200
    for device in (phone, laptop):
        assert device.get("/api/leaderboard/tripeaks").json()["me"]["rank"] == 1


def test_the_export_holds_the_players_own_games_and_no_secret(site):
    client = site.client()
    assert client.get("/api/me/export").status_code == 404
    win(site, site.client(), "tripeaks")
    result = win(site, client, "tripeaks")
    start(client, "pyramid")
    client.post("/api/me/recovery-code")
    group = client.post("/api/groups", json={"name": "Club"}).json()
    game = take_deal(client, stacked_contest(site, client, "golf", [1], group["id"]))
    answer = client.get("/api/me/export")
    data = answer.json()
    assert "attachment" in answer.headers["content-disposition"]
    assert set(data["player"]) == {"id", "name", "hidden", "created_at"}
    assert [len(row["events"]) for row in data["results"]] == [result["moves"]]
    assert [row["game"] for row in data["open_attempts"]] == ["pyramid"]
    assert [(row["name"], row["owner"]) for row in data["groups"]] == [("Club", True)]
    assert [row["id"] for row in data["contests_made"]] == [game["contest"]]
    assert [row["cards"] for row in data["sealed_games"]] == [game["cards"]]
    assert group["invite"] not in answer.text


def test_deleting_leaves_no_trace_and_closes_the_gap_on_the_board(site):
    leaver, stayer = site.client(), site.client()
    win(site, leaver, "tripeaks", seconds=30)
    start(leaver, "pyramid")
    win(site, stayer, "tripeaks")
    group, owner = make_group(site, "Owner")
    leaver.post("/api/groups/join", json={"invite": group["invite"]})
    for group_id in (group["id"], None):
        take_deal(leaver, stacked_contest(site, leaver, "golf", [1], group_id))
    owner.delete("/api/me")
    other_device = site.client(cookies=leaver.cookies)
    assert leaver.delete("/api/me").status_code == 204
    assert not leaver.cookies
    assert other_device.get("/api/me").json() == {"name": None}
    board = stayer.get("/api/leaderboard/tripeaks").json()
    assert (board["total"], board["me"]["rank"]) == (1, 1)

    stayer.delete("/api/me")
    with site.store.database.reading() as connection:
        assert connection.scalar(select(func.max(tallies.c.size))) == 0
        for table in set(metadata.sorted_tables) - {tallies}:
            assert connection.execute(select(table)).all() == []
