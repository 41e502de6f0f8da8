"""The viewer: reviews, the solver's wins and leaderboard replays."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import daily
from support.coach_table import (
    casual_deal,
    compile_solvers,
    covered,
    follow_hints,
    questions,
    start_daily,
    thrown_game,
)
from support.coaching import review
from support.server import serve
from support.table import DESKTOP, PHONE, PHONE_ON_SIDE, axe_findings, seen_piles

import upcard
from upcard.rules.notation import DRAW

NAME = "<b>Tom</b> &amp; Jo"
LONG_PAUSE_MS = 600_000


def setup_module():
    compile_solvers()


def shows(table, game, number, moves):
    return table.piles() == seen_piles(upcard.replay(game, number, " ".join(moves)))


def control(table, name):
    return table.page.locator("#viewer").get_by_role("button", name=name, exact=True)


def caption(table):
    return table.page.locator("#viewer-caption")


def await_findings(table):
    expect(table.page.locator(".chart polyline")).to_be_attached()


def lost_review(sit, device=DESKTOP, **options):
    number = casual_deal("tripeaks").number
    moves = thrown_game(number)
    table = sit("/tripeaks/1", device, **options).resume("tripeaks", number, moves)
    table.press("review", "#loss-dialog")
    await_findings(table)
    return table, number, moves


def test_a_review_after_a_rewind_still_shows_the_losing_move(sit):
    number = casual_deal("tripeaks").number
    table = sit().resume("tripeaks", number, thrown_game(number))
    table.press("rewind", "#loss-dialog")
    expect(table.page.locator('#menu-dialog [data-action="redo"]')).to_be_enabled()
    losing = table.count() + 1
    table.press("coach")
    table.press("review", "#coach-dialog")
    expect(caption(table)).to_contain_text(f"Move {losing} lost the game")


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


def test_a_review_shows_the_losing_move_and_tries_again_from_it(sit):
    table, number, moves = lost_review(sit)
    found = review(upcard.deal("tripeaks", number), moves)
    at = found.losing.at
    expect(caption(table)).to_contain_text(f"Move {at} lost the game. Draw. Better: ")
    assert shows(table, "tripeaks", number, moves[: at - 1])
    better = table.page.locator('[data-pile]:has([data-hint="source"])').get_attribute("data-pile")
    expect(table.page.locator(".marker.losing")).to_have_count(1)
    expect(table.page.locator(".marker.wasteful")).to_have_count(len(found.wasteful))

    control(table, "Try again from here").click()
    expect(table.page.locator("#viewer")).to_be_hidden()
    expect(table.page.locator('#menu-dialog [data-action="redo"]')).to_be_enabled()
    table.tap(better)
    expect(table.figure("moves")).to_have_text(str(at))
    assert set(follow_hints(table)) == {"Hint"}
    expect(table.dialog("win")).to_be_visible()


def test_a_double_tap_on_try_again_is_one_action(sit):
    table, _, _ = lost_review(sit, PHONE)
    moves, box = table.count(), control(table, "Try again from here").bounding_box()
    for _ in range(2):
        table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(table.page.locator("#viewer")).to_be_hidden()
    expect(table.page.locator("dialog[open]")).to_have_count(0)
    expect(table.page.locator('[data-hint="source"]').first).to_be_attached()
    assert table.count() == moves


def test_a_win_is_reviewed_with_its_wasted_moves_and_the_solvers_win(sit):
    deal = casual_deal("freecell")
    moves = daily.longer("freecell", deal.number)
    table = sit("/freecell/1").resume("freecell", deal.number, moves)
    table.press("review", "#win-dialog")
    await_findings(table)
    table.page.keyboard.press("End")
    expect(caption(table)).to_contain_text("Won!")
    expect(control(table, "Try again from here")).to_be_disabled()
    control(table, "Next mistake").click()
    expect(caption(table)).to_contain_text(re.compile(r"Move \d+ cost .* Better: "))
    expect(table.page.locator('[data-hint="target"]')).to_have_count(1)
    mistake = table.piles()

    control(table, "Solver\N{RIGHT SINGLE QUOTATION MARK}s win").click()
    assert shows(table, "freecell", deal.number, [])
    table.page.keyboard.press("End")
    expect(table.page.locator('[data-kind="home"] [data-card]')).to_have_count(52)
    assert table.count() <= deal.par
    control(table, "Close").click()
    assert table.piles() == mistake
    control(table, "Close").click()
    expect(table.dialog("win")).to_be_visible()
    assert shows(table, "freecell", deal.number, moves)


def test_a_review_shows_progress_survives_a_cut_and_can_be_asked_again(sit):
    table = sit(f"/tripeaks/{casual_deal('tripeaks').number}")
    table.follow([DRAW] * 2)
    held = []
    table.page.route("**/api/coach/review", lambda route: held.append(route), times=1)
    table.press("coach")
    table.press("review", "#coach-dialog")
    expect(table.page.get_by_role("progressbar")).to_be_visible()
    control(table, "Next").click()
    expect(table.figure("moves")).to_have_text("1")
    bar = table.page.get_by_role("progressbar").element_handle()
    held[0].fulfill(body=json.dumps({"progress": 0.4}) + '\n{"revi')
    expect(caption(table)).to_contain_text("The review was cut off.")
    assert bar.evaluate("(bar) => bar.value") == 0.4
    control(table, "Ask again").click()
    await_findings(table)


def test_a_review_of_the_daily_warns_first(sit):
    table = start_daily(sit("/tripeaks?daily"))
    table.draw()
    table.page.route("**/api/coach", lambda route: route.abort())
    table.press("coach")
    asked = questions(table)
    table.press("review", "#coach-dialog")
    table.page.get_by_role("button", name="Stay ranked").click()
    expect(caption(table)).to_contain_text("Not reviewed")
    assert all(question["keep_ranked"] for question in asked)
    control(table, "Ask again").click()
    table.page.get_by_role("button", name="Use the coach").click()
    await_findings(table)


def test_the_win_from_here_is_watched_and_leaves_the_game_alone(sit):
    deal = casual_deal("pyramid")
    table = sit("/pyramid/1").resume("pyramid", deal.number, deal.line[:3])
    table.press("coach")
    table.press("watch", "#coach-dialog")
    expect(table.page.locator(".tools")).to_be_hidden()
    control(table, "Next").click()
    expect(caption(table)).to_contain_text("This move")
    for key in "dhu":
        table.page.keyboard.press(key)
    table.draw()
    assert shows(table, "pyramid", deal.number, deal.line[:4])
    table.page.keyboard.press("Escape")
    expect(table.page.locator('.tools [data-action="coach"]')).to_be_focused()
    assert shows(table, "pyramid", deal.number, deal.line[:3])


def test_trying_again_from_the_statistics_is_the_same_game(sit):
    deal = casual_deal("tripeaks")
    table = sit("/tripeaks/1").resume("tripeaks", deal.number, deal.line[:-1])
    table.follow(deal.line[-1:])
    table.press("deal-now", "#win-dialog")
    expect(table.figure("moves")).to_have_text("0")
    [result] = table.results()

    table.open(f"/tripeaks/{deal.number}?review={result['id']}")
    await_findings(table)
    table.page.get_by_role("slider").fill("5")
    control(table, "Try again from here").click()
    assert shows(table.reload(), "tripeaks", deal.number, deal.line[:5])
    follow_hints(table)
    expect(table.dialog("win")).to_be_visible()
    assert table.results() == [result]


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
    assert table.results() == []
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
    control(table, "Play").click()
    for ms, step in [(1400, 0), (200, 1), (600, 4)]:
        clock.run_for(ms)
        expect(slider).to_have_value(str(step))
    control(table, "Pause").click()
    clock.run_for(1000)
    expect(slider).to_have_value("4")
    control(table, "1\N{MULTIPLICATION SIGN} Speed").click()
    control(table, "Play").click()
    clock.run_for(100 * len(line) + 50)
    expect(caption(table)).to_contain_text("Won!")
    expect(control(table, "Play")).to_be_visible()
    assert shows(table, "tripeaks", number, line)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("replay=999999", "No leaderboard has a game 999999"),
        ("replay=../me", "No replay has that address"),
        ("review=gone", "no record of that game"),
    ],
)
def test_what_cannot_be_opened_says_why(sit, query, words):
    table = sit(f"/tripeaks?{query}")
    expect(table.page.locator("#unopened-reason")).to_contain_text(words)
    table.page.get_by_role("link", name="Play TriPeaks").click()
    expect(table.figure("moves")).to_have_text("0")


def test_the_viewer_is_not_part_of_the_first_load(visit):
    page, fetched = visit(), []
    page.on("request", lambda sent: fetched.append(sent.url.rpartition("/")[2]))
    page.goto("/tripeaks")
    page.wait_for_selector("#table[data-ready]")
    assert "hints.js" in fetched
    assert not {"viewer.js", "review.js", "replay.js", "chart.js"} & set(fetched)


@pytest.mark.parametrize(
    ("device", "theme"),
    [(PHONE, "light"), (PHONE_ON_SIDE, "dark"), (DESKTOP, "dark")],
    ids=["phone", "phone on its side", "desktop"],
)
def test_the_viewer_fits_covers_no_card_and_passes_axe(sit, device, theme):
    table, _, _ = lost_review(sit, device, settings={"theme": theme})
    for button in table.page.locator("#viewer :is(.tool, .viewer-extras > button)").all():
        expect(button).to_be_in_viewport(ratio=1)
    longest = (
        "No win was found after move 104: queen of diamonds and 10 more to column 10. Better: "
        "queen of diamonds and 10 more to column 4, which makes way for the queen of diamonds."
    )
    caption(table).evaluate("(text, words) => { text.textContent = words; }", longest)
    assert caption(table).evaluate("(text) => text.scrollHeight <= text.clientHeight + 1")
    assert covered(table, "#viewer", "[data-card]") == []
    assert axe_findings(table.page) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_passes_a_replay_and_its_refusal(sit, replay, theme):
    site, path, _, _ = replay
    table = sit(path, site=site, settings={"theme": theme})
    assert covered(table, "#viewer", "[data-card]") == []
    assert axe_findings(table.page) == []
    table.open("/tripeaks?replay=0")
    expect(table.dialog("unopened")).to_be_visible()
    assert axe_findings(table.page) == []
