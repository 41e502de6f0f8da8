"""Nothing that was played is lost: not to a link, a tab, a pause, a retry or Back."""

import random

from playwright.sync_api import expect
from support.server import wait_until
from support.stats import figures, open_stats, saves, set_hidden
from support.table import Table, seen_piles

import upcard
from upcard.pools import load_pool


def another_tab(table):
    return Table(table.page.context.new_page())


def on_table(table):
    return table.page.evaluate("history.state.save")


def save_of(table):
    name = on_table(table)
    return saves(table.page)[name]


def shows(table, game, number, moves):
    return table.piles() == seen_piles(upcard.replay(game, number, moves))


def choose_deal(table, number=None, **options):
    table.page.locator("#deal").click()
    if number:
        table.page.locator('[name="kind"][value="number"]').check()
        table.page.locator('[name="number"]').fill(number)
    for option, value in options.items():
        table.page.locator("#deal-options").evaluate("(details) => { details.open = true; }")
        table.page.locator(f'select[name="{option}"]').select_option(value)
    table.dialog("deal").locator(".primary").click()


class Walk:
    """Random steps in two tabs, beside a model of each game: (draws made, draws with redo)."""

    def __init__(self, first, seed):
        self.random = random.Random(seed)
        self.tabs = [first.open("/klondike-1"), another_tab(first).open("/klondike-1/5")]
        self.games = {}

    def step(self):
        table = self.random.choice(self.tabs)
        table.page.bring_to_front()
        if table.dialog("pause").is_visible():
            table.press("close", "#pause-dialog")
        self.check(table)
        moves = [self.draw] * 6 + [self.undo, self.undo, self.restart, self.pause]
        ways = [self.link, self.new, self.back, self.carry_on, Table.reload]
        self.random.choice(moves + ways)(table)
        self.check(table)

    def check(self, table):
        made, _ = self.games.get(on_table(table), (0, 0))
        expect(table.figure("moves")).to_have_text(str(made))
        played = {k: s["table"] for k, s in saves(table.page).items() if s["table"]["moves"]}
        assert {k: (s["cursor"], len(s["moves"].split())) for k, s in played.items()} == self.games

    def seek(self, table, place):
        if game := self.games.get(on_table(table)):
            self.games[on_table(table)] = (place(game[0]), game[1])

    def draw(self, table):
        made, _ = self.games.get(on_table(table), (0, 0))
        self.games[on_table(table)] = (made + 1, made + 1)
        table.page.keyboard.press("d")

    def undo(self, table):
        self.seek(table, lambda made: max(0, made - 1))
        table.page.keyboard.press("u")

    def restart(self, table):
        self.seek(table, lambda _: 0)
        table.page.locator('#menu-dialog [data-action="restart"]').dispatch_event("click")

    def pause(self, table):
        table.page.keyboard.press("p")

    def link(self, table):
        table.open("/klondike-1" + self.random.choice(["", "/5", "/6", "/5?retry", "?redeals=2"]))

    def new(self, table):
        before = on_table(table)
        table.page.keyboard.press("n")
        if table.dialog("deal").is_visible():
            table.page.keyboard.press("Enter")
        wait_until(lambda: on_table(table) != before, "a new game")

    def back(self, table):
        before = on_table(table)
        table.page.goto("/klondike-1/7")
        table.page.go_back()
        assert on_table(table.ready()) == before

    def carry_on(self, table):
        if self.games:
            wanted = list(self.games)[self.random.randrange(len(self.games))]
            table.page.goto("/")
            if len(self.games) > 3:
                table.page.locator("#continue button").click()
            table.page.locator(f'#continue [href$="{wanted}"]').click()
            assert on_table(table.ready()) == wanted


def test_a_random_walk_loses_nothing(sit):
    walk = Walk(sit(settings={"autoHome": False}), 2)
    for _ in range(45):
        walk.step()
    assert len(walk.games) > 2


def test_a_paused_tab_takes_up_what_another_has_played(sit):
    first = sit("/spider-2/1")
    first.draw()
    first.page.keyboard.press("p")
    second = another_tab(first).open("/spider-2/1")
    second.follow("s s s")
    second.press("undo")
    first.press("close", "#pause-dialog")
    expect(first.figure("moves")).to_have_text("3")
    first.press("redo")
    expect(second.figure("moves")).to_have_text("4")


def test_a_move_made_before_another_tabs_is_heard_of_makes_two_games(sit):
    first = sit()
    first.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    first.open("/tripeaks/5").draw()
    another_tab(first).open("/tripeaks/5").follow("s s s")
    wait_until(lambda: save_of(first)["table"]["cursor"] == 4, "the other tab's save")
    first.draw()
    assert sorted(save["table"]["cursor"] for save in saves(first.page).values()) == [2, 4]


def test_new_game_on_a_linked_deal_asks_and_offers_the_game_that_waits(sit):
    table = sit("/klondike-1/9", settings={"autoHome": False})
    table.follow("s s")
    table.open("/klondike-1/5").press("new")
    table.press("resume-waiting", "#deal-dialog")
    assert shows(table, "klondike-1", 9, "s s")


def test_a_retry_and_its_original_are_two_games(sit):
    table = sit("/klondike-1/9", settings={"autoHome": False})
    table.follow("s s s")
    first = on_table(table)
    open_stats(table.page).locator('#recent [href*="retry"]').click()
    table.ready().draw()
    open_stats(table.page).locator(f'#recent [href$="save={first}"]').click()
    assert table.ready().count() == 3


def test_a_games_plain_address_opens_the_deal_and_variant_last_chosen(sit):
    table = sit("/klondike-3", settings={"autoHome": False})
    table.draw()
    choose_deal(table, "617")
    table.follow("s s")
    table.page.goto("/about")
    table.page.locator(".site-games").get_by_role("link", name="Klondike").click()
    assert shows(table.ready(), "klondike-3", 617, "s s")


def test_the_clock_goes_on_from_another_tab_and_stands_after_a_pause_or_restart(sit):
    first = sit()
    clock = first.page.clock
    clock.install(time=0)
    first.open("/tripeaks/5")
    clock.pause_at(1000)
    first.draw()
    set_hidden(first.page, True)
    second = another_tab(first).open("/tripeaks/5")
    clock.run_for(8100)
    set_hidden(second.page, True)
    wait_until(lambda: save_of(first)["table"]["clock"]["ms"] >= 8000, "the other tab's clock")
    set_hidden(first.page, False)
    clock.run_for(1300)
    expect(first.figure("time")).to_have_text("0:09")

    first.page.keyboard.press("p")
    first.reload()
    clock.run_for(5000)
    expect(first.figure("time")).to_have_text("0:09")
    first.press("restart")
    first.page.keyboard.press("p")
    first.press("close", "#pause-dialog")
    clock.run_for(5000)
    expect(first.figure("time")).to_have_text("0:00")
    first.draw()
    clock.run_for(2300)
    expect(first.figure("time")).to_have_text("0:02")


def test_a_redo_in_a_second_window_never_turns_the_clock_back(sit):
    first = sit()
    clock = first.page.clock
    clock.install(time=0)
    first.open("/tripeaks/5")
    clock.pause_at(1000)
    first.follow("s s")
    first.press("undo")
    clock.run_for(20_100)
    another_tab(first).open("/tripeaks/5").page.keyboard.press("r")
    expect(first.figure("moves")).to_have_text("2")
    expect(first.figure("time")).to_have_text("0:20")


def test_after_a_linked_deal_is_won_new_game_and_its_link_each_deal_afresh(sit):
    deal = load_pool("tripeaks").deals[0]
    table = sit("/tripeaks/9")
    table.draw()
    table.open(f"/tripeaks/{deal.number}").follow(deal.line)
    table.press("deal-now", "#win-dialog")
    expect(table.figure("moves")).to_have_text("0")
    assert shows(table.open(f"/tripeaks/{deal.number}"), "tripeaks", deal.number, "")
    expect(table.dialog("win")).to_be_hidden()


def test_a_familys_tile_opens_the_variant_that_was_last_won(sit):
    deal = load_pool("spider-1").deals[0]
    table = sit().resume("spider-1", deal.number, deal.line)
    table.page.goto("/spider")
    expect(table.ready().page.locator("#table")).to_have_attribute("data-game", "spider-1")


def test_going_back_from_vegas_to_standard_deals_winnable_deals_again(sit):
    table = sit("/klondike-3/1")
    choose_deal(table, scoring="vegas")
    expect(table.figure("balance")).to_be_visible()
    choose_deal(table.ready(), scoring="standard")
    expect(table.page.locator("#deal-verdict")).to_have_text("Winnable")


def test_back_after_the_rules_and_a_new_game_shows_the_deal_in_the_address(sit):
    table = sit("/freecell/617?si=abc")
    before = on_table(table)
    table.press("menu")
    table.page.locator("#menu-dialog [href='#rules']").click()
    table.press("new")
    wait_until(lambda: on_table(table) != before, "a new game")
    with table.page.expect_event("load"):
        table.page.evaluate("history.back()")
    assert table.page.url.endswith("/freecell/617")
    assert shows(table.ready(), "freecell", 617, "")


def test_options_go_from_the_dialog_to_links_saves_a_balance_and_statistics(sit):
    table = sit("/klondike-3/1", settings={"autoHome": False})
    page = table.page
    table.draw()
    choose_deal(table, "1", redeals="2", scoring="vegas")
    page.wait_for_url("**/klondike-3/1?redeals=2&scoring=vegas")
    table.ready().follow("4-h")
    expect(table.figure("balance")).to_have_text("-47")
    expect(page.locator("#deal")).not_to_contain_text("par")
    choose_deal(table)
    expect(table.figure("balance")).to_have_text("-99")
    table.draw()
    expect(table.open("/klondike-3").figure("redeals")).to_have_text("2")

    open_stats(page)
    vegas = figures(page, "klondike-3?redeals=2&scoring=vegas")
    assert (vegas["Played"], vegas["Balance"]) == ("2", "-99")
    assert figures(page, "klondike-3")["Played"] == "1"
    assert "Balance" not in figures(page, "klondike-3")


def test_a_position_is_linked_and_saved(sit):
    link = "/freecell?piles=1:QH+KH,2:KS+QS,a:KC"
    table = sit(link, settings={"autoHome": False})
    table.follow("a-b")
    assert table.open(link).piles()["b"] == ["KC"]


def test_a_newcomers_first_pool_deal_is_easy_and_a_fraction_is_no_number(sit):
    table = sit()
    for game in ("tripeaks", "klondike-1", "klondike-3", "freecell", "pyramid"):
        save = save_of(table.open(f"/{game}"))["played"]
        assert load_pool(game).find(save["start"]["number"]).grade == "easy"
    choose_deal(table, "1.5")
    expect(table.page.locator('[name="number"]:invalid')).to_be_visible()
    assert on_table(table) == save["id"]
