"""Finished games are reviewed by themselves, and /stats leads with what they add up to."""

import json

import pytest
from playwright.sync_api import expect
from support import stats
from support.coach_table import casual_deal, thrown_game
from support.command import call
from support.server import serve, wait_until
from support.table import MODULE, PHONE, axe_findings

import upcard
from upcard.players.people import Persona
from upcard.pools import daily_number

REVIEWS = f"async () => (await (await {MODULE}('stats/history.js')).readHistory()).reviews"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("rating"), rate_limit=False, auto_review=True) as running:
        yield running


def game_of(number, name=None, **differences):
    start = upcard.deal("tripeaks", number)
    line = Persona("any move").play(start)
    own = {"start": {"number": number}, "moves": " ".join(line), "count": len(line), "help": []}
    own |= {
        "ending": "won" if start.replay(line).won else "lost",
        "started": stats.LONG_AGO + number,
    }
    return stats.played(name or str(number), **own | differences)


def test_the_rating_is_the_commands_and_leads_to_the_players_own_positions(visit, site, tmp_path):
    games = {key: game for number in range(1, 5) for key, game in game_of(number).items()}
    records = [each["start"] | {"moves": each["moves"]} for each in games.values()]
    (tmp_path / "games").write_text("\n".join(map(json.dumps, records)))
    [rated] = call("rate", "tripeaks", "--file", tmp_path / "games", "--json", "--jobs", 1).answers
    uncounted = game_of(5, help=[{"kind": "peek", "at": 0}], moves="s", ending="given_up")
    uncounted |= game_of(1, "again", started=stats.LONG_AGO + 9, moves="s", ending="given_up")
    uncounted |= game_of(6, moves="1-w 1-w")

    page = visit(PHONE, site=site)
    page.route("**/api/review", lambda route: route.abort(), times=1)
    stats.open_stats(page, games | uncounted)
    wait_until(lambda: sum("evidence" in each for each in page.evaluate(REVIEWS)) == 6, "reviews")
    low, high = rated["interval"]
    own, coach = rated["win_rate"], rated["coach"]
    words = f"You would win about {own:.0%} of deals. The coach wins {coach:.0%}."
    expect(page.locator("#rating-words")).to_have_text(words)
    expect(page.locator("#rating-basis")).to_contain_text(f"{low:.0%} to {high:.0%}")
    expect(page.locator("#rating-basis")).to_contain_text("in 4 games")
    expect(page.locator("#rating-chart circle")).to_have_count(2)
    expect(page.locator("#habit-list li").first).to_contain_text("of win rate")
    for habit in page.locator("#habit-list li").all():
        expect(habit.locator('[href^="/tripeaks?lesson="]')).to_contain_text("Lesson: ")
    assert axe_findings(page) == []

    exported = stats.export(page.context.new_page())
    stats.upload(other := visit(), json.dumps(exported).encode())
    expect(stats.open_stats(other).locator("#rating-words")).to_have_text(words)

    link = page.locator("#habit-list a").first
    assert link.get_attribute("href").endswith(f"&move={link.inner_text().split()[-1]}")


def test_a_game_is_reviewed_as_it_ends_but_not_todays_daily(sit, site):
    number = casual_deal("tripeaks").number
    table = sit(site=site)
    today = daily_number("tripeaks", site.app.state.site.today())
    stats.fill(table.page, game_of(today, "daily") | {"backlog": {"due": {"daily": 0}}})
    with table.page.expect_response(lambda answer: answer.status == 409):
        table.resume("tripeaks", number, thrown_game(number))
    wait_until(lambda: any("evidence" in each for each in table.page.evaluate(REVIEWS)), "a review")
    [kept] = table.page.evaluate(REVIEWS)
    assert (kept["moves"], kept["evidence"]["won"]) == (" ".join(thrown_game(number)), False)
    assert not table.page.context.cookies()


@pytest.mark.parametrize("who", ["player", "operator"])
def test_either_can_turn_it_off_and_the_player_can_still_ask(visit, site, server, who):
    page = visit(site=site if who == "player" else server)
    records = game_of(1, moves="s", ending="given_up")
    stats.open_stats(page, records | {"settings": {"autoReview": who != "player"}})
    expect(page.locator("#review-all")).to_be_visible()
    assert page.evaluate(REVIEWS) == []
    page.locator("#review-all").click()
    expect(page.locator("#habit-list li").first).to_have_attribute("data-habit", "stops_early")
    expect(page.locator("#rating-words")).to_contain_text("Finish 2 more games")
    expect(page.locator("#review-all")).to_be_hidden()
