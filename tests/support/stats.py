"""Fills a browser's storage, and reads the statistics page as a player does."""

import json

from playwright.sync_api import expect

DAY_MS = 86_400_000
LONG_AGO = 1_772_000_000_000

_FIGURES = """(within) => Object.fromEntries([...within.querySelectorAll("div:not([hidden]) > dd")]
  .map((figure) => [figure.previousElementSibling.textContent, figure.textContent]))"""


def played(name, game="tripeaks", **differences):
    """A played game under its key in an export, to be joined to others with `|`."""
    record = {"id": name, "revision": 1, "game": game, "options": {}, "start": {"number": 1}}
    record |= {"mode": "casual", "ref": None, "started": LONG_AGO, "moves": None, "ending": "won"}
    record |= {"help": [{"kind": "hint", "at": 0}], "undos": [], "ms": 90_000, "count": 50}
    record |= {"score": None, "points": None, "bestStreak": None}
    return {f"played:{name}": record | differences}


def save(name, game="tripeaks", moves="s", *, changes=1, **differences):
    count = len(moves.split())
    own = {"moves": moves, "count": count, "ending": None, "help": [], "ms": 1000} | differences
    [account] = played(name, game, **own).values()
    clock = {"ms": account["ms"], "parkedMs": 0, "restarts": 0, "waiting": False}
    table = {"moves": moves, "automatic": [], "cursor": count, "clock": clock, "help": []}
    table |= {"undos": [], "lostAt": None, "verdict": None, "begun": count > 0, "notes": None}
    table |= {"touched": LONG_AGO, "changes": changes}
    return {f"saved:{name}": {"played": account, "table": table}}


def saves(page):
    """The saved games, by id."""
    texts = (text for key, text in stored(page).items() if key.startswith("upcard:saved:"))
    return {save["played"]["id"]: save for save in map(json.loads, texts)}


def upload(page, content):
    """Import a file, given as bytes or by its path, and return what the page says."""
    if isinstance(content, bytes):
        content = {"name": "upcard.json", "mimeType": "application/json", "buffer": content}
    open_devices(page).locator("#import-file").set_input_files(content)
    note = page.locator("#data-note")
    expect(note).not_to_be_empty()
    return note.inner_text()


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def fill(page, records):
    """Add an export's records to storage. Played games wait there, as the table leaves them."""
    texts = {}
    for key, record in records.items():
        value = {"played": record} if key.startswith("played:") else record
        texts[f"upcard:{key}"] = json.dumps(value | {"version": 1})
    page.goto("/healthz")
    page.evaluate("(all) => { Object.assign(localStorage, JSON.parse(all)); }", json.dumps(texts))


def open_stats(page, records=None, path="/stats"):
    """Open the page, first adding these records to storage."""
    if records:
        fill(page, records)
    page.goto(path)
    page.wait_for_selector("main[data-ready]")
    return page


def open_devices(page):
    return page if page.url.endswith("/devices") else open_stats(page, path="/devices")


def export(page):
    open_devices(page)
    with page.expect_download() as download:
        page.locator("#export").click()
    return json.loads(download.value.path().read_bytes())


def stored(page):
    """All that storage holds, as it holds it."""
    return page.evaluate("({ ...localStorage })")


def figures(page, game=None):
    """The figures of one game or of all, by their labels."""
    return page.locator(f'[data-game="{game}"]' if game else "#overview").evaluate(_FIGURES)


def tally(page, game=None):
    shown = figures(page, game)
    return shown["Played"], shown["Won"], shown["Win rate"]
