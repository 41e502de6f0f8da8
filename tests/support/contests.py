"""Groups and sealed games through the API, with packs that the test has chosen."""

import json
from contextlib import contextmanager

from upcard.contests.contest import Window
from upcard.contests.sealed import Terms
from upcard.pools import load_pool
from upcard.rules import deal, find_game, shows_card


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json() if answer.content else None


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def player_id(site, client):
    return site.store.players.find(client.cookies["upcard_player"]).id


def named(site, name):
    client = site.client()
    ok(client.put("/api/me", json={"name": name}))
    return client


def make_group(site, *names, **settings):
    """The group's `id` and `invite`, and a client for each name. The first is the owner's."""
    owner, *others = clients = [named(site, name) for name in names]
    group = ok(owner.post("/api/groups", json={"name": "Club", **settings}), 201)
    for client in others:
        ok(client.post("/api/groups/join", json={"invite": group["invite"]}))
    return group, *clients


def pool_deals(game, count=1):
    """Deals whose winning lines are known."""
    return load_pool(game).deals[:count]


def stacked_contest(site, maker, game, numbers, group=None, hours=1, starts_in=0, **terms):
    """The id of a contest whose packs are those of numbered deals."""
    packs = [find_game(game).cards(number) for number in numbers]
    now, create = site.clock(), site.store.contests.create
    window = Window(now + starts_in, now + starts_in + 3600 * hours)
    return create(player_id(site, maker), game, packs, window, group, Terms(**terms), now).id


@contextmanager
def following(client, path):
    """The data of a stream's events, as they come."""
    with client.stream("GET", path) as answer:
        assert answer.headers["content-type"].startswith("text/event-stream"), answer.read()
        yield (json.loads(line[5:]) for line in answer.iter_lines() if line.startswith("data:"))


def take_deal(client, contest):
    return ok(client.post(f"/api/contests/{contest}/games"), 201)


def move(client, game, start, moves):
    return client.post(f"/api/games/{game['id']}/moves", json={"from": start, "moves": moves})


def batches(position, line):
    """A line as a table sends it: up to each move that shows a card, and then the rest."""
    start = 0
    for at, each in enumerate(line, 1):
        before, position = position, position.play(each)
        if shows_card(before, position) or at == len(line):
            yield start, " ".join(line[start:at])
            start = at


def play_line(client, game, number, line):
    """Send a line of a stacked deal, and return the last answer."""
    for start, moves in batches(deal(game["game"], number), line):
        answer = ok(move(client, game, start, moves))
    return answer
