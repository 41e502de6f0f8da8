"""What earlier releases stored and exported opens whole."""

import json
import re
from datetime import UTC, date, datetime
from pathlib import Path

from playwright.sync_api import expect
from support.coach_table import thrown_game
from support.stats import figures, fill, open_stats, stored, tally, upload
from support.table import Table, seen_piles

import upcard
from upcard.pools import daily_number

# The releases themselves wrote these. Never edit them.
RELEASED = Path(__file__).with_name("exports")
WRITTEN = datetime(2026, 12, 30, 12, tzinfo=UTC)

# Fills storage to its last character with copies of a result.
FILL_WITH_RESULTS = """(result) => {
  const line = "s ".repeat(9000);
  let count = 0;
  try {
    for (;; count += 1) {
      const id = `copy-${count}`;
      localStorage[`upcard:result:${id}`] = JSON.stringify({ ...result, id, line });
    }
  } catch {}
  for (let size = 2 ** 15; size >= 1; size /= 2) {
    try { localStorage["filler" + size] = " ".repeat(size); } catch {}
  }
  return count;
}"""


def restore(page, name):
    released = json.loads((RELEASED / name).read_text())
    page.goto("/healthz")
    page.evaluate("(all) => { for (const s in all) Object.assign(window[s], all[s]); }", released)
    return released


def old_keys(page):
    keys = page.evaluate("Object.keys({ ...localStorage, ...sessionStorage })")
    return [key for key in keys if re.match(r"upcard:(game|link|daily|outbox|save|result):", key)]


def a_result(released):
    texts = released["localStorage"].items()
    return next(json.loads(text) for key, text in texts if ":result:" in key and "true" in text)


def shows(table, game, number, moves):
    return table.piles() == seen_piles(upcard.replay(game, number, moves))


def test_what_the_first_release_stored_opens_whole(sit):
    table = sit()
    page, released = table.page, restore(table.page, "storage-1.json")
    sent = []
    page.route(
        "**/result", lambda route: sent.append(route.request.post_data_json) or route.abort()
    )

    assert shows(table.open("/klondike-3"), "klondike-3", 17, "s s")
    table.press("redo")
    assert table.count() == 3
    assert shows(table.open("/klondike-3/18"), "klondike-3", 18, "s 2-h 2-h")
    number = daily_number("spider-1", date(2026, 3, 10))
    assert shows(table.open("/spider-1?daily"), "spider-1", number, "s")
    expect(page.locator("#deal")).to_contain_text("daily")
    table.open("/pyramid?daily")
    expect(page.locator("#win-rank")).to_have_attribute("data-state", "answered")
    table.open("/tripeaks?daily")
    expect(page.locator("#win-rank")).to_have_attribute("data-state", "waiting")
    [outbox] = [json.loads(v) for k, v in released["localStorage"].items() if ":outbox:" in k]
    assert sent[0] == {"events": outbox["events"]}

    expect(table.open("/tripeaks").page).to_have_url(re.compile(r"\?peaks=shown$"))
    assert list(figures(open_stats(page)).values())[:2] == ["5", "2"]
    expect(page.locator("html")).to_have_attribute("data-table", "wine")
    assert not old_keys(page)


def test_the_first_releases_export_brings_its_linked_deal_and_its_peaks(sit):
    table = sit()
    upload(table.page, RELEASED / "version-1-links.json")
    expect(open_stats(table.page).locator("#continue li")).to_have_count(2)
    assert shows(table.open("/klondike-3/17"), "klondike-3", 17, "s s")
    assert shows(table.open("/klondike-3/18"), "klondike-3", 18, "s 2-h 2-h")
    assert "" not in table.open("/tripeaks").piles()["1"]


def test_a_version_1_export_opens_whole(visit):
    page = open_stats(visit(color_scheme="light"), path="/devices")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a file").click()
    chooser.value.set_files(RELEASED / "version-1.json")
    expect(page.locator("#data-note")).to_have_text(
        "Added 3 games. 1 game can be continued. Imported the settings."
    )
    assert tally(open_stats(page)) == ("3", "1", "33%")
    assert list(figures(page, "tripeaks").values())[-3:] == ["0:14", "43", "6"]
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    table = Table(page).open("/klondike-3")
    assert shows(table, "klondike-3", 1, "4-h 3-1 3-6 s s s")
    expect(table.figure("time")).not_to_have_text("0:00")
    table.press("redo")
    assert table.count() == 7


def check_second_releases_games(table):
    """The figures are those that the release itself showed, less its game from a position."""
    table.page.clock.set_fixed_time(WRITTEN)
    page = open_stats(table.page)
    assert tally(page) == ("6", "2", "33%")
    shown = list(figures(page, "tripeaks").values())
    assert shown == ["3", "2", "67%", "2", "1", "1", "0:03", "41", "1,760", "11"]
    assert figures(page, "klondike-3?scoring=vegas")["Balance"] == "-47"
    expect(page.locator("#chart-rows td").last).to_have_text("53")
    page.locator("#rated-game").select_option("tripeaks")
    expect(page.locator("#habit-list li").first).to_have_attribute("data-habit", "draws_early")
    expect(page.locator("#recent [data-outcome=lost]")).to_contain_text(
        f"{len(thrown_game(5))} moves"
    )
    expect(page.locator("html")).to_have_attribute("data-table", "wine")

    assert shows(table.open("/pyramid"), "pyramid", 1431, "s s")
    assert table.open("/klondike-3/1?scoring=vegas").count() == 2
    table.press("redo")
    assert table.count() == 3
    assert table.open("/freecell?piles=1:QH+KH,2:KS+QS,a:KC").piles()["b"] == ["KC"]


def test_what_the_second_release_stored_opens_whole_and_is_migrated_once(sit):
    table, sent, loaded = sit(), [], []
    page = table.page
    page.route(
        "**/result", lambda route: sent.append(route.request.post_data_json) or route.abort()
    )
    restore(page, "storage-2.json")
    open_stats(page)
    assert not old_keys(page)
    page.on("request", lambda request: loaded.append(request.url))
    check_second_releases_games(table)
    assert shows(table.open("/tripeaks/1"), "tripeaks", 1, "s s s")
    number = daily_number("spider-1", date(2026, 3, 10))
    assert shows(table.open("/spider-1?daily"), "spider-1", number, "s")
    expect(page.locator("#deal")).to_contain_text("daily")
    table.open("/tripeaks?daily")
    expect(page.locator("#win-rank")).to_have_attribute("data-state", "waiting")
    assert len(sent[0]["events"]) == table.count()
    assert not [url for url in loaded if "to-2.js" in url]


def test_a_version_2_export_opens_whole(sit):
    table = sit()
    said = upload(table.page, RELEASED / "version-2.json")
    assert said == "Added 7 games. 3 games can be continued. Imported the settings."
    check_second_releases_games(table)


def test_a_win_in_a_tab_of_the_earlier_release_that_stayed_open_is_counted(visit):
    result = a_result(json.loads((RELEASED / "storage-2.json").read_text()))
    page = open_stats(visit())
    fill(page, {f"result:{result['id']}": result})
    assert tally(open_stats(page))[0] == "1"


def test_storage_that_results_had_filled_is_emptied_and_saves_again(sit):
    table = sit()
    page = table.page
    count = page.evaluate(FILL_WITH_RESULTS, a_result(restore(page, "storage-2.json")))
    table.open("/pyramid").draw()
    assert table.reload().count() == 3
    assert tally(open_stats(page))[0] == str(count + 6)
    assert len(stored(page)) < 100
