"""Offline play and upgrades. Offline here means that the server has really stopped."""

import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
from fastapi import HTTPException, Response
from playwright.sync_api import expect
from support import pseudo
from support.server import serve, wait_until

from upcard.pools import load_pool
from upcard.rules import DAILY_GAMES, GAMES
from upcard.web import assets, errors, resource, templating
from upcard.web.pages import fixed, offline
from upcard.web.templating import Edition

RELEASE_CACHES = "caches.keys().then((names) => names.filter((name) => name.includes('release')))"
LAZY_IMPORT = """async () => {
    const script = document.querySelector("script[src$='/site.js']");
    return (await import(new URL("../lazy.js", script.src))).default;
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") {
        await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker?.state ?? "redundant";
}"""


def forget_release():
    for cached in (
        assets.shipped_files,
        assets.release,
        templating._environment,
        fixed.page,
        offline.worker,
        offline.manifest,
    ):
        cached.cache_clear()


class Site:
    """A running server and one browser profile that visits it."""

    def __init__(self, folder, context, running):
        self.context = context
        self.stop = running.close
        self.publish("first")
        self.url = running.enter_context(serve(folder)).url

    def publish(self, word):
        """Serve a release with one more module, which no page loads by itself."""
        (assets.FOLDER / "js/lazy.js").write_text(f'export default "{word}";')
        forget_release()

    def open(self, path):
        page = self.context.new_page()
        page.goto(self.url + path)
        return page

    def install(self):
        page = self.open("/about")
        wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the worker")
        return page

    def go_offline(self, page):
        self.stop()
        # The browser's own cache must not stand in for the worker's.
        self.context.new_cdp_session(page).send("Network.clearBrowserCache")


@pytest.fixture
def installed_site(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "static"))
    # Brotli would otherwise take most of these tests' time, on every release that they publish.
    monkeypatch.setattr(resource, "_COMPRESSORS", {"gzip": resource._COMPRESSORS["gzip"]})
    with browser.new_context() as context, ExitStack() as running:
        site = Site(tmp_path, context, running)
        yield site, site.install()
    forget_release()


@contextmanager
def pages_answer(trouble):
    """Call `trouble` with each page's path before the server answers."""
    healthy = fixed.page
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fixed, "page", lambda path, edition: trouble(path) or healthy(path, edition))
        yield


def unavailable(path):
    raise HTTPException(503, "down for a moment")


def test_the_first_games_and_those_opened_play_offline_with_their_pools(installed_site):
    site, page = installed_site
    page.goto(f"{site.url}/YUKON/5")
    wait_until(
        lambda: page.evaluate("caches.match('/yukon', {ignoreVary: true}).then(Boolean)"), "it"
    )
    site.go_offline(page)
    page.goto(f"{site.url}/golf")
    offered = ["TriPeaks", "Spider", "Klondike", "FreeCell", "Pyramid", "Yukon"]
    expect(page.locator(".tile-link:visible")).to_have_text(offered)
    for name in (*DAILY_GAMES, "yukon"):
        game = GAMES[name]
        page.goto(f"{site.url}/{name}")
        expect(page.locator("[data-card]")).to_have_count(len(game.pack))
        pool = page.evaluate("(url) => fetch(url).then((r) => r.json())", f"/api/pools/{name}")
        assert len(pool["steps"]) == len(load_pool(game).deals)


def test_every_address_has_an_answer_offline(installed_site):
    site, page = installed_site
    site.go_offline(page)
    for path, title in {
        "/SPIDER/17": "Spider Solitaire, two suits",
        "/freecell/617/": "FreeCell Solitaire",
        "/pyramid?daily": "Pyramid Solitaire",
        "/how-to-play": "How to play",
        "/": "Solitaire that makes you better",
        "/daily": "This page needs a connection",
        "/constructor": "This page needs a connection",
    }.items():
        assert f"<title>{title} · Upcard" in page.goto(site.url + path).text()


def test_offline_play_keeps_the_language_last_chosen(installed_site):
    site, page = installed_site
    pointer = "caches.match('/current-release').then((answer) => answer.text())"
    with pseudo.offered():
        for code in ("ar", "en", pseudo.PSEUDO.code):
            before = page.evaluate(pointer)
            page.goto(f"{site.url}/about?lang={code}")
            wait_until(lambda before=before: page.evaluate(pointer) != before, "the new language")
    site.go_offline(page)
    for path in ("/daily", "/pyramid?lang=de"):
        page.goto(site.url + path)
        expect(page.locator("html")).to_have_attribute("lang", pseudo.PSEUDO.code)
    expect(page.locator("#deal-verdict")).to_have_text(pseudo.stretch("Winnable"))


def test_a_failing_or_stalled_server_gives_way_to_the_stored_page(installed_site):
    site, page = installed_site
    with pages_answer(unavailable):
        assert page.goto(site.url + "/how-to-play").ok

    shown = threading.Event()
    with pages_answer(lambda path: shown.wait() and None):
        try:
            page.goto(site.url + "/")
        finally:
            shown.set()
    expect(page.locator("h1").first).to_have_text("Solitaire that makes you better")
    assert page.goto(site.url + "/freecell/0").status == 404


@pytest.mark.parametrize(
    ("page_of", "title"), [("proxy", "This page needs a connection"), ("site", "")]
)
def test_a_proxys_error_gives_way_to_the_offline_page(installed_site, monkeypatch, page_of, title):
    site, page = installed_site
    monkeypatch.setattr("upcard.web.visitor.Visitor.find", lambda *_: unavailable("/daily"))
    if page_of == "proxy":
        monkeypatch.setattr(errors, "error_page", lambda *_: Response("Bad Gateway", 502))
    answer = page.goto(site.url + "/daily")
    assert answer.ok == (page_of == "proxy")
    assert f"<title>{title}" in answer.text()


def test_an_upgrade_reaches_new_tabs_and_leaves_an_open_one_whole(installed_site):
    site, old_tab = installed_site
    site.publish("second")
    assert site.open("/").evaluate(LAZY_IMPORT) == "second"
    assert old_tab.evaluate(UPDATE) == "installed"

    site.go_offline(old_tab)
    assert site.open("/").evaluate(LAZY_IMPORT) == "second"
    assert old_tab.evaluate(LAZY_IMPORT) == "first"


def test_the_old_release_is_deleted_once_its_tabs_have_closed(installed_site):
    site, page = installed_site
    page.evaluate("localStorage.setItem('a save', 'kept')")
    site.publish("second")
    assert page.evaluate(UPDATE) == "installed"
    first, second = page.evaluate(RELEASE_CACHES)
    assert first != second

    def tidied():
        page.goto("about:blank")
        page.wait_for_timeout(200)
        page.goto(site.url + "/offline")
        return page.evaluate(RELEASE_CACHES) == [second]

    wait_until(tidied, "the new worker to take over")
    site.go_offline(page)
    assert site.open("/").evaluate(LAZY_IMPORT) == "second"
    assert page.evaluate("localStorage.getItem('a save')") == "kept"


def test_an_upgrade_that_breaks_off_leaves_the_old_release_in_use(installed_site):
    site, page = installed_site
    site.publish("second")
    offline.worker(Edition())
    with pages_answer(lambda path: path == "/pyramid" and unavailable(path)):
        assert page.evaluate(UPDATE) == "redundant"

    site.go_offline(page)
    assert site.open("/").evaluate(LAZY_IMPORT) == "first"


def test_pools_stored_on_an_earlier_day_are_refreshed_by_any_visit(installed_site):
    site, page = installed_site
    [cache] = page.evaluate(RELEASE_CACHES)
    page.evaluate(
        """async (name) => (await caches.open(name)).put("/api/pools/pyramid",
            new Response("stale", { headers: { date: "Thu, 01 Jan 2015 12:00:00 GMT" } }))""",
        cache,
    )
    page.goto(site.url + "/")
    stored = "caches.match('/api/pools/pyramid', { ignoreVary: true }).then((r) => r.text())"
    wait_until(lambda: '"steps"' in page.evaluate(stored), "the pool to be refreshed")


def test_a_game_opens_where_there_are_no_service_workers(visit):
    page = visit(service_workers="allow")
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto("/tripeaks")
    expect(page.locator("[data-card]")).to_have_count(52)
    # By now the page has tried to register, and `visit` fails the test if that threw.
    page.evaluate("new Promise((resolve) => requestIdleCallback(resolve, { timeout: 5000 }))")
