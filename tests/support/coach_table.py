"""Using the coach at the real table."""

from datetime import date

from playwright.sync_api import expect

import upcard
from upcard import solvers
from upcard.pools import daily_number, load_pool
from upcard.rules.notation import DRAW

TODAY = date(2026, 3, 10)
"""Where a test server's clock starts."""

# Pressing from within the page makes a game of 150 hints take a second, and not a minute.
_FOLLOW_HINTS = """async (most) => {
  const part = (selector) => document.querySelector(selector);
  const [button, note] = [part(".tools [data-action='hint']"), part("#coach-note")];
  const answered = () => !note.hidden && part("#coach-note-text").textContent !== "Thinking…";
  const labels = [];
  while (labels.length < most) {
    button.click();
    do await new Promise((resume) => setTimeout(resume));
    while (!answered() && !part("dialog:modal"));
    if (!part(".spotlight")) break;
    labels.push(part("#coach-note-label").textContent);
    while (part(".spotlight")) button.click();
  }
  return labels;
}"""

COVERED = """([cover, things]) => {
  const over = document.querySelector(cover).getBoundingClientRect();
  return [...document.querySelectorAll(things)].filter((thing) => {
    const { left, right, top, bottom } = thing.getBoundingClientRect();
    return left < over.right && right > over.left && top < over.bottom && bottom > over.top;
  }).map((thing) => thing.outerHTML);
}"""


def compile_solvers():
    """Compiling takes longer than the table waits for an answer, so it is done beforehand."""
    for game in upcard.GAMES.values():
        solvers.prepare(game)


def casual_deal(game):
    """A short pool deal that is not the daily."""
    today = daily_number(game, TODAY)
    deals = (deal for deal in load_pool(game).deals[:50] if deal.number != today)
    return min(deals, key=lambda deal: deal.par)


def thrown_game(number):
    """A TriPeaks game that wastes the whole stock, and then plays until no card can move."""
    position, moves = upcard.deal("tripeaks", number), []
    while legal := position.legal_moves():
        moves.append(DRAW if DRAW in legal else legal[0])
        position = position.play(moves[-1])
    assert not position.won
    return moves


def follow_hints(table, most=600):
    """Play hint after hint, until there is none. Returns the label of each."""
    return table.page.evaluate(_FOLLOW_HINTS, most)


def covered(table, cover, things):
    return table.page.evaluate(COVERED, [cover, things])


def questions(table):
    """A list that gains the body of each later request to the coach."""
    asked = []
    table.page.on(
        "request", lambda sent: "/api/coach" in sent.url and asked.append(sent.post_data_json)
    )
    return asked


def start_daily(table):
    table.page.locator("#daily-start").click()
    expect(table.figure("moves")).to_have_text("0")
    return table
