"""Games that come back, clocks that pause, and the deals that New game hands out."""

import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect
from support.server import serve, wait_until
from support.stats import fill, save, saves, set_hidden
from support.table import MODULE, seen_piles

import upcard
from upcard.pools import daily_number, load_pool


def number_on(table):
    on_table = table.page.evaluate("history.state.save")
    return saves(table.page)[on_table]["played"]["start"]["number"]


def test_the_game_its_redo_list_and_its_clock_come_back(sit):
    table = sit().resume("tripeaks", 5, ["s"] * 3)
    table.press("undo")
    table.page.goto("/about")
    table.open("/tripeaks")
    assert table.piles() == seen_piles(upcard.replay("tripeaks", 5, "s s"))
    expect(table.figure("time")).to_have_text(re.compile(r"1:\d\d"))
    table.reload().press("redo")
    assert table.count() == 3


def test_two_tabs_keep_their_own_games_and_results(sit):
    first = sit("/tripeaks/5")
    second = type(first)(first.page.context.new_page()).open("/tripeaks/6")
    for table in (first, second, first):
        table.draw()
    assert first.open("/tripeaks").piles() == seen_piles(upcard.replay("tripeaks", 5, "s s"))
    assert second.open("/tripeaks").piles() == seen_piles(upcard.replay("tripeaks", 6, "s"))
    assert {(game["start"]["number"], game["count"]) for game in first.played()} == {(5, 2), (6, 1)}


def test_playing_a_linked_deal_does_not_replace_the_game_in_progress(sit):
    table = sit().resume("tripeaks", 5, ["s"])
    table.open("/tripeaks/6").follow("s s")
    assert table.open("/tripeaks").piles() == seen_piles(upcard.replay("tripeaks", 5, "s"))
    assert table.open("/tripeaks/6").count() == 2


def test_two_tabs_on_one_game_follow_each_other(sit):
    first = sit().resume("tripeaks", 5, ["s"])
    second = type(first)(first.page.context.new_page()).open("/tripeaks")
    first.follow("s s")
    expect(second.figure("moves")).to_have_text("3")
    second.draw()
    assert first.reload().count() == 4


def test_a_won_daily_is_shared_without_spoilers_and_keeps_the_casual_game(sit, tmp_path):
    with serve(tmp_path) as site:
        table = sit(site=site).resume("tripeaks", 5, ["s"]).open("/tripeaks?daily")
        page, deal = (
            table.page,
            load_pool("tripeaks").find(daily_number("tripeaks", date(2026, 3, 10))),
        )
        page.clock.install()
        table.reload()
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.locator("#deal")).to_contain_text("daily")
        site.clock.advance(60)
        page.clock.fast_forward("01:00")
        table.follow(deal.line)
        expect(page.locator("#win-rank")).to_contain_text("Rank 1 of 1")
        table.press("share-daily", "#win-dialog")
        expect(page.locator("#share-text")).to_have_value(
            re.compile(
                r"^Upcard daily · TriPeaks · 2026-03-10\n"
                rf"{deal.par} moves · par {deal.par} · \d:\d\d\n"
                r"Rank 1 of 1 · first try\nhttp://[\d.:]+/tripeaks\?daily=2026-03-10$"
            )
        )
        table.press("close", "#share-dialog")
        assert table.open("/tripeaks").piles() == seen_piles(upcard.replay("tripeaks", 5, "s"))


GARBAGE = ["{", "null", '{"version":1}', '{"version":1,"numbers":7,"step":{},"kind":[],"speed":9}']
FAULTS = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('Quota exceeded') }",
    "blocked": """for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })
    }""",
    **{
        f"holds {garbage}": f"""for (const key of ["settings", "game:tripeaks", "seen:tripeaks",
            "choice:tripeaks", "lessons:tripeaks", "result:x", "outbox:x", "save:x", "attempt:x",
            "saved:x", "played:x:1", "layout",
            "current:tripeaks"]) {{
          localStorage["upcard:" + key] = {json.dumps(garbage)};
        }}"""
        for garbage in GARBAGE
    },
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_game_plays_whatever_is_wrong_with_storage(sit, fault):
    table = sit()
    table.page.add_init_script(FAULTS[fault])
    table.open("/tripeaks").follow("s s")
    table.press("undo")
    assert table.count() == 1
    expect(table.page.locator("#unsaved")).to_be_visible(visible=fault in ("full", "blocked"))


def test_a_save_with_an_illegal_move_gives_way_to_a_fresh_deal(sit):
    table = sit()
    fill(table.page, save("bad", moves="s 1-w", start={"number": 5}))
    table.open("/tripeaks/5")
    assert table.piles() == seen_piles(upcard.deal("tripeaks", 5))


def test_a_casual_clock_stops_while_paused_or_hidden_and_no_move_can_be_made(sit):
    table = sit()
    page = table.page
    page.clock.install()
    table.open("/tripeaks/5").draw()
    stock = table.point("s", 0)
    page.keyboard.press("p")
    page.clock.fast_forward("10:00")
    page.keyboard.press("d")
    expect(table.dialog("pause")).to_be_visible()
    page.mouse.click(*stock)  # closes the dialog, and goes no further
    expect(table.dialog("pause")).to_be_hidden()
    assert table.count() == 1
    set_hidden(page, True)
    page.clock.fast_forward("10:00")
    set_hidden(page, False)
    page.clock.fast_forward("05:00")
    expect(table.figure("time")).to_have_text(re.compile(r"^[56]:\d\d"))


def test_a_ranked_clock_never_pauses(sit):
    table = sit()
    page = table.page
    page.clock.install()
    table.open("/tripeaks?daily")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#deal")).to_contain_text("daily")
    page.keyboard.press("p")
    expect(table.dialog("pause")).to_be_hidden()
    set_hidden(page, True)
    page.clock.fast_forward("10:00")
    table.draw()
    table.press("restart")
    expect(table.figure("time")).to_have_text(re.compile(r"^1[01]:\d\d"))


def test_pool_deals_do_not_repeat_until_used_up_and_skip_the_daily(sit, server):
    page = sit("/pyramid/1").page
    hard = {deal.number for deal in load_pool("pyramid").deals if deal.grade == "hard"}
    hard.discard(daily_number("pyramid", server.app.state.site.today()))
    dealt = page.evaluate(
        f"""async (count) => {{
          const {{ Pool }} = await {MODULE}("session/pool.js");
          const pool = new Pool({{ name: "pyramid", options: {{}} }}, true);
          await pool.load();
          return Array.from({{ length: count }}, () => pool.next("hard"));
        }}""",
        len(hard) + 1,
    )
    assert sorted(dealt[:-1]) == sorted(hard)
    assert dealt[-1] in hard


def test_fair_deals_are_dealt_until_the_player_asks_for_any_winnable_one(sit):
    table, deals = sit(), load_pool("tripeaks").deals
    fair = [deal.number for deal in deals[:3]]

    def with_three_fair_deals(route):
        route.fulfill(json=route.fetch().json() | {"fair": [1] * 3 + [0] * (len(deals) - 3)})

    table.page.route("**/api/pools/*", with_three_fair_deals)
    for _ in range(2):
        assert number_on(table.open("/tripeaks?new")) in fair
        table.page.goto("/healthz")
    table.open("/tripeaks").page.locator("#deal").click()
    table.page.get_by_label("no lucky guess").uncheck()
    table.page.get_by_role("button", name="Deal", exact=True).click()
    wait_until(lambda: number_on(table) not in fair, "another deal")


def test_spider_starts_on_a_shuffle_and_remembers_the_choice(sit):
    table = sit("/spider")
    page = table.page
    expect(page.locator("#deal")).to_have_text("Not checked")
    page.locator("#deal").click()
    page.get_by_role("radio", name="Winnable").check()
    page.get_by_role("radio", name="Easy").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("#deal")).to_contain_text("Winnable")
    first = number_on(table)
    table.reload().press("new")
    wait_until(lambda: number_on(table) != first, "another deal")
    second = number_on(table)
    assert load_pool("spider-2").find(second).grade == "easy"


def test_new_game_pressed_twice_while_the_pool_is_slow_deals_once(sit):
    table, held = sit("/tripeaks/5"), []
    table.page.route("**/api/pools/*", lambda route: held.append(route))
    table.page.goto("/tripeaks/5")
    expect(table.figure("moves")).to_have_text("0")
    for _ in range(2):
        table.press("new")
    table.page.unroute("**/api/pools/*")
    wait_until(lambda: number_on(table) != 5, "a new deal")
    table.ready().page.wait_for_load_state("networkidle")
    assert len(saves(table.page)) == 2


def test_a_freecell_deal_is_picked_by_number_and_linked(sit):
    table = sit("/freecell")
    page = table.page
    page.locator("#deal").click()
    page.get_by_role("radio", name="By number").check()
    field = page.get_by_label("Deal number")
    field.fill("8589934592")
    field.press("Enter")
    assert "from 1 to 8,589,934,591" in field.evaluate("(field) => field.validationMessage")
    field.fill("11,982")
    field.press("Enter")
    assert table.piles() == seen_piles(upcard.deal("freecell", 11982))
    table.press("menu")
    table.press("link", "#menu-dialog")
    expect(page.locator("#share-text")).to_have_value(re.compile(r"/freecell/11982$"))
    expect(page.locator("#share-note")).to_have_text("Copied.")
