"""Before a daily begins: what it would give, and a Start that can be repeated."""

from support.daily import finish


def start(client, **body):
    return client.post("/api/attempts", json={"game": "tripeaks"} | body)


def test_a_repeated_key_gets_the_same_attempt_with_its_clock_running(site):
    client = site.client()
    first = start(client, key="k").json()
    site.clock.advance(5)
    again = start(client, key="k").json()
    assert (again["id"], again["first_try"], first["ms"]) == (first["id"], True, 0)
    assert again["ms"] >= 5000
    others = [start(client, key="l"), start(client, key="k", game="pyramid")]
    others.append(start(site.client(), key="k"))
    assert first["id"] not in [other.json()["id"] for other in others]

    finish(site, client, first)
    after = start(client, key="k").json()
    assert after["id"] != first["id"]
    assert finish(site, client, after)["first_try"] is False
    assert start(client, key="no spaces").status_code == 422


def test_the_offer_starts_nothing_and_shows_no_card(site):
    client = site.client()
    offer = client.get("/api/attempts/next?game=tripeaks").json()
    assert not client.cookies
    assert not {"number", "cards"} & set(offer)
    attempt = start(client).json()
    assert attempt["first_try"]
    for name in ("date", "par", "grade", "ranked"):
        assert offer[name] == attempt[name]
    assert client.get("/api/attempts/next?game=tripeaks&date=2026-01-01").json()["ranked"] is False
    for query in (
        "game=golf",
        "game=chess",
        "game=tripeaks&date=foo",
        "game=tripeaks&date=2099-01-01",
    ):
        assert client.get(f"/api/attempts/next?{query}").status_code in (404, 422)
