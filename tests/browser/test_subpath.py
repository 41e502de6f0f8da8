"""The site under /cards, behind a real Caddy."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.caddy import behind_caddy
from support.server import wait_until
from support.table import Table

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
