from sqlalchemy import func, select
from support.contests import make_group, named, ok, refusal, stacked_contest, take_deal
from support.daily import send, start, win, winning_line
from support.server import serve

from upcard.store.tables import metadata, tallies


def test_a_player_is_made_on_first_need_with_a_friendly_name(site):
    client = site.client()
    assert client.get("/api/me").json() == {"name": None}
    cookie = client.post("/api/attempts", json={"game": "tripeaks"}).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax", "Path=/"} < set(cookie.split("; "))
    assert "Secure" not in cookie
    assert client.get("/api/me").json()["name"].istitle()


def test_a_cookie_that_the_server_does_not_know_never_becomes_a_players(site):
    planted = {"cookie": "upcard_player=mine"}
    site.client().put("/api/me", json={"name": "Ada"}, headers=planted)
    assert site.client().get("/api/me", headers=planted).json() == {"name": None}


def test_a_browser_stays_one_player_on_each_database_that_it_meets_on_a_host(tmp_path):
    with serve(tmp_path / "real") as real, serve(tmp_path / "empty") as empty:
        group, browser = make_group(real, "Ada")
        attempt, other = start(browser, "tripeaks"), f"{empty.url}/api"
        code = named(empty, "Bo").post("/api/me/recovery-code").json()
        browser.delete(f"{other}/me")
        ok(browser.post(f"{other}/attempts", json={"game": "tripeaks"}), 201)
        lost = browser.post(f"{other}/attempts/{attempt['id']}/result", json={"events": []})
        assert refusal(lost) == (404, "unknown_player")
        ok(browser.post(f"{other}/me/recover", json=code))
        ok(browser.put("/api/me", json={"name": "Ada L."}))
        assert ok(browser.get(f"{other}/me")) == {"name": "Bo"}
        browser.delete(f"{other}/me")
        assert ok(browser.get(f"/api/groups/{group['id']}"))["invite"] == group["invite"]
        assert len(browser.cookies["upcard_player"].split(".")) == 1


def test_a_full_cookie_keeps_its_oldest_token(shared_site):
    tokens = [f"{number:043}" for number in range(500)]
    cookie = {"cookie": f"upcard_player={'.'.join(tokens)}"}
    answer = shared_site.client().put("/api/me", json={"name": "Ada"}, headers=cookie)
    assert answer.cookies["upcard_player"].endswith(tokens[-1])
    assert len(answer.headers["set-cookie"]) < 4096


def test_after_a_move_to_a_sub_path_its_own_cookies_count(tmp_path):
    with serve(tmp_path) as site:
        (browser := named(site, "Ada")).get("/?lang=de")
    with serve(tmp_path, public_url="http://127.0.0.1/cards") as site:
        browser = site.client(cookies=browser.cookies)
        assert ok(browser.get("/cards/api/me")) == {"name": "Ada"}
        browser.get("/cards/?lang=fr")
        assert browser.get("/cards/").headers["content-language"] == "fr"
        browser.delete("/cards/api/me")
        browser.put("/cards/api/me", json={"name": "Bo"})
        assert ok(browser.get("/cards/api/me")) == {"name": "Bo"}


def test_a_win_sent_after_a_deletion_elsewhere_is_not_called_anothers(site):
    attempt = start(phone := site.client(), "tripeaks")
    assert refusal(send(named(site, "Bo"), attempt, [])) == (404, "no_attempt")
    site.client(cookies=phone.cookies).delete("/api/me")
    assert refusal(send(phone, attempt, [])) == (404, "unknown_player")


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
    line = winning_line("tripeaks", start(site.client(), "tripeaks")["number"])
    actions = ["s", "s", "undo", "redo", "undo", "undo", *line[:1], "undo", "redo", *line[1:]]
    win(site, client, "tripeaks", line=actions)
    start(client, "pyramid")
    client.post("/api/me/recovery-code")
    group = client.post("/api/groups", json={"name": "Club"}).json()
    game = take_deal(client, stacked_contest(site, client, "golf", [1], group["id"]))
    answer = client.get("/api/me/export")
    data = answer.json()
    assert "attachment" in answer.headers["content-disposition"]
    assert set(data["player"]) == {"id", "name", "hidden", "created_at"}
    (result,) = data["results"]
    assert [action for _, action in result["events"]] == actions
    assert (result["take_backs"][:3], result["help"]) == ([1, 1, 0], None)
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
