"""Exporting and importing saves, settings and statistics."""

import codecs
import json
from pathlib import Path

from playwright.sync_api import expect
from support.stats import figures, open_stats, result, save, stored, tally, upload
from support.table import Table, seen_piles

import upcard

# Exported by the first release. Never edit it: every later release must open it whole.
VERSION_1 = Path(__file__).with_name("exports") / "version-1.json"
NOTHING_NEW = "Nothing new to add."

# Leaves room for some 3,000 characters.
FILL_STORAGE = """() => {
  localStorage.room = " ".repeat(3000);
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage["filler" + size] = " ".repeat(size); } catch {}
  }
  delete localStorage.room;
}"""


def file_of(records, **differences):
    return json.dumps({"format": "upcard", "version": 2, "records": records} | differences).encode()


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export to a file").click()
    return json.loads(download.value.path().read_bytes())


def test_a_version_1_export_opens_whole(visit):
    page = open_stats(visit(color_scheme="light"))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a file").click()
    chooser.value.set_files(VERSION_1)
    expect(page.locator("#import-note")).to_have_text(
        "Added 3 games. 1 game can be continued. Imported the settings."
    )
    assert tally(page) == ("3", "1", "33%")
    assert list(figures(page, "tripeaks").values())[-3:] == ["0:14", "43", "6"]
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    # All comes out again but the two tables with nothing to carry on: one won, one untouched.
    records = json.loads(VERSION_1.read_bytes())["records"]
    del records["game:tripeaks"], records["game:spider-1"]
    exported, old = export(page)["records"], records.pop("game:klondike-3")
    new = exported.pop(f"save:{old['id']}")
    assert exported == records
    assert old.items() <= (new | new["start"] | {"attempt": new["daily"]}).items()

    table = Table(page).open("/klondike-3")
    assert table.piles() == seen_piles(upcard.replay("klondike-3", 1, "4-h 3-1 3-6 s s s"))
    expect(table.figure("time")).not_to_have_text("0:00")
    table.press("redo")
    assert table.count() == 7


def test_any_encoding_reads_alike_and_a_second_import_changes_nothing(visit):
    page = open_stats(visit())
    text = VERSION_1.read_text()
    said = upload(page, text.encode())
    clean = stored(page)
    assert upload(page, text.encode()) == NOTHING_NEW
    assert stored(page) == clean
    windows = text.replace("\n", "\r\n")
    for content in (
        windows.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ):
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        assert upload(page, content) == said
        assert stored(page) == clean


def test_a_merge_keeps_the_best_of_each_game(visit):
    here = result("won-here", bestStreak=3) | result("won-there", won=False, ms=999_000)
    here |= result("shorter-there") | result("shorter-here", moves=41) | result("only-here")
    here |= {"seen:pyramid": {"numbers": [1, 2]}, "lessons:spider": {"step": 3}}
    here |= {"settings": {"sound": True, "table": "wine"}}
    there = result("won-here", won=False, moves=9, ms=999_000, bestStreak=8) | result("won-there")
    there |= result("shorter-there", moves=42) | result("shorter-here") | result("only-there")
    there |= {"seen:pyramid": {"numbers": [2, 3]}, "lessons:spider": {"step": 1}}
    there |= {"settings": {"table": "blue"}}
    page = open_stats(visit(), here)
    said = upload(page, file_of(there))
    assert said == "Added 1 game. Brought 3 games up to date. Imported the settings."

    merged = here | result("won-here", bestStreak=8) | result("won-there") | result("only-there")
    merged |= result("shorter-there", moves=42) | {"seen:pyramid": {"numbers": [1, 2, 3]}}
    assert export(page)["records"] == merged | {"settings": {"sound": True, "table": "blue"}}
    assert upload(page, file_of(there)) == NOTHING_NEW


def test_games_in_progress_are_added_and_one_gives_way_only_to_more_of_itself(sit):
    table = sit("/klondike-1/5")
    here = save("mine") | save("shared", "pyramid") | result("since-won", "klondike-3")
    there = save("theirs") | save("since-won", "klondike-3")
    taken = save("shared", "pyramid", "s s", ms=2000) | save("new", "klondike-1", "s s s")
    page = open_stats(table.page, here)
    assert upload(page, file_of(there | taken)) == "3 games can be continued."
    expected = save("mine") | save("theirs") | taken
    records = export(page)["records"]
    assert {k: r for k, r in records.items() if "save:" in k and r["moves"]} == expected
    # The untouched deal that this tab had opened does not hide the imported game.
    assert table.open("/klondike-1").count() == 3


def test_an_export_leaves_out_what_is_damaged_or_belongs_to_a_cookie(visit):
    daily = result("daily", daily="2026-03-01")
    behind = save("daily", daily={"attempt": "secret", "date": "2026-03-01", "events": []})
    behind |= {"attempt:secret": {"id": "secret", "began": 1, "state": "playing"}}
    behind |= save("bad", moves="1-w") | result("x", ms=-1)
    exported = export(open_stats(visit(), daily | behind))
    assert (exported["format"], exported["version"], exported["records"]) == ("upcard", 2, daily)


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(visit, tmp_path):
    huge = tmp_path / "huge.json"
    huge.write_bytes(file_of({}).ljust(20_000_001))
    refusals = [
        (huge, "larger than 20 MB"),
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not JSON"),
        (VERSION_1.read_bytes()[:900], "cut short"),
        (b"null", "not an export"),
        (file_of({}, format="chess"), "not an export"),
        (file_of(result("new"), version=3), "newer Upcard: it has version 3"),
        (file_of({}, version="1"), "no valid version"),
        (file_of([]), "no records"),
    ]
    for damaged in (
        result("a", "chess"),
        result("a", won="yes"),
        result("a", "freecell", number=2**33),
        result("a", started=9e15),
        result("a", daily="<b>today</b>"),
        result("a", id="b"),
        result("<img src=x>"),
        save("a", moves="1-w"),
        save("a", "klondike-1", moves="s " * 50_001),
        save("a", options={"cells": 3}),
        save("a", start={"piles": {"1": "KH KH"}}),
        save("a", daily={"attempt": "a", "date": "2026-03-01", "events": []}),
        {"settings": {"theme": "pink"}},
        {"seen:pyramid": None},
        {"outbox:a": {"events": []}},
        {"__proto__": {}},
    ):
        [key] = damaged
        refusals.append((file_of(result("sound") | damaged), f"its record “{key}”"))

    page = open_stats(visit(), result("mine"))
    before = stored(page)
    for content, cause in refusals:
        said = upload(page, content)
        assert cause in said
        assert said.endswith("Nothing was changed.")
        assert stored(page) == before


def test_an_import_that_fills_storage_midway_changes_nothing(visit):
    page = open_stats(visit(), result("mine", won=False) | {"settings": {"table": "wine"}})
    page.evaluate(FILL_STORAGE)
    ours = "Object.entries(localStorage).filter(([key]) => key.startsWith('upcard:')).sort()"
    before = page.evaluate(ours)
    records = {"settings": {"table": "blue"}} | result("mine")
    for number in range(30):
        records |= result(f"game-{number}")
    assert "no room" in upload(page, file_of(records))
    assert page.evaluate(ours) == before
    assert tally(page) == ("1", "0", "0%")

    # A part of it does fit, so the refusal came midway. That leaves too little room to play.
    assert "Added 8 games" in upload(page, file_of(dict(list(records.items())[:10])))
    expect(page.get_by_text("storage for the site is full")).to_be_visible()
