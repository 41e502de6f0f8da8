"""The site under /cards, behind a real Caddy, and beside another site on its origin."""

import json
import socket
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.caddy import behind_caddy
from support.server import serve, wait_until
from support.stats import open_stats, tally
from support.table import Table

from upcard.pools import daily_number, load_pool
from upcard.web.pages.fixed import PATHS

ADDRESSES = """[...document.querySelectorAll("a[href], link, [src], use, form[action]")]
    .map((element) => ["href", "src", "action"].map((name) => element.getAttribute(name)))
    .flat().filter((address) => address?.startsWith("/"))"""


def test_nothing_leaves_the_sub_path_and_play_goes_on_offline(visit, tmp_path):
    with ExitStack() as running:
        site = running.enter_context(behind_caddy(tmp_path, "/cards"))
        page = visit(site=site, service_workers="allow")
        asked = []
        page.context.on("request", lambda request: asked.append(urlsplit(request.url)))
        table = Table(page).open("/cards/spider/7")
        table.draw()
        dealt = table.piles()
        table.press("link")
        assert f"{site.url}/cards/spider-2/7" in page.locator("#share-text").input_value()

        table.open("/cards/tripeaks?daily")
        page.click("#daily-start")
        expect(table.dialog("daily")).to_be_hidden()
        others = (path for path in PATHS if "-" not in path or path == "/how-to-play")
        for path in (*others, "/daily", "/daily/tripeaks", "/groups", "/challenge", "/nowhere"):
            page.goto(f"/cards{path}")
            assert [url for url in page.evaluate(ADDRESSES) if not url.startswith("/cards/")] == []
        wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the worker")
        paths = {url.path for url in asked if url.scheme == "http"}
        assert {path for path in paths if not path.startswith("/cards/")} == set()

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert table.open("/cards/spider/7").piles() == dealt
    table.open("/cards/pyramid")
    expect(page.locator("#deal")).to_have_attribute("data-verdict", "winnable")
    page.goto("/cards/daily")
    expect(page.locator(".tile-link").first).to_have_attribute("href", "/cards/tripeaks")


@pytest.fixture
def neighbours(visit, tmp_path_factory):
    """A page whose origin has two sites, at /cards and /club, and the first of them."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin, folder = f"http://127.0.0.1:{port}", tmp_path_factory.mktemp
    with (
        serve(folder("cards"), public_url=f"{origin}/cards", port=port) as cards,
        serve(folder("club"), public_url=f"{origin}/club") as club,
    ):
        page = visit(site=cards)

        def pass_on(route):
            route.fulfill(response=route.fetch(url=route.request.url.replace(origin, club.url)))

        page.route(f"{origin}/club/**", pass_on)
        yield page, cards
        page.unroute_all(behavior="ignoreErrors")


def test_two_sites_on_one_origin_keep_their_own_games_and_waiting_wins(neighbours):
    page, cards = neighbours
    page.clock.install()
    table = Table(page).open("/cards/tripeaks?daily")
    page.click("#daily-start")
    expect(table.figure("moves")).to_have_text("0")
    page.clock.fast_forward(60_000)  # The server takes no more than ten moves a second.
    page.route("**/cards/api/attempts/*/result", lambda route: route.abort())
    table.follow(
        load_pool("tripeaks").find(daily_number("tripeaks", cards.app.state.site.today())).line
    )
    cards.clock.advance(600)
    expect(open_stats(page, path="/club/stats").locator("#empty")).to_be_visible()
    page.unroute("**/cards/api/attempts/*/result")
    table.open("/cards/tripeaks?daily")
    expect(page.locator("#win-rank")).to_contain_text("Rank 1 of 1")


def test_each_site_takes_a_copy_of_the_storage_that_they_shared(neighbours):
    page, _ = neighbours
    released = json.loads((Path(__file__).parent / "exports/storage-2.json").read_text())
    page.goto("/cards/healthz")
    page.evaluate("(all) => { Object.assign(localStorage, all); }", released["localStorage"])
    for site in ("/cards", "/club"):
        assert tally(open_stats(page, path=f"{site}/stats")) == ("6", "2", "33%")
        expect(page.locator("#continue li")).to_have_count(4)
        expect(page.locator("html")).to_have_attribute("data-table", "wine")
