"""Fills a browser's storage, and reads the statistics page as a player does."""

import json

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
    record = {"id": name, "number": 1, "moves": moves, "automatic": []}
    record |= {"cursor": len(moves.split()), "ms": 1000, "parkedMs": 0, "started": LONG_AGO}
    return {f"game:{game}": record | {"attempt": None} | differences}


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
