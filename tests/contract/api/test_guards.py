import http.client

import pytest
from support.daily import finish, start
from support.server import Clock, serve

from upcard.web.middleware.writes import MAX_BODY_BYTES

JSON = {"content-type": "application/json"}
HOME_NETWORK = {"host": "cards.local:8000"}


def rename(client, **headers):
    return client.put("/api/me", json={"name": "Ada"}, headers=headers)


@pytest.mark.parametrize("path", ["/", "/daily", "/api/daily", "/no/such/page", "/api/nothing"])
def test_every_answer_carries_a_strict_policy(shared_site, path):
    headers = shared_site.client().get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["x-content-type-options"] == "nosniff"


def test_a_players_own_data_is_kept_out_of_shared_caches(shared_site):
    for path in ("/api/daily", "/api/leaderboard/tripeaks", "/daily", "/daily/tripeaks"):
        control = shared_site.client().get(path).headers["cache-control"]
        assert "no-store" in control or "private" in control


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"sec-fetch-site": "same-origin", "origin": "https://behind.a.proxy"}, 200),
        ({"origin": "http://cards.local:8000"} | HOME_NETWORK, 200),
        ({"origin": "http://cards.local:9000"} | HOME_NETWORK, 403),
        ({"origin": "https://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": ""}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
    ],
)
def test_writes_from_other_sites_are_refused(shared_site, headers, status):
    assert rename(shared_site.client(), **headers).status_code == status


@pytest.mark.parametrize(
    "kind", [None, "application/x-www-form-urlencoded", "multipart/form-data", "text/plain"]
)
@pytest.mark.parametrize(
    ("source", "status"),
    [
        ({}, 201),
        ({"origin": "https://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_a_body_of_any_type_is_json_but_not_from_another_site(shared_site, kind, source, status):
    client, headers = shared_site.client(), source | ({"content-type": kind} if kind else {})
    answer = client.post("/api/attempts", content=b'{"game": "spider"}', headers=headers)
    assert (answer.status_code, bool(client.cookies)) == (status, status == 201)


def test_the_public_address_is_an_origin_of_the_site(tmp_path):
    with serve(tmp_path, public_url="https://Cards.example/") as site:
        answer = rename(site.client(), origin="https://cards.example")
    assert answer.headers["set-cookie"].endswith("; Secure")


def test_a_body_declared_too_large_is_refused_before_it_is_sent(shared_site):
    connection = http.client.HTTPConnection(shared_site.url.removeprefix("http://"), timeout=30)
    connection.request("PUT", "/api/me", headers={"content-length": MAX_BODY_BYTES + 1})
    answer = connection.getresponse()
    assert (answer.status, str(MAX_BODY_BYTES) in answer.read().decode()) == (413, True)
    connection.close()


@pytest.mark.parametrize(("size", "status"), [(MAX_BODY_BYTES, 200), (MAX_BODY_BYTES + 1, 413)])
def test_a_body_in_chunks_is_held_to_the_same_limit(shared_site, size, status):
    chunks = iter([b'{"name": "Ada"}'.ljust(size - 1), b" "])
    assert shared_site.client().put("/api/me", content=chunks, headers=JSON).status_code == status


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe", b"[" * 100_000, b'{"game": "\\ud800"}', b"9" * 5000]
)
def test_a_broken_body_gets_a_readable_refusal(shared_site, body):
    answer = shared_site.client().post("/api/attempts", content=body, headers=JSON)
    assert answer.status_code in (400, 422)
    assert len(answer.json()["detail"]) < 600  # The list of games fits, and no body does.


@pytest.mark.parametrize(
    ("route", "body", "status", "detail"),
    [
        ("GET /api/nothing", b"", 404, "no such route: /api/openapi.json lists"),
        ("GET /api/attempts", b"", 405, "does not take GET: /api/openapi.json lists"),
        ("POST /tripeaks", b"", 405, "<!doctype html>"),
        ("PUT /api/me", b'{"name": "Zo\xeb"}', 400, "send JSON in UTF-8"),
        ("PUT /api/me", b"[" * 5000, 400, "nested too deeply"),
        ("PUT /api/me", b"9" * 5000, 400, "too long a number"),
        ("PUT /api/me", b"name=Ada", 422, "not valid JSON"),
        ("POST /api/attempts/a/result", b'{"events": [1]}', 422, "be a valid list"),
        ("POST /api/attempts/a/result", b'{"events": [[1, "s", 2]]}', 422, "2 items, not 3"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_frameworks_refusals_say_what_to_mend(shared_site, route, body, status, detail):
    answer = shared_site.client().request(*route.split(), content=body)
    assert answer.status_code == status
    assert detail in answer.text


def test_what_crawlers_and_browsers_ask_for_unprompted_is_there(shared_site):
    client = shared_site.client()
    assert "Disallow: /api/" in client.get("/robots.txt").text
    icon = client.get("/favicon.ico")
    assert (icon.content[1:4], icon.headers["cache-control"]) == (b"PNG", "no-cache")


def test_there_is_a_description_of_the_api_and_no_page_from_a_cdn(shared_site):
    client = shared_site.client()
    assert "/api/attempts/{id}/result" in client.get("/api/openapi.json").json()["paths"]
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404


def test_a_class_of_a_hundred_behind_one_address_is_not_limited(tmp_path):
    with serve(tmp_path, clock=Clock(ticking=False)) as site:
        pupil = site.client()
        for _ in range(100):
            pupil.cookies.clear()
            finish(site, pupil, start(pupil, "tripeaks"))
            assert pupil.get("/api/leaderboard/tripeaks").status_code == 200


def guess_code(client, address):
    return client.post("/api/me/recover", json={}, headers={"x-forwarded-for": address})


def use_up_guesses(client, addresses):
    assert {guess_code(client, address).status_code for address in addresses} == {422}


def test_forwarded_headers_from_just_anyone_count_for_nothing(tmp_path):
    with serve(tmp_path) as site:
        client = site.client(headers={"x-forwarded-proto": "https"})
        use_up_guesses(client, (f"2001:db8:{network}::" for network in range(300)))
        refusal = guess_code(client, "192.0.2.1")
        assert refusal.status_code == 429
        assert 0 < int(refusal.headers["retry-after"]) <= 3600
        assert "Secure" not in rename(client).headers["set-cookie"]


def test_a_trusted_proxy_tells_the_address_and_the_scheme(tmp_path):
    with serve(tmp_path, trusted_proxies="127.0.0.0/8, ::1") as site:
        client = site.client(headers={"x-forwarded-proto": "https"})
        use_up_guesses(client, (f"2001:db8::{host}" for host in range(300)))
        assert guess_code(client, "192.0.2.9, 2001:db8::ffff").status_code == 429
        assert guess_code(client, "192.0.2.1").status_code == 422
        assert "Secure" in rename(client).headers["set-cookie"]


def test_the_rate_limits_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setenv("UPCARD_RATE_LIMIT", "off")
    with serve(tmp_path) as site:
        use_up_guesses(site.client(), ["192.0.2.1"] * 301)
