"""Using the coach at the real table."""

import re
from datetime import date

from playwright.sync_api import expect
from support.table import seen_piles

import upcard
from upcard.players import needs
from upcard.pools import daily_number, load_pool
from upcard.rules.notation import DRAW

ROUTES = re.compile("/api/(advice|analysis|coach|review)")
TODAY = date(2026, 3, 10)
"""Where a test server's clock starts."""

# Pressing from within the page makes a game of 150 hints take a second, and not a minute.
_FOLLOW_HINTS = """async (most) => {
  const part = (selector) => document.querySelector(selector);
  const [button, note] = [part(".tools [data-action='hint']"), part("#coach-note")];
  const answered = () => !note.hidden && part("#coach-note-text").textContent !== "Thinking…";
  const labels = [];
  while (labels.length < most) {
    if (!part(".spotlight")) button.click();
    while (!answered() && !part("dialog:modal")) await new Promise((resume) => setTimeout(resume));
    if (!part(".spotlight")) break;
    labels.push(part("#coach-note-label").textContent);
    button.click();
  }
  return labels;
}"""

_FOLLOW_PEEKS = """async () => {
  const part = (selector) => document.querySelector(selector);
  const [peek, answer] = [part("[data-action='peek']"), part("#coach-verdict")];
  for (;;) {
    part("[data-action='spoilers']").click();
    do await new Promise((resume) => setTimeout(resume));
    while (!part("#coach-dialog").open || answer.dataset.verdict === "thinking");
    if (peek.hidden) return part("#coach-dialog").close();
    peek.click();
    part(".tools [data-action='hint']").click();
  }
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
    for name in needs.every_kernel():
        needs.load(name)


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


def follow_peeks(table):
    """Play the solver's moves to the win, each by way of the Coach dialog."""
    table.page.evaluate(_FOLLOW_PEEKS)


def covered(table, cover, things):
    return table.page.evaluate(COVERED, [cover, things])


def questions(table):
    """A list that gains the body of each later request to the coach."""
    asked = []
    table.page.on(
        "request", lambda sent: ROUTES.search(sent.url) and asked.append(sent.post_data_json)
    )
    return asked


def start_daily(table):
    table.page.locator("#daily-start").click()
    expect(table.figure("moves")).to_have_text("0")
    return table


def shows(table, game, number, moves):
    return table.piles() == seen_piles(upcard.replay(game, number, " ".join(moves)))


def control(table, name):
    """One of the viewer's buttons."""
    return table.page.locator("#viewer").get_by_role("button", name=name, exact=True)


def more(table, name):
    """Press one of the buttons behind the viewer's "More"."""
    table.press("viewer-more", "#viewer")
    table.dialog("more").get_by_role("button", name=name, exact=True).click()


def coach(table, action):
    """Press one of the Coach dialog's buttons, such as "review" or "spoilers"."""
    table.press("coach")
    if action in ("rewind", "peek", "watch"):
        table.press("spoilers", "#coach-dialog")
    table.press(action, "#coach-dialog")
    return table


def caption(table):
    return table.page.locator("#viewer-caption")
