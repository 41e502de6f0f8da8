"""Fills a browser's storage, and reads the statistics page as a player does."""

import json

from playwright.sync_api import expect

DAY_MS = 86_400_000
LONG_AGO = 1_772_000_000_000

_FIGURES = """(within) => Object.fromEntries([...within.querySelectorAll("div:not([hidden]) > dd")]
  .map((figure) => [figure.previousElementSibling.textContent, figure.textContent]))"""


def result(name, game="tripeaks", **differences):
    """A result under its key, to be joined to others with `|`."""
    record = {"id": name, "game": game, "number": 1, "daily": None, "started": LONG_AGO}
    record |= {"won": True, "moves": 50, "ms": 90_000, "score": None, "bestStreak": None}
    return {f"result:{name}": record | {"line": None} | differences}


def save(name, game="tripeaks", moves="s", **differences):
    record = {"id": name, "game": game, "options": {}, "start": {"number": 1}, "moves": moves}
    record |= {"automatic": [], "cursor": len(moves.split()), "floor": 0, "ms": 1000, "parkedMs": 0}
    record |= {"stopped": False, "started": LONG_AGO, "touched": LONG_AGO, "revision": 1}
    record |= {"status": "open", "aided": False, "verdict": None, "daily": None}
    return {f"save:{name}": record | differences}


def saves(page):
    """The saved games, by id."""
    texts = (text for key, text in stored(page).items() if key.startswith("upcard:save:"))
    return {save["id"]: save for save in map(json.loads, texts)}


def upload(page, content):
    """Import a file, given as bytes or by its path, and return what the page says."""
    if isinstance(content, bytes):
        content = {"name": "upcard.json", "mimeType": "application/json", "buffer": content}
    page.locator("#import-file").set_input_files(content)
    note = page.locator("#import-note")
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


def open_stats(page, records=None):
    """Open the page, first adding these records to storage."""
    if records:
        texts = {f"upcard:{k}": json.dumps(v | {"version": 1}) for k, v in records.items()}
        page.goto("/healthz")
        page.evaluate(
            "(texts) => { Object.assign(localStorage, JSON.parse(texts)); }", json.dumps(texts)
        )
    page.goto("/stats")
    return page


def stored(page):
    """All that storage holds, as it holds it."""
    return page.evaluate("({ ...localStorage })")


def figures(page, game=None):
    """The figures of one game or of all, by their labels."""
    return page.locator(f'[data-game="{game}"]' if game else "#overview").evaluate(_FIGURES)


def tally(page, game=None):
    shown = figures(page, game)
    return shown["Played"], shown["Won"], shown["Win rate"]
