"""Every legal move can be made, and the rule in force can be read."""

from pathlib import Path

import pytest
from support.positions import WITH_EACH_OPTION
from support.table import DESKTOP, PHONE, Table

from upcard.locales.languages import LANGUAGES

each_device = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


@each_device
def test_a_random_walk_finds_every_legal_move_within_reach(visit, device):
    page = visit(device)
    page.route(
        "**/pages/play.js", lambda route: route.fulfill(path=Path(__file__).with_name("walk.js"))
    )
    Table(page).open("/freecell/1")
    for number, game in enumerate(WITH_EACH_OPTION, device["viewport"]["width"]):
        walk = page.evaluate("(given) => walk(...given)", [game.name, dict(game.options), number])
        assert not walk["faults"], f"{game.key}, deal {number}: {walk}"
        end = game.deal(number).replay(walk["line"])
        assert end.redeals_used > 1 or not (end.stock or end.redeals_left), game.key


@each_device
def test_pyramid_s_last_card_is_drawn_and_the_next_tap_redeals(sit, device):
    table = sit("/pyramid/257", device)
    for _ in range(25):
        table.draw()
    assert (table.count(), len(table.piles()["s"])) == (25, 24)


CUT = """(caption) => {
  const words = document.createRange();
  words.selectNodeContents(caption);
  const parts = [words, caption, caption.closest(".bar")];
  const [text, own, bar] = parts.map((each) => each.getBoundingClientRect());
  return text.left < own.left - 1 || text.right > own.right + 1 || text.bottom > bar.bottom + 2;
}"""


def test_the_caption_of_a_changed_rule_is_whole_in_every_language(sit):
    table = sit(device=PHONE)
    for language in LANGUAGES:
        table.open(f"/tripeaks/3?wrap=false&lang={language}")
        table.page.wait_for_selector("#deal-facts:not(:empty)")
        assert not table.page.locator("#deal").evaluate(CUT), language
