"""Every route about a group, as its owner, a member, a removed member and a stranger."""

import re

from support.contests import make_group, named, ok, player_id, stacked_contest, take_deal

from upcard.web.pages import contests, groups
from upcard.web.qr import qr_code

ROLES = ("stranger", "removed", "member", "owner")
DRAW = {"from": 0, "moves": "s"}
NAME = {"name": "New"}

# What each role gets, in the order of ROLES. `game` is the role's own, where it has one.
ROUTES = [
    ("GET /api/groups", None, (200, 200, 200, 200)),
    ("GET /groups", None, (200, 200, 200, 200)),
    ("GET /challenge", None, (200, 200, 200, 200)),
    ("POST /api/groups", NAME, (201, 201, 201, 201)),
    ("GET /join/{invite}", None, (200, 403, 303, 303)),
    ("GET /api/groups/{group}", None, (404, 404, 200, 200)),
    ("GET /groups/{group}", None, (404, 404, 200, 200)),
    ("GET /api/groups/{group}/standings", None, (404, 404, 200, 200)),
    ("GET /api/groups/{group}/standings.csv", None, (404, 404, 200, 200)),
    ("GET /api/groups/{group}/events", None, (404, 404, 200, 200)),
    ("GET /api/groups/{group}/season", None, (404, 404, 200, 200)),
    ("GET /api/groups/{group}/season.csv", None, (404, 404, 200, 200)),
    ("GET /api/leaderboard/tripeaks?group={group}", None, (404, 404, 200, 200)),
    ("GET /daily/tripeaks?group={group}", None, (404, 404, 200, 200)),
    ("PATCH /api/groups/{group}", NAME, (404, 404, 403, 200)),
    ("PUT /api/groups/{group}/members/{other}", NAME, (404, 404, 403, 200)),
    ("POST /api/contests", {"game": "golf", "deals": 1, "group": "{group}"}, (404, 404, 201, 201)),
    ("GET /api/contests/{contest}", None, (404, 404, 200, 200)),
    ("GET /contests/{contest}", None, (404, 404, 200, 200)),
    ("GET /contests/{contest}/screen", None, (404, 404, 200, 200)),
    ("GET /api/contests/{contest}/events", None, (404, 404, 200, 200)),
    ("GET /api/contests/{contest}/standings.csv", None, (404, 404, 200, 200)),
    ("GET /api/contests/{contest}/partings", None, (404, 404, 404, 404)),
    ("POST /api/contests/{contest}/lobby", None, (404, 404, 204, 204)),
    ("POST /api/contests/{contest}/start", None, (404, 404, 403, 200)),
    ("DELETE /api/contests/{contest}/weekly", None, (404, 404, 403, 200)),
    ("POST /api/contests/{contest}/rematch", None, (404, 404, 409, 409)),
    ("POST /api/contests/{contest}/games", None, (404, 404, 200, 200)),
    ("GET /api/games/{game}", None, (404, 404, 200, 200)),
    ("PUT /api/games/{game}/draft", {"from": 0, "moves": ""}, (404, 404, 204, 204)),
    ("POST /api/games/{game}/moves", DRAW, (404, 404, 200, 200)),
    ("POST /api/games/{game}/resign", None, (404, 404, 200, 200)),
    ("GET /api/games/{others_game}", None, (404, 404, 404, 404)),
    ("GET /api/games/{contest}-1", None, (404, 404, 404, 404)),
    ("PUT /api/games/{others_game}/draft", {"from": 0, "moves": ""}, (404, 404, 404, 404)),
    ("POST /api/games/{others_game}/moves", DRAW, (404, 404, 404, 404)),
    ("POST /api/games/{others_game}/moves", {"from": 0, "moves": ""}, (404, 404, 404, 404)),
    ("POST /api/games/{others_game}/resign", None, (404, 404, 404, 404)),
    ("POST /api/contests/{contest}/close", None, (404, 404, 403, 200)),
    ("GET /api/games/{others_game}", None, (404, 404, 200, 200)),
    ("GET /api/games/{contest}-1", None, (404, 404, 200, 200)),
    ("GET /api/contests/{contest}/partings", None, (404, 404, 200, 200)),
    ("POST /api/contests/{contest}/rematch", None, (404, 404, 201, 200)),
    ("POST /api/groups/{group}/season", None, (404, 404, 403, 201)),
    ("GET /api/games/{removed_game}", None, (404, 404, 404, 404)),
    ("DELETE /api/groups/{group}/members/{other}", None, (404, 404, 403, 204)),
    ("POST /api/groups/join", {"invite": "{invite}"}, (200, 403, 200, 200)),
    ("POST /api/groups/{group}/invite", None, (403, 404, 403, 200)),
    ("DELETE /api/groups/{group}", None, (403, 404, 403, 204)),
]


def test_each_role_gets_what_it_should_from_every_route(site):
    group, owner, member, removed, other = make_group(site, "Ada", "Bo", "Cy", "Di")
    clients = dict(zip(ROLES, (named(site, "Ed"), removed, member, owner), strict=True))
    contest = stacked_contest(site, other, "golf", [1], group["id"])
    site.store.contests.add_coach_game(contest, 1, False, ["s"])
    games = {role: take_deal(clients[role], contest)["id"] for role in ROLES[1:]}
    ok(owner.delete(f"/api/groups/{group['id']}/members/{player_id(site, removed)}"), 204)
    ids = {"group": group["id"], "invite": group["invite"], "contest": contest}
    ids |= {"other": player_id(site, other), "others_game": take_deal(other, contest)["id"]}
    ids["removed_game"] = games["removed"]

    def ask(client, route, body, **own):
        method, path = route.format(**ids, **own).split()
        filled = {k: v.format(**ids) if isinstance(v, str) else v for k, v in (body or {}).items()}
        with client.stream(method, path, json=filled) as answer:
            return answer.status_code

    for route, body, expected in ROUTES:
        if expected[0] == 404:
            assert ask(site.client(), route, body, game=games["owner"]) == 404, route
        statuses = tuple(
            ask(clients[role], route, body, game=games.get(role, games["member"])) for role in ROLES
        )
        assert (route, statuses) == (route, expected)


def test_the_walk_leaves_out_no_route(shared_site):
    def shape(route):
        return re.sub(r"\{\w+\}", "{}", route)

    described = shared_site.client().get("/api/openapi.json").json()["paths"]
    routes = {
        f"{method.upper()} {path}"
        for path, methods in described.items()
        for method in methods
        if re.match("/api/(groups|contests|games)", path)
    }
    routes |= {f"GET {route.path}" for pages in (contests, groups) for route in pages.router.routes}
    assert len(routes) > 20
    assert set(map(shape, routes)) <= {shape(route) for route, *_ in ROUTES}


def test_only_the_owner_is_shown_the_invite(site):
    group, *clients = make_group(site, "Ada", "Bo")
    race = stacked_contest(site, clients[1], "golf", [1], group["id"], starts_in=60)
    for path in (f"/api/groups/{group['id']}", f"/groups/{group['id']}", f"/contests/{race}"):
        assert [group["invite"] in client.get(path).text for client in clients] == [True, False]
    links = (f"/join/{group['invite']}?contest={race}", f"/contests/{race}")
    for client, link in zip(clients, links, strict=True):
        assert qr_code(site.url + link) in client.get(f"/contests/{race}/screen").text


def test_only_its_maker_closes_a_contest_that_has_no_group(site):
    maker, guest = named(site, "Ada"), named(site, "Bo")
    path = f"/api/contests/{stacked_contest(site, maker, 'golf', [1])}/close"
    assert [each.post(path).status_code for each in (site.client(), guest, maker)] == [
        403,
        403,
        200,
    ]
