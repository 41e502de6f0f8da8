"""Thumbs, mice and small screens."""

import time

import pytest
from playwright.sync_api import expect
from support.scenes import scene, scene_with_move
from support.table import DESKTOP, MODULE, PHONE, PHONE_ON_SIDE, TALL_PHONE, seen_piles

import upcard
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
        return {"1-5", "1-6"} <= set(at.legal_moves()) and at.tableau[4] and at.tableau[5]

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


def double_tap(page, point):
    """Two taps that are 120 ms apart by their own clock, however slow the machine is."""
    screen, now = page.context.new_cdp_session(page), time.time()
    for kind, after in (("Start", 0), ("End", 0.03), ("Start", 0.12), ("End", 0.15)):
        points = [{"x": point[0], "y": point[1]}] if kind == "Start" else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + after}
        screen.send("Input.dispatchTouchEvent", event)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("game", "pile", "count"), [("freecell", "1", 1), ("tripeaks", "s", 2)])
def test_a_double_tap_moves_one_card_but_draws_twice(sit, game, pile, count):
    table = sit(f"/{game}/617", PHONE, settings={"autoHome": False})
    double_tap(table.page, table.point(pile))
    assert table.count() == count


def test_a_double_tap_undoes_twice_but_never_reaches_what_a_button_uncovers(sit):
    table = sit("/tripeaks/1", PHONE)
    table.follow("s s s")
    double_tap(table.page, middle(table.page.locator('.tools [data-action="undo"]')))
    expect(table.figure("moves")).to_have_text("1")

    stock = table.point("s", 0)
    table.press("pause")
    resume = table.dialog("pause").locator(".primary")
    offset = [to - at for to, at in zip(stock, middle(resume), strict=True)]
    table.dialog("pause").evaluate("(it, [x, y]) => it.style.translate = `${x}px ${y}px`", offset)
    table.page.wait_for_timeout(400)
    double_tap(table.page, stock)
    expect(table.dialog("pause")).to_be_hidden()
    assert table.count() == 1


def test_a_finger_just_off_a_playable_card_plays_it_and_one_far_off_does_not(sit):
    number, moves, position, move = scene_with_move(
        "tripeaks", lambda at, move, _: move != "s" and at.count == 0
    )
    table = sit(None, PHONE).resume("tripeaks", number, moves)
    card = card_box(table, parse_move(move).source)
    x = card["x"] + card["width"] / 2
    table.page.touchscreen.tap(x, card["y"] + card["height"] + 40)
    assert table.count() == 0
    # On the face-down card behind it.
    table.page.touchscreen.tap(x, card["y"] - 8)
    assert table.piles() == seen_piles(position.play(move))


def test_space_picks_up_even_a_card_with_one_place(sit):
    number, moves, position = scene(
        "spider-2", lambda at: sum(move.startswith("3-") for move in at.legal_moves()) == 1
    )
    [move] = (parse_move(move) for move in position.legal_moves() if move.startswith("3-"))
    table = sit().resume("spider-2", number, moves)
    for key in ("3", *["ArrowUp"] * (move.size - 1), "Space"):
        table.page.keyboard.press(key)
    expect(table.page.locator(".held")).to_have_count(move.size)
    assert table.count() == len(moves)


def test_a_fresh_table_takes_space_and_d_without_scrolling(sit):
    table = sit("/klondike-1/1", settings={"autoHome": False})
    table.page.keyboard.press("Space")
    expect(table.page.locator(".felt :focus")).to_have_count(1)
    table.reload().page.keyboard.press("d")
    assert (table.count(), table.page.evaluate("scrollY")) == (1, 0)


def test_keys_are_offered_only_where_there_is_a_keyboard(sit):
    table = sit("/golf/1", PHONE)
    keys = table.dialog("menu").locator('[data-action="keys"]')
    table.press("menu")
    expect(table.dialog("menu")).to_be_visible()
    expect(keys).to_be_hidden()
    table.page.keyboard.press("Tab")
    expect(keys).to_be_visible()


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
    assert table.played()[0]["score"] == 1300 - deal.par


LONG_COLUMN = f"""async () => {{
  const {{ GAMES }} = await {MODULE}("rules/index.js");
  const {{ opening }} = await {MODULE}("rules/rules.js");
  const {{ Table }} = await {MODULE}("table/table.js");
  const position = opening(GAMES.get("spider-4"), 1);
  const {{ 1: first, s: stock }} = position.piles;
  const piles = {{
    ...position.piles,
    1: {{ cards: [...first.cards, ...stock.cards.slice(31)], down: 5 }},
    s: {{ cards: stock.cards.slice(0, 30), down: 30 }},
  }};
  const felt = document.querySelector(".felt").cloneNode();
  document.querySelector(".felt").replaceWith(felt);
  new Table(felt, GAMES.get("spider-4")).show({{ ...position, piles }}, "none");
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


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "forty-thieves"])
def test_prompts_cards_figures_and_tools_keep_clear_of_each_other(sit, game):
    page = sit(f"/{game}/1", TALL_PHONE, lessons=True).page
    for width, height in ((360, 640), (640, 360), (820, 1180), (2560, 1440)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
        [prompt] = page.evaluate(BOXES, "#lessons")
        assert prompt["height"] > 0
        for box in page.evaluate(BOXES, "[data-card], .figure:not([hidden]), .tools .tool"):
            assert not overlap(box, prompt)
            assert 0 <= box["left"] <= box["right"] <= width
            assert 0 <= box["top"] <= box["bottom"] <= height
        tools = page.evaluate(BOXES, ".tools .tool")
        assert len(tools) == 5
        assert all(min(tool["width"], tool["height"]) >= 44 for tool in tools)


def overlap(first, second):
    return all(
        first[low] < second[high] and second[low] < first[high]
        for low, high in (("left", "right"), ("top", "bottom"))
    )
