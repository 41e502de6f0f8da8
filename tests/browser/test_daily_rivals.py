"""From the daily page, through a real game at the table, to the leaderboard."""

import pytest
from playwright.sync_api import expect
from support.daily import winning_line
from support.server import Clock, serve
from support.table import DESKTOP, PHONE

from upcard.pools import daily_number


@pytest.fixture
def site(tmp_path):
    with serve(tmp_path, clock=Clock("2026-03-10T22:00:00")) as server:
        yield server


def play_until_the_last_move(table, site, name, minutes, address=""):
    page = table.page
    page.clock.install()
    page.goto(f"{address}/daily")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#name-note")).to_have_text("Saved.")
    page.get_by_role("link", name="Play TriPeaks").click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(table.ready().figure("moves")).to_have_text("0")
    expect(table.dialog("daily")).to_be_hidden()
    *line, last = winning_line("tripeaks", daily_number("tripeaks", site.app.state.site.today()))
    table.follow(line)
    site.clock.advance(minutes * 60)
    page.clock.fast_forward(minutes * 60_000)
    return last


def standings(page):
    return page.locator("#standings tbody bdi")


def test_two_players_win_and_find_themselves_in_the_right_order(sit, site):
    # Through a proxy, the first reaches the site by a plain name, as on a home network.
    slow = sit(device=PHONE, site=site, proxy={"server": site.url})
    quick = sit(device=DESKTOP, site=site)
    for table, game, rank in (
        (slow, ("Slow", 40, "http://cards.test"), "Rank 1 of 1"),
        (quick, ("Quick", 5), "Rank 1 of 2"),
    ):
        table.drag(play_until_the_last_move(table, site, *game))
        expect(table.page.locator("#win-rank")).to_contain_text(rank)
    assert slow.page.evaluate("isSecureContext") is False
    for table, rank in ((slow, "2"), (quick, "1")):
        table.dialog("win").get_by_role("link", name="Leaderboard").click()
        expect(standings(table.page)).to_have_text(["Quick", "Slow"])
        expect(table.page.locator(".own .rank")).to_have_text(rank)


def test_a_win_after_midnight_with_the_network_down_counts_once_for_its_day(sit, site):
    table = sit(site=site)
    page = table.page
    last = play_until_the_last_move(table, site, "Owl", minutes=150)
    page.route("**/result", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        table.drag(last)
    expect(page.locator("#win-rank")).to_contain_text("saved here")
    page.goto("/about")

    page.unroute("**/result")
    page.goto("/daily/tripeaks?date=2026-03-10")
    expect(standings(page)).to_have_text(["Owl"])
    page.goto("/daily")
    expect(page.locator("time")).to_have_text("Wednesday, March 11, 2026")
    expect(page.locator("#run")).to_have_text("1 day")
    assert len(page.request.get("/api/me/export").json()["results"]) == 1
