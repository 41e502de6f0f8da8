"""Exporting and importing saves, settings and statistics."""

import codecs
import json
from pathlib import Path

from playwright.sync_api import expect
from support.stats import export, open_devices, open_stats, played, save, tally, upload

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

REFUSE_THIRD_WRITE = """() => {
  const { put } = IDBObjectStore.prototype;
  let writes = 0;
  IDBObjectStore.prototype.put = function (value) {
    if (++writes === 3) throw new DOMException("", "QuotaExceededError");
    return put.call(this, value);
  };
}"""


def file_of(records, **differences):
    return json.dumps({"format": "upcard", "version": 3, "records": records} | differences).encode()


def kept(page):
    return export(page)["records"]


def test_any_encoding_reads_alike_and_a_second_import_changes_nothing(visit):
    page = open_devices(visit())
    text = VERSION_1.read_text()
    said = upload(page, text.encode())
    clean = kept(page)
    assert upload(page, text.encode()) == NOTHING_NEW
    assert kept(page) == clean
    windows = text.replace("\n", "\r\n")
    for content in (
        windows.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ):
        page = open_devices(visit())
        assert upload(page, content) == said
        assert kept(page) == clean


def test_a_merge_keeps_each_games_first_win_or_else_its_later_account(visit):
    here = played("won-here") | played("won-there", ending=None, revision=9) | played("only-here")
    here |= played("won-twice") | played("further-there", ending=None)
    here |= {"seen:pyramid": {"numbers": [1, 2]}, "lessons:spider": {"step": 3}}
    here |= {"settings": {"sound": True, "table": "wine"}}
    taken = played("won-there") | played("only-there")
    taken |= played("further-there", ending="lost", revision=2)
    there = taken | played("won-here", ending=None, revision=9) | played("won-twice", count=42)
    there |= {"seen:pyramid": {"numbers": [2, 3]}, "lessons:spider": {"step": 1}}
    there |= {"settings": {"table": "blue"}}
    page = open_stats(visit(), here)
    said = upload(page, file_of(there))
    assert said == "Added 1 game. Brought 2 games up to date. Imported the settings."

    merged = here | taken | {"seen:pyramid": {"numbers": [1, 2, 3]}}
    assert kept(page) == merged | {"settings": {"sound": True, "table": "blue"}}
    assert upload(page, file_of(there)) == NOTHING_NEW


def test_games_in_progress_are_added_and_one_gives_way_only_to_more_of_itself(sit):
    table = sit("/klondike-1/5")
    here = save("mine") | save("shared", "pyramid") | played("since-won", "klondike-3")
    there = save("theirs") | save("since-won", "klondike-3") | save("lost", ending="lost")
    taken = save("shared", "pyramid", "s s", changes=2) | save("new", "klondike-1", "s s s")
    page = open_stats(table.page, here)
    assert upload(page, file_of(there | taken)) == "3 games can be continued."
    expect(open_stats(page).locator("#continue li")).to_have_count(4)
    records = {k: r for k, r in kept(page).items() if "saved:" in k and r["table"]["moves"]}
    assert records == save("mine") | save("theirs") | taken
    # The untouched deal that this tab had opened does not hide the imported game.
    assert table.open("/klondike-1").count() == 3


def test_an_export_leaves_out_what_is_damaged_or_belongs_to_a_cookie(visit):
    daily = played("daily", mode="daily", ref="2026-03-01")
    behind = save("daily", mode="daily", ref="2026-03-01")
    behind |= {"attempt:secret": {"id": "secret", "began": 1, "state": "playing"}}
    behind |= save("bad", moves="1-w") | played("x", ms=-1)
    exported = export(open_stats(visit(), daily | behind))
    assert (exported["format"], exported["version"], exported["records"]) == ("upcard", 3, daily)


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(visit, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(400_000_001)
    refusals = [
        (huge, "larger than 400 MB"),
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not JSON"),
        (VERSION_1.read_bytes()[:900], "cut short"),
        (b"null", "not an export"),
        (file_of({}, format="chess"), "not an export"),
        (file_of(played("new"), version=4), "newer Upcard: it has version 4"),
        (file_of({}, version="1"), "no valid version"),
        (file_of([]), "no records"),
        (file_of({"result:a": {"id": "a", "won": True}}, version=2), "“result:a”"),
        (file_of({"save:a": {"id": "a", "moves": "s"}}, version=2), "“save:a”"),
        (file_of({"game:tripeaks": {}}, version=1), "“game:tripeaks”"),
    ]
    for damaged in (
        played("a", "chess"),
        played("a", ending="yes"),
        played("a", "freecell", start={"number": 2**33}),
        played("a", started=9e15),
        played("a", mode="daily", ref="<b>today</b>"),
        played("a", help=[None]),
        played("a", id="b"),
        played("<img src=x>"),
        {"review:a": {"id": "a", "moves": "s", "final": True, "answer": {"skill": "high"}}},
        save("a", moves="1-w"),
        save("a", "klondike-1", moves="s " * 50_001),
        save("a", options={"cells": 3}),
        save("a", start={"piles": {"1": "KH KH"}}),
        save("a", mode="daily", ref="2026-03-01"),
        {"settings": {"theme": "pink"}},
        {"seen:pyramid": None},
        {"outbox:a": {"events": []}},
        {"__proto__": {}},
    ):
        [key] = damaged
        refusals.append((file_of(played("sound") | damaged), f"its record “{key}”"))

    page = open_stats(visit(), played("mine"), "/devices")
    for content, cause in refusals:
        said = upload(page, content)
        assert cause in said
        assert said.endswith("Nothing was changed.")
    assert kept(page) == played("mine")


def test_an_import_that_the_database_refuses_midway_changes_nothing(visit):
    page = open_stats(visit(), played("mine", ending=None), "/devices")
    page.evaluate(REFUSE_THIRD_WRITE)
    records = played("mine") | played("b") | played("c") | {"settings": {"table": "blue"}}
    assert "no room" in upload(page, file_of(records))
    assert kept(page) == played("mine", ending=None)


def test_saves_that_find_no_room_are_told_of_and_come_with_a_later_import(visit):
    page = open_devices(visit())
    page.evaluate(FILL_STORAGE)
    records = played("won")
    for number in range(30):
        records |= save(f"game-{number}")
    assert "no room" in upload(page, file_of(records))
    assert tally(open_stats(page)) == ("1", "1", "100%")
    expect(page.get_by_text("storage for the site is full")).to_be_visible()
    page.evaluate(
        "for (const key in { ...localStorage }) if (/^fill/.test(key)) delete localStorage[key]"
    )
    assert "no room" not in upload(page, file_of(records))
    assert kept(page) == records
