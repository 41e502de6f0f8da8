"""A game played, hinted, won and reviewed, with no English and no overflow on a phone."""

import pytest
from playwright.sync_api import expect
from support import pseudo
from support.coach_table import coach
from support.pseudo import PSEUDO, text_faults
from support.table import PHONE

from upcard.pools import load_pool

GAMES = ("tripeaks", "spider-1")
DEAL = 1


@pytest.fixture(scope="module", autouse=True)
def _compile_the_coach(server):
    """A hint that waits for the compiler gives way to a rule of thumb."""
    for game in GAMES:
        for route in ("/api/advice", "/api/coach"):
            record = {"game": game, "number": DEAL}
            server.client().post(route, json=record, timeout=280).raise_for_status()


# The pseudo-language finds unmarked text, and the catalogues' own test finds untranslated text.
@pytest.mark.parametrize(
    ("game", "code"), [*((game, PSEUDO.code) for game in GAMES), ("tripeaks", "ar")]
)
def test_a_game_is_hinted_won_and_reviewed(sit, game, code):
    line = next(deal for deal in load_pool(game).deals if deal.number == DEAL).line
    with pseudo.offered():
        table = sit(device=PHONE, locale=code).resume(game, DEAL, line[:6])
        page, faults = table.page, set()

        def look():
            faults.update(text_faults(page, "#table"))

        with page.expect_response("**/api/advice") as advice:
            table.press("hint")
        assert advice.value.headers["content-language"] == code
        expect(page.locator(".spotlight")).to_be_attached()
        look()
        coach(table, "spoilers")
        expect(page.locator("#coach-detail")).not_to_be_empty()
        look()
        table.press("close", "#coach-dialog")
        coach(table, "review")
        expect(page.locator("#viewer")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_be_hidden()
        for key in ("Home", "ArrowRight", "End"):
            page.keyboard.press(key)
            look()
        table.draw()
        expect(page.locator(".plan.own b")).to_contain_text("%")
        look()

        table = sit(device=PHONE, locale=code).resume(game, DEAL, line)
        page = table.page
        expect(table.dialog("win")).to_be_visible()
        look()
    assert faults == set()
