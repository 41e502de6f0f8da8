"""Screen readers, settings, and a newcomer's first steps."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from support.scenes import scene_with_move
from support.table import DESKTOP, MODULE, PHONE, axe_findings

import upcard
from upcard.pools import load_pool


@pytest.mark.parametrize("game", ["tripeaks", "klondike-3", "pyramid"])
def test_a_face_down_card_leaks_nothing_even_after_undo(sit, game):
    table = sit(f"/{game}/1", settings={"autoHome": False})
    table.follow("s s")
    table.press("restart")
    markup = table.page.locator(".felt").evaluate("(felt) => felt.innerHTML")
    piles = upcard.deal(game, 1).piles().values()
    face_up = {card for cards, down in piles for card in cards[down:]}
    assert set(re.findall(r'id="([A2-9TJQK][CDHS])(?:-\w+)?"', unquote(markup))) == face_up
    assert set(re.findall(r'data-card="(\w+)"', markup)) == face_up
    hidden = table.page.locator(
        '[data-card=""]:not([aria-hidden="true"]), [data-card=""][aria-label]'
    )
    expect(hidden).to_have_count(0)


def test_moves_turned_cards_and_refusals_are_announced(sit):
    number, moves, _, move = scene_with_move(
        "spider-2", lambda before, _, after: after.face_down != before.face_down
    )
    table = sit().resume("spider-2", number, moves)
    log = table.page.get_by_role("log")
    table.drag(move)
    expect(log).to_contain_text(re.compile(r"of \w+ goes to column \d+.* Turned up: \w+ of \w+"))
    table.open("/tripeaks/1").tap("1")
    expect(log).to_contain_text(table.page.locator("#toast:visible").inner_text())


@pytest.mark.parametrize("game", ["tripeaks", "spider", "canfield", "eight-off", "pyramid"])
def test_axe_finds_nothing_on_a_table(sit, game):
    assert axe_findings(sit(f"/{game}/1", PHONE, lessons=True).page, "#table") == []


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_axe_finds_nothing_in_a_dialog(sit, device, theme):
    deal = load_pool("klondike-1").deals[0]
    table = sit(None, device, settings={"theme": theme})
    table.resume("klondike-1", deal.number, deal.line)
    expect(table.dialog("win")).to_be_visible()
    for name in ("win", "menu", "deal", "daily", "pause", "share", "keys", "settings", "loss"):
        table.dialog(name).evaluate("(dialog) => dialog.open || dialog.showModal()")
        assert axe_findings(table.page, f"#{name}-dialog") == []
        table.dialog(name).evaluate("(dialog) => dialog.close()")


@pytest.mark.parametrize(("preference", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(sit, preference, moves):
    table = sit(reduced_motion=preference)
    table.page.add_init_script(
        """const { animate } = Element.prototype;
        window.animated = false;
        Element.prototype.animate = function (keyframes, timing) {
          window.animated ||= timing.duration > 0;
          return animate.call(this, keyframes, timing);
        };"""
    )
    table.open("/tripeaks/1").draw()
    assert table.page.evaluate("animated") == moves


def test_settings_change_the_table_and_are_remembered(sit):
    table = sit("/tripeaks/1")
    page = table.page
    table.press("menu")
    table.press("settings", "#menu-dialog")
    for name in ("Dark", "Wine", "Waves", "Large print", "Four"):
        page.get_by_role("radio", name=name, exact=True).check()
    page.get_by_label("Show the clock").uncheck()
    table.reload()
    dataset = page.evaluate("({ ...document.documentElement.dataset })")
    assert (dataset["theme"], dataset["table"], dataset["colours"]) == ("dark", "wine", "four")
    card = upcard.GAMES["tripeaks"].cards(1)[27]
    for pile, art in (("28", f"{card}-large"), ("s", "back-waves")):
        picture = page.locator(f'[data-pile="{pile}"] [data-card] img').last
        assert f'id="{art}"' in unquote(picture.get_attribute("src"))
    expect(page.locator("#clock")).to_be_hidden()


@pytest.mark.parametrize("sound", [False, True])
def test_sound_is_off_at_first_and_rises_with_a_streak(sit, sound):
    number, moves, _, move = scene_with_move(
        "tripeaks", lambda _, __, after: after.figures()["streak"] == 3
    )
    table = sit(settings={"sound": True} if sound else None)
    table.page.add_init_script(
        """window.notes = [];
        OscillatorNode.prototype.stop = function () { notes.push(this.frequency.value); };"""
    )
    table.resume("tripeaks", number, moves[:-2]).follow([*moves[-2:], move])
    notes = table.page.evaluate("notes")
    assert len(notes) == (3 if sound else 0)
    assert notes == sorted(set(notes))


def test_first_steps_give_way_to_play_and_stay_dismissed(sit):
    table = sit("/tripeaks/1", PHONE, lessons=True)
    prompt = table.page.locator("#lessons p")
    expect(prompt).to_contain_text("one rank above or below")
    table.follow("s s s")
    expect(prompt).to_contain_text("stock")
    table.press("skip-lessons", "#lessons")
    expect(table.reload().page.locator("#lessons")).to_be_hidden()


def test_four_colours_are_the_same_in_every_game(sit):
    table = sit(settings={"colours": "four"})
    inks = set()
    for game in ("tripeaks", "freecell", "yukon"):
        picture = table.open(f"/{game}/1").page.locator('[data-card$="D"] img').first
        inks |= set(re.findall(r'color="(#\w+)"', unquote(picture.get_attribute("src"))))
    assert inks == {"#c85a00"}


UNKNOWN_THEN_KNOWN = f"""async () => {{
  const {{ findGame }} = await {MODULE}("rules/index.js");
  const {{ opening }} = await {MODULE}("rules/rules.js");
  const {{ Table }} = await {MODULE}("table/table.js");
  const game = findGame("klondike-1");
  const felt = document.querySelector(".felt").cloneNode();
  document.querySelector(".felt").replaceWith(felt);
  const table = new Table(felt, game);
  const known = opening(game, 1);
  const unknown = {{ ...known.piles[1].cards[0], name: "??", rank: 0 }};
  const piles = {{ ...known.piles, 1: {{ cards: [unknown], down: 0 }} }};
  return [{{ ...known, piles }}, known].map((position) => {{
    table.show(position, "move");
    return felt.querySelector('[data-pile="1"] [data-card]').dataset.card;
  }});
}}"""


def test_an_unknown_card_lies_face_down_until_it_has_a_name(sit):
    shown = sit("/klondike-1/1").page.evaluate(UNKNOWN_THEN_KNOWN)
    assert shown == ["", upcard.GAMES["klondike-1"].cards(1)[0]]


def test_the_question_mark_lists_the_keys(sit):
    table = sit("/freecell/1")
    table.page.keyboard.press("?")
    expect(table.dialog("keys")).to_contain_text("Pick up")
