"""The viewer: the solver's wins and leaderboard replays."""

import re

import pytest
from playwright.sync_api import expect
from support import daily
from support.coach_table import (
    caption,
    casual_deal,
    coach,
    compile_solvers,
    control,
    covered,
    shows,
)
from support.server import serve
from support.table import axe_findings

NAME = "<b>Tom</b> &amp; Jo"
LONG_PAUSE_MS = 600_000


def setup_module():
    compile_solvers()


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """A day that is over, with one win that has an undo, a redo and a long pause."""
    with serve(tmp_path_factory.mktemp("replays"), rate_limit=False) as site:
        player = site.client()
        assert player.put("/api/me", json={"name": NAME}).status_code == 200
        attempt = daily.start(player, "tripeaks")
        line = daily.winning_line("tripeaks", attempt["number"])
        actions = [*line[:2], "undo", "undo", "redo", *line[1:]]
        events = [[at * 200 + LONG_PAUSE_MS, action] for at, action in enumerate(actions)]
        site.clock.advance(3600)
        assert daily.send(player, attempt, events).json()["ranked"]
        site.clock.advance(86_400)
        board = player.get("/api/leaderboard/tripeaks", params={"date": attempt["date"]}).json()
        yield site, f"/tripeaks?replay={board['entries'][0]['replay']}", attempt["number"], line


def test_the_win_from_here_is_watched_and_leaves_the_game_alone(sit):
    deal = casual_deal("pyramid")
    table = sit("/pyramid/1").resume("pyramid", deal.number, deal.line[:3])
    coach(table, "watch")
    expect(table.page.locator(".tools")).to_be_hidden()
    control(table, "Next").click()
    expect(table.page.get_by_role("slider")).to_have_value("1")
    for key in "dhu":
        table.page.keyboard.press(key)
    table.draw()
    assert shows(table, "pyramid", deal.number, deal.line[:4])
    table.page.keyboard.press("Escape")
    expect(table.page.locator('.tools [data-action="coach"]')).to_be_focused()
    assert shows(table, "pyramid", deal.number, deal.line[:3])


def test_a_replay_is_stepped_by_keys_with_its_undos_and_its_name_as_text(sit, replay):
    site, path, number, line = replay
    table = sit(path, site=site)
    expect(table.page.locator("#viewer-title")).to_have_text(f"Replay: {NAME}")
    for kept, words in [
        (1, ""),
        (2, ""),
        (1, "Undone: "),
        (0, "Undone: "),
        (1, "Redone: "),
        (2, ""),
    ]:
        table.page.keyboard.press("ArrowRight")
        assert shows(table, "tripeaks", number, line[:kept])
        assert caption(table).inner_text().startswith(words)
    table.page.keyboard.press("ArrowLeft")
    expect(table.page.locator("#announcements p").last).to_contain_text("Redone: ")
    counter = f"Step 5 of {len(line) + 4} · 10:00"
    expect(table.page.get_by_role("slider")).to_have_attribute("aria-valuetext", counter)
    assert table.played() == []
    control(table, "Close").click()
    expect(table.page).to_have_url(re.compile(r"/daily/tripeaks\?date="))


def test_a_replay_keeps_its_timing_with_long_pauses_shortened(sit, replay):
    site, path, number, line = replay
    table = sit(path.replace("tripeaks", "pyramid"), site=site)
    expect(table.page.locator("#viewer-title")).to_contain_text("Replay")
    expect(table.page).to_have_url(re.compile("/tripeaks"))
    clock, slider = table.page.clock, table.page.get_by_role("slider")
    clock.install(time=0)
    clock.pause_at(3600)
    control(table, "Watch").click()
    for ms, step in [(1400, 0), (200, 1), (600, 4)]:
        clock.run_for(ms)
        expect(slider).to_have_value(str(step))
    control(table, "Pause").click()
    clock.run_for(1000)
    expect(slider).to_have_value("4")
    control(table, "1\N{MULTIPLICATION SIGN} Speed").click()
    control(table, "Watch").click()
    clock.run_for(100 * len(line) + 50)
    expect(caption(table)).to_contain_text("Won!")
    expect(control(table, "Watch")).to_be_visible()
    assert shows(table, "tripeaks", number, line)


def test_what_cannot_be_opened_says_why(sit):
    table = sit()
    for query, words in [
        ("replay=999999", "No replay has that address"),
        ("replay=../me", "No replay has that address"),
        ("daily&wrap=false", "no options"),
        ("daily=2026-02-30", "is not a date"),
        ("review=gone", "no record of that game"),
    ]:
        table.open(f"/tripeaks?{query}")
        expect(table.page.locator("#unopened-reason")).to_contain_text(words)
    table.page.get_by_role("link", name="Play TriPeaks").click()
    expect(table.figure("moves")).to_have_text("0")


def test_a_missing_replay_gives_its_cause_in_the_players_language(sit):
    reasons = [
        sit(f"/tripeaks?replay={name}", locale="ar").page.inner_text("#unopened-reason")
        for name in ("999", "nonsense")
    ]
    assert reasons[0] == reasons[1]


def test_the_coach_loads_at_the_first_move_and_the_viewer_on_use(sit):
    table, fetched = sit(), set()
    table.page.on("request", lambda sent: fetched.add(sent.url.rpartition("/")[2]))
    table.open("/tripeaks")
    assert not {"hints.js", "spotlight.js"} & fetched
    with table.page.expect_request("**/hints.js"):
        table.draw()
    assert not {"panel.js", "board.js", "table-viewer.css", "replay.js", "chart.js"} & fetched


def test_axe_passes_a_replay_and_its_refusal(sit, replay):
    site, path, _, _ = replay
    table = sit(path, site=site)
    assert covered(table, "#viewer", "[data-card]") == []
    assert axe_findings(table.page) == []
    table.open("/tripeaks?replay=0")
    expect(table.dialog("unopened")).to_be_visible()
    assert axe_findings(table.page) == []
