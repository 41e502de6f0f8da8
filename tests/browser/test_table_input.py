"""Thumbs, mice and small screens."""

import pytest
from playwright.sync_api import expect
from support.scenes import scene, scene_with_move
from support.table import DESKTOP, MODULE, PHONE, PHONE_ON_SIDE, seen_piles

import upcard
from upcard import GAMES
from upcard.pools import load_pool
from upcard.rules.notation import parse_move

MOVING = {"reduced_motion": "no-preference"}


def card_box(table, pile):
    return table.page.locator(f'[data-pile="{pile}"] [data-card]').last.bounding_box()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_a_shaky_tap_is_a_tap(sit, device):
    number, moves, position, move = scene_with_move("tripeaks", lambda _, move, __: move != "s")
    table = sit(None, device).resume("tripeaks", number, moves)
    x, y = table.point(parse_move(move).source)
    table.drag_between((x, y), (x + 8, y - 6))
    assert table.piles() == seen_piles(position.play(move))


def test_a_card_held_off_centre_does_not_jump_and_lands_where_it_overlaps_most(sit):
    def two_neighbours_take_it(at):
        return {"1-5", "1-6"} <= set(at.legal_moves()) and at.columns[4] and at.columns[5]

    number, moves, position = scene("spider-4", two_neighbours_take_it)
    table = sit().resume("spider-4", number, moves)
    card, left, right = (card_box(table, pile) for pile in "156")
    grip_x, grip_y = 6, card["height"] - 6
    # The pointer ends over column 5, with most of the card over column 6.
    x = left["x"] + 0.6 * (right["x"] - left["x"])
    mouse = table.page.mouse
    mouse.move(card["x"] + grip_x, card["y"] + grip_y)
    mouse.down()
    mouse.move(x + grip_x, left["y"] + grip_y, steps=3)
    carried = card_box(table, "1")
    assert (carried["x"], carried["y"]) == pytest.approx((x, left["y"]), abs=1)
    mouse.up()
    assert table.piles() == seen_piles(position.play("1-6"))


@pytest.mark.parametrize("game", ["tripeaks", "klondike-3", "pyramid"])
def test_every_quick_tap_on_the_stock_counts_once_while_cards_fly(sit, game):
    table = sit(f"/{game}/1", PHONE, settings={"speed": "slow", "autoHome": False}, **MOVING)
    x, y = table.point("s", 0)
    for _ in range(12):
        table.page.touchscreen.tap(x, y)
    assert table.piles() == seen_piles(upcard.replay(game, 1, ["s"] * 12))
    assert table.page.evaluate("[visualViewport.scale, String(getSelection()), scrollY]") == [
        1,
        "",
        0,
    ]


@pytest.mark.parametrize(("game", "pile", "count"), [("freecell", "1", 1), ("tripeaks", "s", 2)])
def test_a_double_click_moves_one_card_but_draws_twice(sit, game, pile, count):
    table = sit(f"/{game}/1", settings={"autoHome": False})
    table.page.mouse.dblclick(*table.point(pile))
    assert table.count() == count


def test_a_card_put_back_is_not_played_on_the_column_that_it_brushes(sit):
    number, moves, _ = scene("spider-1", lambda at: "4-3" in at.legal_moves())
    table = sit(None, PHONE).resume("spider-1", number, moves)
    (x, y), mouse = table.point("4"), table.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y + 60)
    mouse.move(x - 8, y)
    mouse.up()
    assert table.count() == len(moves)
    expect(table.page.locator("#toast")).to_be_hidden()


def test_turning_the_phone_loses_neither_a_drag_nor_a_win(sit):
    deal = load_pool("spider-2").deals[0]
    table = sit(None, PHONE, **MOVING).resume("spider-2", deal.number, deal.line[:-1])
    page, last = table.page, parse_move(deal.line[-1])
    piles = table.piles()
    page.mouse.move(*table.point(last.source, last.size))
    page.mouse.down()
    page.mouse.move(200, 400)
    page.set_viewport_size(PHONE_ON_SIDE["viewport"])
    expect(page.locator(".carried")).to_have_count(0)
    page.mouse.up()
    assert table.piles() == piles

    table.drag(last.text)
    page.set_viewport_size(PHONE["viewport"])
    expect(table.dialog("win")).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE_ON_SIDE["viewport"])
    expect(table.dialog("win")).to_be_in_viewport(ratio=1)
    assert table.results()[0]["score"] == 1300 - deal.par


LONG_COLUMN = f"""async () => {{
  const {{ GAMES }} = await {MODULE}("rules/index.js");
  const {{ opening }} = await {MODULE}("rules/rules.js");
  const {{ Board }} = await {MODULE}("table/board.js");
  const {{ LAYOUTS }} = await {MODULE}("table/layouts/index.js");
  const position = opening(GAMES.get("spider-4"), 1);
  const {{ 1: first, s: stock }} = position.piles;
  const piles = {{
    ...position.piles,
    1: {{ cards: [...first.cards, ...stock.cards.slice(31)], down: 5 }},
    s: {{ cards: stock.cards.slice(0, 30), down: 30 }},
  }};
  const felt = document.querySelector("#board").cloneNode();
  document.querySelector("#board").replaceWith(felt);
  new Board(felt, LAYOUTS["spider-4"]).show({{ ...position, piles }}, "none");
  return [...felt.querySelectorAll('[data-pile="1"] [data-card]')].slice(5).map((card) => {{
    const {{ x, y, width, bottom }} = card.getBoundingClientRect();
    const corners = [[0.1, 0.1], [0.7, 0.28]];
    const shows = ([across, down]) =>
      document.elementFromPoint(x + width * across, y + width * down);
    return {{ width, bottom, indexShows: corners.every((corner) => shows(corner) === card) }};
  }});
}}"""


@pytest.mark.parametrize("device", [PHONE, PHONE_ON_SIDE], ids=["upright", "on its side"])
def test_every_index_of_a_column_of_25_shows_and_can_be_touched(sit, device):
    cards = sit("/spider-4/1", device).page.evaluate(LONG_COLUMN)
    assert len(cards) == 20
    assert all(card["indexShows"] and card["width"] >= 34 for card in cards)
    assert cards[-1]["bottom"] <= device["viewport"]["height"]


BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((part) => part.getBoundingClientRect().toJSON())"""


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_table_fits_every_screen_in_either_hand(sit, game):
    deal = load_pool(game).deals[0]
    table = sit(None, PHONE).resume(game, deal.number, deal.line[: deal.par // 2])
    page = table.page
    for width, height in ((360, 640), (740, 360), (820, 1180), (2560, 1440)):
        page.set_viewport_size({"width": width, "height": height})
        for hand in ("left", "right"):
            page.evaluate(
                f"""async (hand) => {{
                  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
                  (await {MODULE}("settings.js")).changeSettings({{ hand }});
                }}""",
                hand,
            )
            [board] = page.evaluate(BOXES, "#board")
            for card in page.evaluate(BOXES, "#board [data-card]"):
                assert board["left"] <= card["left"] < card["right"] <= board["right"]
                assert board["top"] <= card["top"] < card["bottom"] <= board["bottom"] <= height
                assert card["width"] >= 34
            for tool in page.evaluate(BOXES, ".tools .tool"):
                assert min(tool["width"], tool["height"]) >= 44
                assert tool["right"] <= width
                assert tool["bottom"] <= height
