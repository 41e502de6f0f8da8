"""Help that is had away from the game's own table still counts as help."""

import pytest
from playwright.sync_api import expect
from support import daily
from support.coach_table import caption, casual_deal, more
from support.server import serve
from support.stats import open_stats
from support.table import PHONE


@pytest.mark.parametrize("way_on", ["Play from here", "Continue"])
def test_a_given_up_game_is_reviewed_and_is_then_no_unaided_win(sit, way_on):
    deal = casual_deal("tripeaks")
    table = sit(device=PHONE).resume("tripeaks", deal.number, deal.line[:-1])
    page = table.page
    table.press("new")
    page.get_by_role("button", name="Deal", exact=True).tap()
    expect(table.figure("moves")).to_have_text("0")
    expect(open_stats(page).locator("#recent li")).to_contain_text("Given up")
    page.get_by_role("link", name="Review · TriPeaks").tap()
    expect(caption(table)).to_contain_text("You stopped with a good chance")
    if way_on == "Continue":
        expect(open_stats(page).locator("#recent li")).to_contain_text("Given up")
        page.get_by_role("link", name="Continue · TriPeaks").tap()
    else:
        more(table, way_on)
    expect(page.locator(".tools")).to_be_visible()
    table.ready().follow(deal.line[-1:])
    expect(table.dialog("win")).to_be_visible()
    [game] = table.played()
    assert game["help"][0] == {"kind": "review", "at": deal.par - 1}


@pytest.mark.parametrize(("answer", "ranked"), [("Stay ranked", True), ("Watch", False)])
def test_a_replay_warns_before_it_unranks_an_open_daily(sit, tmp_path, answer, ranked):
    with serve(tmp_path) as site:
        rival = site.client()
        daily.win(site, rival, "tripeaks")
        page = sit(site=site).page
        attempt = page.request.post("/api/attempts", data={"game": "tripeaks"}).json()
        site.clock.advance(2 * 86_400)
        board = rival.get("/api/leaderboard/tripeaks", params={"date": attempt["date"]}).json()

        page.goto(f"/tripeaks?replay={board['entries'][0]['replay']}")
        warning = page.get_by_role("dialog")
        expect(warning).to_contain_text("Once you watch a replay")
        warning.get_by_role("button", name=answer).click()
        if ranked:
            page.wait_for_url("**/daily")
        else:
            expect(page.locator("#viewer")).to_be_visible()

        events = daily.timeline(daily.winning_line("tripeaks", attempt["number"]), 60_000)
        result = page.request.post(f"/api/attempts/{attempt['id']}/result", data={"events": events})
        assert result.json()["ranked"] is ranked
