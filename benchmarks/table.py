"""How light and quick the table is, in Chromium against the real server.

    python benchmarks/table.py

These are wall-clock figures, so run it on a machine that is otherwise idle.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import upcard
from upcard import GAMES
from upcard.locales.languages import LANGUAGES
from upcard.rules.notation import parse_move

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.chromium import FLAGS, find_chromium
from support.server import serve
from support.table import DESKTOP, PHONE, TRANSFERRED, Table, seen_piles

SLOWDOWN = 4
FRAME_MS = 1000 / 60
MOVES = 20
DEALS = 5

# A task queued from an animation frame runs once that frame has been painted.
TIME_MOVES = """() => {
  window.delays = [];
  addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => delays.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), true);
}"""

FRAMES_OF_NEXT_ANIMATION = """() => {
  window.frameTimes = new Promise((done) => addEventListener("pointerup", () => {
    const times = [];
    let flying = true;
    setTimeout(async () => {
      await Promise.allSettled(document.getAnimations().map((flight) => flight.finished));
      flying = false;
    }, 200);
    requestAnimationFrame(function frame(time) {
      times.push(time);
      if (flying) requestAnimationFrame(frame);
      else done(times);
    });
  }, { capture: true, once: true }));
}"""


def new_table(browser: Browser, url: str, device: dict, **options: object) -> Table:
    context = browser.new_context(base_url=url, service_workers="block", **device, **options)
    table = Table(context.new_page(), touch="has_touch" in device)
    table.prepare({"autoHome": False})
    return table


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})


def settle(page: Page) -> None:
    page.wait_for_timeout(700)
    page.wait_for_function("() => !document.getAnimations().length", polling=200)


def weight(browser: Browser, url: str, game: str, code: str, encoding: str) -> float:
    table = new_table(browser, url, PHONE, extra_http_headers={"Accept-Encoding": encoding})
    table.open(f"/{game}?lang={code}").page.wait_for_load_state("networkidle")
    kilobytes = table.page.evaluate(TRANSFERRED) / 1000
    table.page.context.close()
    return kilobytes


def first_frames(browser: Browser, url: str, game: str, device: dict) -> list[float]:
    """The delays of taps on cards that can move, and on the stock when none can."""
    table = new_table(browser, url, device).open(f"/{game}/1")
    slow_down(table.page)
    table.page.evaluate(TIME_MOVES)
    position = upcard.deal(game, 1)
    settle(table.page)
    for _ in range(MOVES):
        move = parse_move(position.legal_moves()[-1])
        table.tap(move.source, move.size)
        settle(table.page)
        shown = table.piles()
        reached = map(position.play, position.legal_moves())
        position = next(each for each in reached if seen_piles(each) == shown)
    delays = table.page.evaluate("delays")
    table.page.context.close()
    return delays


def dropped_share(browser: Browser, url: str, device: dict, *, opening: bool) -> float:
    """The share of frames missed while Spider deals a new game, or a row from the stock."""
    table = new_table(browser, url, device).open("/spider-2")
    slow_down(table.page)
    shown = due = 0
    for _ in range(DEALS):
        settle(table.page)
        table.page.evaluate(FRAMES_OF_NEXT_ANIMATION)
        table.press("new") if opening else table.draw()
        times = table.page.evaluate("frameTimes")
        shown += len(times) - 1
        due += round((times[-1] - times[0]) / FRAME_MS)
    table.page.context.close()
    return 1 - shown / due


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        for encoding in ("br", "gzip"):
            _, game = max((weight(browser, site.url, game, "en", encoding), game) for game in GAMES)
            for code in LANGUAGES:
                kilobytes = weight(browser, site.url, game, code, encoding)
                print(f"Heaviest first visit, {encoding}, {code}: {kilobytes:.0f} kB ({game})")
        for name, device in (("phone", PHONE), ("desktop", DESKTOP)):
            for game in ("tripeaks", "spider-2"):
                delays = first_frames(browser, site.url, game, device)
                median, worst = statistics.median(delays), max(delays)
                print(f"First frame, {game}, {name}: median {median:.0f} ms, worst {worst:.0f} ms")
            for what, opening in (("a row", False), ("a new game", True)):
                share = dropped_share(browser, site.url, device, opening=opening)
                print(f"Frames dropped as Spider deals {what}, {name}: {share:.1%}")


if __name__ == "__main__":
    main()
