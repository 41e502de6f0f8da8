"""Whole games through the real table, by each way of playing."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect
from support.positions import a_win
from support.table import DESKTOP, PHONE, PHONE_ON_SIDE, TALL_PHONE, seen_piles

import upcard
from upcard.pools import load_pool
from upcard.rules.notation import DRAW, parse_move

BY_HAND = {"autoHome": False}
LAST_MOVES = 10


def short_deal(game):
    return min(load_pool(game).deals[:200], key=lambda deal: deal.par)


def check_won(table, game, number):
    expect(table.dialog("win")).to_be_visible()
    expect(table.page.locator("#win-figures dd").first).to_have_text(str(table.count()))
    [result] = table.played()
    end = upcard.replay(game, number, result["moves"])
    assert (result["ending"], end.won) == ("won", True)
    assert table.piles() == seen_piles(end)


def by_taps(table):
    def tap(text):
        if text == DRAW:
            return table.draw()
        move = parse_move(text)
        table.tap(move.source, move.size)
        if table.page.locator(".held").count():
            table.tap(table.target_of(move))
        return None

    return tap


@pytest.mark.parametrize(
    ("game", "device"),
    [("freecell", DESKTOP), ("spider-2", PHONE), ("pyramid", PHONE_ON_SIDE)],
    ids=["freecell", "spider-2 on a phone", "pyramid on a phone on its side"],
)
def test_a_game_is_won_by_dragging(sit, game, device):
    deal = short_deal(game)
    table = sit(f"/{game}/{deal.number}", device, settings=BY_HAND)
    expect(table.page.locator("#deal")).to_contain_text("Winnable")
    table.follow(deal.line)
    check_won(table, game, deal.number)
    expect(table.page.locator("#win-honours")).to_have_text("Your first win at this game!")


@pytest.mark.parametrize("game", [name for name, game in upcard.GAMES.items() if not game.daily])
def test_each_further_game_is_finished_on_a_phone_by_taps_and_drags(sit, game):
    """`test_reach` has walked their earlier positions."""
    number, line = a_win(upcard.GAMES[game])
    table = sit(None, TALL_PHONE, settings=BY_HAND | {"tap": "pick"})
    table.resume(game, number, line[:-LAST_MOVES])
    ways = cycle([table.drag, by_taps(table), table.drag])
    table.follow(line[-LAST_MOVES:], lambda move: next(ways)(move))
    check_won(table, game, number)


@pytest.mark.parametrize(
    ("game", "device"),
    [("tripeaks", DESKTOP), ("klondike-3", PHONE)],
    ids=["tripeaks by mouse", "klondike-3"],
)
def test_a_game_is_won_by_taps_alone(sit, game, device):
    deal = short_deal(game)
    table = sit(f"/{game}/{deal.number}", device, settings=BY_HAND | {"tap": "pick"})
    table.follow(deal.line, by_taps(table))
    check_won(table, game, deal.number)


FOCUSED = """() => {
  const pile = document.activeElement.closest("[data-pile]");
  const cards = [...pile.querySelectorAll("[data-card]")].reverse();
  return [pile.dataset.pile, cards.indexOf(document.activeElement) + 1];
}"""


@pytest.mark.parametrize("game", ["pyramid", "eight-off"])
def test_a_game_is_won_by_keys_alone(sit, game):
    deal = short_deal(game)
    table = sit(f"/{game}/{deal.number}", settings=BY_HAND)
    keys = table.page.keyboard
    while not table.page.evaluate("Boolean(document.activeElement.closest('.felt'))"):
        keys.press("Tab")

    def go_to(pile, size=1):
        if pile.isdigit() and game not in ("tripeaks", "pyramid"):
            keys.press(pile[-1])
        for _ in range(30):
            at_pile, at_size = table.page.evaluate(FOCUSED)
            if (at_pile, max(at_size, 1)) == (pile, size):
                return
            keys.press("ArrowUp" if at_pile == pile else "ArrowRight")
        pytest.fail(f"the arrows never reach pile {pile}")

    def press(text):
        if text == DRAW:
            return keys.press("d")
        move = parse_move(text)
        go_to(move.source, move.size)
        keys.press("Space")
        if table.page.locator(".held").count():
            go_to(table.target_of(move))
            keys.press("Space")
        return None

    table.follow(deal.line, press)
    check_won(table, game, deal.number)
    keys.press("Enter")
    expect(table.figure("moves")).to_have_text("0")


def test_a_game_is_won_through_roles_and_names_alone(sit):
    """As a screen reader does it: find a button by its name, and click it with no pointer."""
    deal = short_deal("tripeaks")
    table = sit(f"/tripeaks/{deal.number}")

    def activate(text):
        name = "stock" if text == DRAW else f"place {parse_move(text).source}"
        group = table.page.get_by_role("group", name=re.compile(rf"^{name}\b"))
        group.get_by_role("button").evaluate("(button) => button.click()")

    table.follow(deal.line, activate)
    check_won(table, "tripeaks", deal.number)
    expect(table.page.locator("#announcements")).to_contain_text(f"{deal.par} moves")


def test_a_game_is_won_offline_after_one_visit_to_another_page(sit):
    table = sit(service_workers="allow")
    table.page.goto("/about")
    table.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    table.page.context.set_offline(True)
    table.open("/tripeaks")
    expect(table.page.locator("#deal")).to_contain_text("Winnable")
    shown = table.piles()
    deals = load_pool("tripeaks").deals
    deal = next(each for each in deals if seen_piles(upcard.deal("tripeaks", each.number)) == shown)
    table.follow(deal.line)
    check_won(table, "tripeaks", deal.number)
