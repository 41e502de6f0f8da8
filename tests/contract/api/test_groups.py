from socket import AF_INET
from unittest.mock import Mock

import pytest
from sqlalchemy import event
from support.contests import make_group, named, ok, player_id, refusal, stacked_contest, take_deal
from support.daily import finish, start, win, winning_line
from support.server import serve, wait_until

from upcard.contests import limits
from upcard.store import totals


def ranks(page):
    return [(entry["rank"], entry["name"]) for entry in page["entries"]]


def join(client, group, **body):
    return client.post("/api/groups/join", json={"invite": group["invite"], **body})


def test_a_name_is_unique_in_its_group_and_joining_again_changes_nothing(site):
    group, owner = make_group(site, "Ada")
    guest = site.client()
    for twin in ("ada", " ADA ", "\uff21da", "A\u200dda"):
        assert refusal(join(guest, group, name=twin)) == (409, "name_taken")
    joined = {"id": group["id"], "name": "Bo", "group": "Club"}
    assert ok(join(guest, group, name="Bo")) == ok(join(guest, group, name="Cy")) == joined
    assert ok(join(named(site, "Ada"), group))["name"] == "Ada 2"
    own = f"/api/groups/{group['id']}/members/{player_id(site, guest)}"
    assert refusal(owner.put(own, json={"name": "ada 2"})) == (409, "name_taken")
    assert ok(guest.put(own, json={"name": "BO"})) == {"name": "BO"}
    assert ok(guest.get("/api/groups")) == [{"id": group["id"], "name": "Club", "size": 3}]


def test_a_daily_board_ranks_the_members_alone_under_their_names_there(site):
    group, ada = make_group(site, "Ada")
    bo, stranger = named(site, "Known elsewhere"), site.client()
    join(bo, group, name="Bo")
    line = winning_line("tripeaks", start(ada, "tripeaks")["number"])
    win(site, stranger, "tripeaks", seconds=20)
    win(site, ada, "tripeaks", seconds=40, line=["s", "undo", *line])
    win(site, bo, "tripeaks", seconds=60)

    def board(**query):
        return ok(bo.get("/api/leaderboard/tripeaks", params={"group": group["id"], **query}))

    assert ranks(board()) == [(1, "Ada"), (2, "Bo")]
    assert ranks(board(no_undo=True)) == ranks(board(first_try=True)) == [(1, "Bo")]
    page = board(limit=1)
    assert (len(page["entries"]), page["total"], page["me"]["rank"]) == (1, 2, 2)
    assert board(offset=10**30)["total"] == 2


def test_weeks_turn_in_the_groups_time_zone_and_count_its_games(site):
    group, ada, bo = make_group(site, "Ada", "Bo", zone="Pacific/Auckland", games=["tripeaks"])
    # Midnight before Monday 16 March in Auckland is 11:00 on Sunday in UTC.
    site.clock.set("2026-03-14T12:00:00")
    win(site, bo, "tripeaks")
    win(site, ada, "pyramid")
    site.clock.set("2026-03-15T10:59:30")
    win(site, bo, "tripeaks")
    win(site, ada, "tripeaks")
    win(site, ada, "tripeaks", seconds=30)

    def wins(**query):
        page = ok(ada.get(f"/api/groups/{group['id']}/standings", params=query))
        return page["first"], [(entry["name"], entry["wins"]) for entry in page["entries"]]

    assert wins() == ("2026-03-16", [("Ada", 1)])
    assert wins(date="2026-03-15") == ("2026-03-09", [("Bo", 2)])
    assert wins(span="month") == ("2026-03-01", [("Bo", 2), ("Ada", 1)])
    ok(ada.patch(f"/api/groups/{group['id']}", json={"zone": "UTC", "games": ["pyramid"]}))
    assert wins() == ("2026-03-09", [("Ada", 1)])


def test_a_finished_week_stays_as_it_was(site):
    group, ada, bo, cy = make_group(site, "Ada", "Bo", "Cy", zone="America/New_York")
    path, newcomer = f"/api/groups/{group['id']}", named(site, "Di")
    # Sunday evening in New York, when Monday's daily is out.
    site.clock.set("2026-03-16T01:00:00")
    for client, seconds in ((newcomer, 20), (ada, 40), (bo, 50)):
        win(site, client, "tripeaks", seconds=seconds)
    held_up = start(cy, "tripeaks")
    site.clock.set("2026-03-16T15:00:00")

    def week(date):
        return ok(ada.get(f"{path}/standings", params={"date": date}))["entries"]

    final = week("2026-03-15")
    assert [(entry["name"], entry["ms"]) for entry in final] == [("Ada", 40_000), ("Bo", 50_000)]
    win(site, ada, "tripeaks", seconds=30)
    assert [entry["ms"] for entry in week("2026-03-16")] == [30_000]
    assert finish(site, cy, held_up)["ranked"]
    ok(join(newcomer, group))
    ok(bo.delete(f"{path}/members/{player_id(site, bo)}"), 204)
    ok(ada.patch(path, json={"games": ["pyramid"], "zone": "Asia/Tokyo"}))
    assert (week("2026-03-15"), week("2026-03-16")) == (final, [])


def test_the_running_week_follows_members_names_and_the_operator(site, monkeypatch):
    monkeypatch.setattr(totals, "RECOUNT_BATCH", 1)
    group, ada, bo = make_group(site, "Ada", "Bo", games=["pyramid"])
    path, cy = f"/api/groups/{group['id']}", named(site, "Cy")
    for client, seconds in ((ada, 60), (ada, 20), (bo, 40), (cy, 30)):
        win(site, client, "tripeaks", seconds=seconds)

    def names():
        return [entry["name"] for entry in ok(ada.get(f"{path}/standings"))["entries"]]

    ok(ada.patch(path, json={"games": ["tripeaks"]}))
    wait_until(lambda: names() == ["Ada", "Bo"], "the job that counts the other members")
    ok(join(cy, group))
    ok(ada.put(f"{path}/members/{player_id(site, bo)}", json={"name": "Bob"}))
    assert names() == ["Ada", "Cy", "Bob"]
    site.store.results.remove(2)
    site.store.players.set_hidden(player_id(site, cy), hidden=True)
    assert names() == ["Bob", "Ada"]
    ok(ada.delete(f"{path}/members/{player_id(site, bo)}"), 204)
    assert names() == ["Ada"]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_groups_page_grows_with_neither_its_members_nor_their_wins(site):
    group, ada = make_group(site, "Ada")
    steps = []

    @event.listens_for(site.store.database.engine, "checkout")
    def count_steps(driver, *_):
        driver.set_progress_handler(lambda: steps.append(1), 10)

    def look(query=""):
        steps.clear()
        page = ada.get(f"/groups/{group['id']}?span=month{query}").text
        return len(steps), page.count("data-member=")

    for number in range(60):
        player, _ = site.store.players.create(0)
        site.store.groups.join(group["invite"], player.id, f"Member {number}", 0)
    win(site, ada, "tripeaks")
    early, listed = look()
    assert (listed, look("&members=2")[1]) == (50, 12)
    for _ in range(15):
        site.clock.advance(86_400)
        for game in ("tripeaks", "pyramid"):
            win(site, ada, game)
    assert look()[0] < 1.1 * early


def test_a_removed_member_cannot_come_back_by_deleting_their_data(site):
    group, owner, rude = make_group(site, "Ada", "Rude")
    ok(owner.delete(f"/api/groups/{group['id']}/members/{player_id(site, rude)}"), 204)
    ok(rude.delete("/api/me"), 204)
    assert refusal(join(rude, group)) == (404, "no_invite")
    ok(join(site.client(), ok(owner.get(f"/api/groups/{group['id']}"))))


def test_a_second_device_is_pointed_to_pairing(shared_site):
    group, owner = make_group(shared_site, "Ada")
    contest = stacked_contest(shared_site, owner, "golf", [1], group["id"])
    for path in (f"/join/{group['invite']}", f"/groups/{group['id']}", f"/contests/{contest}"):
        assert "Pair the two." in shared_site.client().get(path).text


def test_links_to_share_name_the_machine_on_its_network(tmp_path, monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "down": "192.168.9.9",
        "lan": "10.0.0.7",
    }
    listed = {name: [Mock(family=AF_INET, address=each)] for name, each in addresses.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: listed)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: Mock(isup=n != "down") for n in listed})
    with serve(tmp_path, host="0.0.0.0") as site:
        group, owner = make_group(site, "Ada")
        origin, path = site.url.replace("127.0.0.1", "10.0.0.7"), f"/groups/{group['id']}"
        assert f'value="{origin}/join/' in owner.get(path).text
        assert 'value="/join/' in owner.get(path, headers={"host": "pi.local:8000"}).text


def test_a_removed_member_needs_a_new_invite_and_one_who_left_does_not(site):
    group, owner, rude, shy = make_group(site, "Ada", "Rude", "Shy")
    path = f"/api/groups/{group['id']}"
    ok(owner.delete(f"{path}/members/{player_id(site, rude)}"), 204)
    ok(shy.delete(f"{path}/members/{player_id(site, shy)}"), 204)
    assert refusal(join(rude, group)) == (403, "removed")
    ok(join(shy, group))
    replaced = ok(owner.post(f"{path}/invite"))
    assert refusal(join(site.client(), group)) == (404, "no_invite")
    ok(join(rude, replaced))


def test_a_group_is_handed_over_and_outlives_its_owner(site):
    group, ada, bo, cy = make_group(site, "Ada", "Bo", "Cy")
    path = f"/api/groups/{group['id']}"
    assert refusal(ada.delete(f"{path}/members/{player_id(site, ada)}")) == (409, "owner_stays")
    outsider = player_id(site, named(site, "Di"))
    assert refusal(ada.patch(path, json={"owner": outsider})) == (404, "no_member")
    assert ok(ada.patch(path, json={"owner": player_id(site, cy)}))["invite"] is None
    contest = stacked_contest(site, cy, "tripeaks", [1], group["id"])
    cy.delete("/api/me")
    members = ok(bo.get(path))["members"]
    assert [(each["name"], each["owner"]) for each in members] == [("Ada", True), ("Bo", False)]
    game = take_deal(bo, contest)
    ok(ada.delete(path), 204)
    for gone in (path, f"/api/contests/{contest}", f"/api/games/{game['id']}"):
        assert bo.get(gone).status_code == 404


def test_each_limit_refuses_with_its_code(site, monkeypatch):
    for name in ("GROUPS", "MEMBERS", "OWN_CONTESTS", "ENTRANTS"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=2))
    monkeypatch.setattr(limits, "GROUP_CONTESTS", limits.GROUP_CONTESTS._replace(most=1))
    group, ada, bo = make_group(site, "Ada", "Bo")
    assert refusal(join(site.client(), group)) == (409, "group_full")
    ok(ada.post("/api/groups", json={"name": "Second"}), 201)
    assert refusal(ada.post("/api/groups", json={"name": "Third"})) == (409, "too_many_groups")
    assert len(ok(ada.get("/api/groups"))) == 2

    def make(client, **more):
        return client.post("/api/contests", json={"game": "golf", "deals": 1, "hours": 1, **more})

    ok(make(ada, group=group["id"]), 201)
    assert refusal(make(bo, group=group["id"])) == (409, "too_many_contests")
    contest = ok(make(ada), 201)["id"]
    assert make(ada).json()["most"] == 2
    take_deal(ada, contest)
    take_deal(bo, contest)
    assert refusal(site.client().post(f"/api/contests/{contest}/games")) == (409, "contest_full")
    site.clock.advance(3600)
    ok(make(ada, group=group["id"]), 201)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"name": " "}, "empty_name"),
        ({"name": "A", "member": "a\x00"}, "bad_name"),
        ({"name": "A", "zone": "../../etc/passwd"}, "bad_zone"),
        ({"name": "A", "games": ["golf"]}, "no_daily"),
        ({"name": "A", "games": []}, None),
    ],
)
def test_a_bad_group_is_refused_whole(shared_site, body, code):
    client = shared_site.client()
    assert refusal(client.post("/api/groups", json=body)) == (422, code)
    assert ok(client.get("/api/groups")) == []


def test_names_stay_text_on_every_page(shared_site):
    markup = "<i>\"'{0}%s"
    group, owner = make_group(shared_site, markup, name=markup)
    win(shared_site, owner, "tripeaks")
    contest = stacked_contest(shared_site, owner, "golf", [1], group["id"])
    take_deal(owner, contest)
    paths = ["/groups", f"/groups/{group['id']}", f"/contests/{contest}"]
    pages = [owner.get(path) for path in (*paths, f"/daily/tripeaks?group={group['id']}")]
    for page in (*pages, shared_site.client().get(f"/join/{group['invite']}")):
        assert "&lt;i&gt;&#34;&#39;{0}%s" in page.text
        assert "<i>" not in page.text
