"""Playing dailies through the API, by the pools' own lines."""

from upcard.pools import load_pool
from upcard.rules import deal


def winning_line(game, number):
    return load_pool(game).find(number).line


def timeline(actions, ms):
    """Events spread evenly, with the last at `ms`."""
    return [[ms * at // len(actions), action] for at, action in enumerate(actions, 1)]


def start(client, game, date=None):
    answer = client.post("/api/attempts", json={"game": game, "date": date})
    assert answer.status_code == 201, answer.text
    return answer.json()


def send(client, attempt, events):
    return client.post(f"/api/attempts/{attempt['id']}/result", json={"events": events})


def finish(server, client, attempt, *, seconds=60, line=None):
    """Let the server's clock run on, send the win, and return the answer."""
    line = line or winning_line(attempt["game"], attempt["number"])
    server.clock.advance(seconds)
    answer = send(client, attempt, timeline(line, seconds * 1000))
    assert answer.status_code == 200, answer.text
    return answer.json()


def win(server, client, game, *, date=None, **options):
    return finish(server, client, start(client, game, date), **options)


def longer(game, number):
    """The pool's line with two moves more: one there, and one back."""
    line, position = winning_line(game, number), deal(game, number)
    for at, move in enumerate(line):
        for away in position.legal_moves():
            there = position.play(away)
            for back in there.legal_moves():
                if there.play(back).piles() == position.piles():
                    return (*line[:at], away, back, *line[at:])
        position = position.play(move)
    raise AssertionError(f"{game} {number} has no move that can be played back")
