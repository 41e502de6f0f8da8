"""The statistics page: what counts as a game, what it adds up to, and the ways back into one."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from support.coach_table import thrown_game
from support.server import wait_until
from support.stats import (
    DAY_MS,
    LONG_AGO,
    export,
    figures,
    open_devices,
    open_stats,
    played,
    save,
    tally,
)
from support.table import DESKTOP, PHONE, Table, axe_findings

import upcard
from upcard.pools import load_pool


def in_order(*games):
    """Results that began a minute apart."""
    records = [item for game in games for item in game.items()]
    return {key: r | {"started": LONG_AGO + 60_000 * n} for n, (key, r) in enumerate(records)}


def about_to_win(sit):
    """A TriPeaks table, with the one move that it lacks."""
    deal = load_pool("tripeaks").deals[0]
    *moves, last = deal.line
    return sit().resume("tripeaks", deal.number, moves), last


def win_and_look(table, last):
    table.drag(last)
    expect(table.dialog("win")).to_be_visible()
    table.page.keyboard.press("Escape")


def test_each_game_has_its_figures(visit):
    records = in_order(
        played("a", ms=200_000, count=44, bestStreak=5, help=[], points=900),
        played("b", ms=65_000, count=48, bestStreak=6),
        played("c", "spider-1", ending="given_up", count=1, ms=5, score=499),
        played("d", count=60, bestStreak=4),
        played("e", ending="given_up", count=12, ms=9000, bestStreak=11),
        played("f", bestStreak=3),
        played("open", ending=None, count=1, bestStreak=0),
        played("g", "klondike-3", ms=3_723_000, score=1205),
        played("h", bestStreak=3),
        played("unknown", "chess"),
        played("damaged", count="many"),
    )
    page = open_stats(visit(), records | save("open"))
    assert figures(page, "tripeaks") == {
        "Played": "7",
        "Won": "5",
        "Win rate": "71%",
        "Won unaided": "1",
        "Win streak": "1",
        "Best win streak": "3",
        "Most points": "900",
        "Best time": "1:05",
        "Fewest moves": "44",
        "Best card streak": "11",
    }
    assert [figures(page, game)["Best score"] for game in ("klondike-3", "spider-1")] == [
        "1,205",
        "\N{EN DASH}",
    ]
    assert figures(page, "klondike-3")["Best time"] == "1:02:03"
    assert list(figures(page).values()) == ["9", "6", "67%", "1", "2", "2"]
    expect(page.locator(".scorecards > :visible")).to_have_count(3)


def test_the_chart_follows_the_players_own_calendar(visit):
    page = visit(timezone_id="America/New_York")
    page.clock.set_fixed_time(datetime(2026, 3, 10, 16, tzinfo=UTC))

    def at(*moment):
        return int(datetime(2026, *moment, tzinfo=UTC).timestamp() * 1000)

    # The clocks went forward on Sunday 8 March, so that day ended at 04:00 UTC.
    records = played("a", started=at(3, 9, 3, 59), help=None) | played(
        "b", started=at(3, 9, 4, 0), help=[]
    )
    records |= played("c", "pyramid", ending="given_up", started=at(3, 9, 20, 0))
    open_stats(page, records)
    page.get_by_text("The chart as a table").click()
    rows = page.locator("#chart-rows tr")
    assert rows.all_inner_texts() == [
        "March 9, 2026\t2\t1\t50%\t50%\t\N{EN DASH}",
        "March 8, 2026\t1\t1\t100%\t\N{EN DASH}\t\N{EN DASH}",
    ]
    expect(page.locator("#rate-chart circle")).to_have_attribute("cy", "50.00%")
    chart = page.get_by_role("img", name="2 of 3 games won (67%)")
    heights = (
        chart.locator("g")
        .nth(28)
        .locator("rect")
        .evaluate_all("(bars) => bars.map((bar) => bar.height.baseVal.valueInSpecifiedUnits)")
    )
    assert heights == [100, 50]

    page.get_by_label("Time in the chart").select_option("Last 26 weeks")
    expect(rows.locator("th")).to_have_text(["Week of March 9, 2026", "Week of March 2, 2026"])
    page.get_by_label("Time in the chart").select_option("Last 24 months")
    page.get_by_label("Game in the chart").select_option("pyramid")
    assert rows.all_inner_texts() == ["March 2026\t1\t0\t0%\t0%\t\N{EN DASH}"]
    expect(page.locator("#recent li")).to_have_count(1)


def test_a_thousand_games_are_all_counted_and_few_listed(visit):
    records = played("lost", ending="given_up", started=LONG_AGO - DAY_MS)
    for number in range(1, 1000):
        records |= played(
            f"game-{number}", start={"number": number}, started=LONG_AGO + number * 10**6
        )
    page = open_stats(visit(), records)
    assert list(figures(page).values()) == ["1,000", "999", "99%", "0", "999", "999"]
    expect(page.locator("#recent li")).to_have_count(10)
    page.locator("#more").click()
    expect(page.locator("#recent li")).to_have_count(20)
    expect(page.locator(":focus")).to_have_accessible_name("Retry · TriPeaks · Deal 989")


def test_a_deal_that_is_restarted_and_won_is_one_game(sit):
    deal = load_pool("tripeaks").deals[0]
    table = sit(f"/tripeaks/{deal.number}")
    table.draw()
    table.press("restart")
    expect(table.figure("moves")).to_have_text("0")
    table.follow(deal.line)
    expect(table.dialog("win")).to_be_visible()
    assert tally(open_stats(table.page), "tripeaks") == ("1", "1", "100%")
    assert figures(table.page)["Won unaided"] == "0"


def test_a_win_with_no_help_is_unaided_and_shows_its_points(sit):
    deal = load_pool("tripeaks").deals[0]
    table = sit(f"/tripeaks/{deal.number}")
    table.follow(deal.line)
    points = table.figure("points").inner_text()
    expect(table.page.locator('[data-total="points"] dd')).to_have_text(points)
    shown = figures(open_stats(table.page), "tripeaks")
    assert (shown["Won unaided"], shown["Most points"]) == ("1", points)


def test_a_phone_shows_the_best_streak_in_play_and_on_one_line_after_the_win(sit):
    deal = load_pool("tripeaks").deals[0]
    table = sit(device=PHONE).resume("tripeaks", deal.number, deal.line)
    expect(table.figure("best-streak")).to_be_visible()
    expect(table.dialog("win")).to_be_visible()
    labels = table.page.locator("#win-figures dt")
    assert len({label.bounding_box()["height"] for label in labels.all()}) == 1


def test_a_lost_game_has_one_account_and_ends_the_streak_whatever_follows(sit):
    moves = thrown_game(5)
    table = sit().resume("tripeaks", 5, moves[:-1])
    table.follow(moves[-1:])
    table.press("close", "#loss-dialog")
    table.press("restart")
    page = open_stats(table.page, played("before", started=LONG_AGO - DAY_MS))
    latest = page.locator("#recent li").first
    expect(latest).to_contain_text(f"Lost · {len(moves)} moves")
    expect(latest.locator('[href*="review"]')).to_be_visible()
    expect(page.locator("#continue")).to_be_hidden()
    assert figures(page)["Win streak"] == "0"

    table.open("/tripeaks").follow("s s s")
    table.press("undo")
    open_stats(page)
    for account in (latest, page.locator("#continue li")):
        expect(account).to_contain_text("2 moves · 0:0")
    assert (figures(page)["Played"], figures(page)["Win streak"]) == ("2", "0")


def test_a_game_from_a_position_is_never_unaided_and_sets_no_record(sit):
    table = sit("/freecell?piles=1:QH+KH,2:KS+QS,a:KC")
    table.drag("1-3")
    expect(table.dialog("win")).to_be_visible()
    expect(table.page.locator("#win-unaided")).to_be_hidden()
    page = open_stats(table.page, played("whole", "freecell"))
    shown = figures(page, "freecell")
    assert (shown["Won"], shown["Best time"], shown["Fewest moves"]) == ("1", "1:30", "50")
    page.locator('#recent [href*="retry"]').first.click()
    assert table.ready().piles()["1"] == ["QH", "KH"]


def test_the_stake_of_a_deal_that_is_left_untouched_stays_paid(sit):
    table = sit("/klondike-3?scoring=vegas")
    expect(table.figure("balance")).to_have_text("-52")
    table.press("new")
    expect(table.figure("balance")).to_have_text("-104")
    expect(table.reload().figure("balance")).to_have_text("-104")
    assert figures(open_stats(table.page), "klondike-3?scoring=vegas")["Balance"] == "-104"


def test_a_game_records_its_help_its_look_ahead_and_that_it_was_given_up(sit):
    table = sit("/tripeaks/5")
    table.follow("s s s")
    table.press("undo")
    table.press("new")
    table.page.keyboard.press("Enter")
    expect(table.figure("moves")).to_have_text("0")
    [game] = table.played()
    assert (game["moves"], game["ending"]) == ("s s", "given_up")
    assert game["help"] == [{"kind": "undo", "at": 2}]
    assert game["undos"] == [{"at": 2, "moves": "s"}]


def test_games_are_counted_where_the_database_is_blocked(sit):
    table = sit()
    table.page.add_init_script(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }"
    )
    table.open("/tripeaks/5").draw()
    page = open_stats(table.page, played("a"))
    assert tally(page) == ("2", "1", "50%")
    expect(page.locator("#recent li")).to_contain_text(["Unfinished", "Won"])


@pytest.mark.parametrize("granted", [False, True])
def test_the_browser_is_asked_to_keep_storage_and_a_refusal_is_told(visit, granted):
    page = visit()
    page.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true) && {int(granted)}"
    )
    open_stats(page, played("a"))
    wait_until(lambda: page.evaluate("window.asked"), "the request")
    expect(page.locator("#storage-erasable")).to_be_visible(visible=not granted)
    expect(page.locator("#storage-erasable")).to_contain_text("Let this site keep a copy")


def test_a_win_that_is_undone_and_redone_is_one_win(sit):
    table, last = about_to_win(sit)
    win_and_look(table, last)
    moves = table.count()
    table.press("undo")
    expect(table.figure("moves")).to_have_text(str(moves - 1))
    other_tab = open_stats(table.page.context.new_page())
    assert tally(other_tab) == ("1", "1", "100%")
    table.press("redo")
    expect(table.dialog("win")).to_be_visible()
    assert tally(open_stats(other_tab)) == ("1", "1", "100%")


def test_leaving_while_the_game_finishes_itself_is_a_win(sit):
    deal = load_pool("klondike-1").deals[0]
    moves = deal.line

    def hides_cards(count):
        piles = upcard.replay("klondike-1", deal.number, moves[:count]).piles()
        return any(face_down for name, (_, face_down) in piles.items() if name != "s")

    # From the move that turns up the last hidden card, the game may finish itself.
    start = max(filter(hides_cards, range(len(moves))))
    table = sit(settings={"autoHome": False}, reduced_motion="no-preference")
    table.page.clock.install(time=0)
    table.resume("klondike-1", deal.number, moves[:start])
    # With its timers stopped, the table stays on the first step of the finish.
    table.page.clock.pause_at(DAY_MS)
    for move in moves[start:]:
        table.drag(move)
        # A move is stored after its first frame.
        table.page.clock.run_for(30)
        if table.played()[0]["ending"]:
            break
    assert sum(len(cards) for name, cards in table.piles().items() if name[0] == "h") < 52
    expect(table.dialog("win")).to_be_hidden()
    assert tally(open_stats(table.page), "klondike-1") == ("1", "1", "100%")


def test_two_tabs_keep_their_own_results_and_a_third_shows_them_at_once(sit):
    first, last = about_to_win(sit)
    second = Table(first.page.context.new_page()).open("/tripeaks/777")
    page = open_stats(first.page.context.new_page())
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    second.draw()
    expect(page.locator("#recent li")).to_contain_text(["Unfinished · 1 move"])
    first.drag(last)
    second.draw()
    expect(page.locator("#recent li")).to_contain_text(["Unfinished · 2 moves", "Won"])
    expect(page.locator("#empty")).to_be_hidden()
    assert tally(page) == ("2", "1", "50%")


def test_a_finished_game_is_reviewed_retried_afresh_and_continued(sit):
    table, last = about_to_win(sit)
    page = table.page
    win_and_look(table, last)
    number = table.played()[0]["start"]["number"]
    open_stats(page).get_by_role("link", name="Review · TriPeaks").click()
    expect(page.locator("#viewer")).to_be_visible()

    open_stats(page).get_by_role("link", name="Retry · TriPeaks").click()
    assert table.ready().count() == 0
    assert page.url.endswith(f"/tripeaks/{number}")
    table.draw()
    assert table.reload().count() == 1

    assert tally(open_stats(page)) == ("2", "1", "50%")
    page.get_by_role("link", name="Continue · TriPeaks").click()
    assert table.ready().count() == 1


def test_clearing_asks_first_and_takes_only_the_results(visit):
    page = open_stats(
        visit(), played("a") | played("b") | save("c") | {"settings": {"sound": True}}
    )
    open_devices(page).get_by_role("button", name="Clear my statistics").click()
    expect(page.get_by_role("dialog")).to_contain_text("forgets 2 games")
    page.keyboard.press("Enter")
    assert tally(open_stats(page))[0] == "2"
    open_devices(other := page.context.new_page())
    other.get_by_role("button", name="Clear my statistics").click()
    other.get_by_role("button", name="Clear them").click()
    page.bring_to_front()
    expect(page.locator("#empty")).to_be_visible()
    assert set(export(page)["records"]) == {"saved:c", "settings"}


def test_it_says_when_storage_is_blocked(visit):
    page = visit()
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
          window, name, { get() { throw new DOMException("Denied", "SecurityError"); } })"""
    )
    expect(open_stats(page).get_by_text("This browser blocks storage")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_it_works_offline(visit):
    page = open_stats(visit(service_workers="allow"), played("a"))
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.context.set_offline(True)
    assert tally(open_stats(page)) == ("1", "1", "100%")


@pytest.mark.parametrize(
    ("theme", "device"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark on a phone"]
)
def test_axe_finds_nothing(visit, theme, device):
    page = open_stats(visit(device, color_scheme=theme))
    assert axe_findings(page) == []
    page.clock.set_fixed_time(LONG_AGO / 1000)
    records = played("a", "klondike-3", start={"number": 2**53 - 1}, moves="s", score=700)
    records |= (
        played("b", ending="given_up", mode="daily", ref="2026-02-25")
        | played("c", ending="given_up")
        | save("c")
    )
    open_stats(page, records).get_by_text("The chart as a table").click()
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
