"""No input yields a 500, and every answer is as the API's description says."""

import json
from urllib.parse import quote

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance
from support.contests import make_group, stacked_contest, take_deal
from support.daily import start, win

from upcard.contests import dealing

quick = settings(
    max_examples=4,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

TEXT = st.text(st.characters(), max_size=6) | st.sampled_from(["\x00", "\ud800", "9" * 30, "-1"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT
MOVES = st.sampled_from(["s", "undo", "redo", "19-w", "99-w", "hS-3", "1-2x99", "s-w", "a-h"])
EVENTS = st.lists(st.tuples(st.integers(0, 9), MOVES) | st.lists(SCALARS, max_size=3), max_size=4)


def test_requests_made_from_the_description(site, monkeypatch):
    client = site.client()
    win(site, client, "tripeaks")
    schema = schemathesis.openapi.from_dict(client.get("/api/openapi.json").json())
    # The coach's routes would compile every solver here, and streams never end.
    operations = [
        found.ok()
        for found in schema.exclude(
            path_regex="^/api/(coach|advice|analysis|review)|/events$"
        ).get_all_operations()
    ]
    assert len(operations) >= 30
    # Winnable deals would compile a solver.
    monkeypatch.setattr(dealing, "try_shuffle", lambda game: game.pack)
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):

        @quick
        @given(operation.as_strategy())
        def answers_as_described(case):
            case.call_and_validate(base_url=site.url, cookies=dict(client.cookies), checks=checks)

        answers_as_described()


def test_hostile_values_in_well_formed_requests(site):
    group, client = make_group(site, "Ada")
    result = f"/api/attempts/{start(client, 'tripeaks')['id']}/result"
    game = take_deal(client, stacked_contest(site, client, "golf", [1]))["id"]

    def write(method, path, **body):
        headers = {"content-type": "application/json"}
        return client.request(method, path, content=json.dumps(body), headers=headers)

    @settings(quick, max_examples=20)
    @given(SCALARS, EVENTS)
    def never_a_fault(value, events):
        text = quote(str(value), safe="", errors="surrogatepass")
        for answer in (
            write("POST", result, events=events),
            write("POST", "/api/attempts", game="pyramid", date=value),
            write("POST", f"/api/attempts/x{text}/result", events=[]),
            write("PUT", "/api/me", name=value),
            write("POST", "/api/me/recover", code=value),
            write("POST", "/api/groups/join", invite=value),
            write("PATCH", f"/api/groups/{group['id']}", name=value),
            write("PATCH", f"/api/groups/{group['id']}", zone=value, games=[value]),
            write("PATCH", f"/api/groups/{group['id']}", owner=value),
            write("POST", "/api/contests", game="golf", deals=1, hours=value),
            write("POST", "/api/contests", game="golf", deals=1, group=value),
            write("POST", "/api/contests", game="golf", deals=1, name=value),
            write("POST", "/api/contests", game="golf", deals=1, starts_in=value, minutes=value),
            client.get(f"/api/groups/{group['id']}/season?season={text}&offset={text}"),
            write("POST", f"/api/games/{game}/moves", **{"from": 0, "moves": value}),
            write("PUT", f"/api/games/{game}/draft", **{"from": value, "moves": "1-w"}),
            client.get(f"/api/groups/{group['id']}/standings?date={text}&offset={text}"),
            client.get(f"/api/games/x{text}"),
            client.get(f"/join/x{text}"),
            client.get(f"/api/replays/0{text}"),
            client.get(f"/daily/tripeaks?page={text}", headers={"cookie": f"upcard_player={text}"}),
        ):
            assert answer.status_code < 500, answer.request

    never_a_fault()
