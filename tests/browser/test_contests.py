"""Groups, contests and sealed games, on phones."""

import pytest
from playwright.sync_api import expect
from support.contests import make_group, named, player_id, pool_deals, stacked_contest, take_deal
from support.daily import longer
from support.server import Clock, serve, wait_until
from support.stats import open_stats, tally
from support.table import PHONE, TALL_PHONE, axe_findings, seen_piles

from upcard import autoplay, deal, find_game
from upcard.rules import shows_card
from upcard.web.visitor import COOKIE

MANUAL = {"autoHome": False}


@pytest.fixture
def site(tmp_path):
    with serve(tmp_path) as server:
        yield server


def seat(sit, site, game, number, **options):
    """A table with a sealed game, its player's client, and the game's address in the API."""
    client = named(site, "Ada")
    sealed = take_deal(client, stacked_contest(site, client, game, [number]))
    table = another_device(sit, site, client, **options)
    return table.open(f"/{game}?sealed={sealed['id']}"), client, f"/api/games/{sealed['id']}"


def another_device(sit, site, client, settings=MANUAL, **options):
    table = sit(device=PHONE, site=site, settings=settings, **options)
    cookie = {"name": COOKIE, "value": client.cookies[COOKIE], "url": site.url}
    table.page.context.add_cookies([cookie])
    return table


def shows(table, position):
    """Wait until the server has named every card that lies face up."""
    wait_until(lambda: table.piles() == seen_piles(position), "the table to show the position")


def play(table, position, line):
    for move in line:
        table.drag(move)
        position = position.play(move)
        shows(table, position)
    return position


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.tap() if page.viewport_size["width"] < 500 else button.click()


def give_up(table):
    table.press("give-up")
    table.press("resign", "#sealed-dialog")


def standings(page):
    return page.locator("#standings .entry bdi")


def fits_and_is_accessible(page):
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") <= width and not axe_findings(page)


def cleared(table):
    """The strip, as names and their figures."""
    return table.page.locator("#rivals li")


def season(page):
    rows = page.locator("#season-table .entry").all_inner_texts()
    return [[word for word in row.split() if word != "You"] for row in rows]


def test_three_phones_run_two_races_and_read_the_season_after_a_restart(
    sit, visit, tmp_path, monkeypatch
):
    (won,), clock = pool_deals("tripeaks"), Clock()
    start = deal("tripeaks", won.number)
    clears = [at for at, each in enumerate(won.line, 1) if each != "s"]
    monkeypatch.setattr("upcard.contests.dealing.try_shuffle", lambda game: game.cards(won.number))

    def start_race():
        expect(ada.page.locator("#lobby bdi")).to_have_count(3)
        press(ada.page, "Start now")
        for table in (ada, bo, cy):
            table.page.wait_for_url("**/tripeaks?*")
        for table in (ada, bo, cy):
            shows(table.ready(), start)

    with serve(tmp_path, clock=clock) as site:
        ada, bo, cy = (sit(device=each, site=site) for each in (PHONE, TALL_PHONE, PHONE))
        ada.page.goto("/groups")
        ada.page.get_by_label("Group name").fill("Club")
        ada.page.get_by_label("Your name").fill("Ada")
        press(ada.page, "Make the group")
        expect(ada.page.locator("#share-form button")).to_be_enabled()
        bo.page.goto(ada.page.locator("#link").input_value())
        for name, outcome in (("ada", ".refused"), ("Bo", "#group")):
            bo.page.get_by_label("Your name").fill(name)
            press(bo.page, "Join")
            expect(bo.page.locator(outcome)).to_be_visible()
        press(ada.page, "New race")
        assert fits_and_is_accessible(ada.page)
        press(ada.page, "Make the race")
        bo.page.locator(".headline").tap()
        expect(ada.page.locator("#lobby bdi")).to_have_count(2)
        assert fits_and_is_accessible(ada.page)
        cy.page.goto(ada.page.locator("#link").input_value())
        cy.page.get_by_label("Your name").fill("Cy")
        press(cy.page, "Join")
        screen = visit(site=site, storage_state={"cookies": ada.page.context.cookies()})
        screen.goto(f"{ada.page.url}/screen")
        start_race()

        play(cy, start, won.line[: clears[6]])
        expect(cleared(ada).first).to_have_text("Cy25%")
        strip, felt = (ada.page.locator(each).bounding_box() for each in ("#rivals", ".felt"))
        assert strip["y"] + strip["height"] <= felt["y"]
        give_up(cy)
        expect(cy.page.locator("#sealed-note")).to_have_text("Cards cleared: 25%. Rank 1 of 3.")
        play(bo, start, won.line)
        expect(bo.dialog("sealed")).to_have_attribute("data-status", "won")
        expect(cy.page.locator("#sealed-note")).to_contain_text("Rank 2 of 3.")
        expect(screen.locator("#lanes [data-state=won] bdi")).to_have_text("Bo")
        give_up(ada)
        press(screen, "Everyone has finished: show the result")
        expect(screen.locator("#season bdi")).to_have_text(["Bo", "Cy", "Ada"])
        assert "Bo" in screen.locator("#winner").inner_text()
        assert fits_and_is_accessible(screen)
        screen.close()
        for table in (ada, bo, cy):
            table.press("standings", "#sealed-dialog")
            expect(standings(table.page)).to_have_text(["Bo", "Cy", "Ada"])
        assert fits_and_is_accessible(cy.page)

        press(ada.page, "Play again")
        for table in (bo, cy):
            table.page.get_by_role("link", name="Go to the next race").tap()
        start_race()
        play(bo, start, won.line[: clears[0]])
        expect(cleared(cy).first).to_have_text("Bo4%")
        position = play(ada, start, won.line[:3])
        port = int(site.url.rpartition(":")[2])

    at = 3
    while not shows_card(position, position.play(won.line[at])):
        position, at = play(ada, position, won.line[at : at + 1]), at + 1
    ada.drag(won.line[at])
    expect(ada.page.locator("#outage")).to_be_visible()
    with serve(tmp_path, clock=clock, port=port):
        shows(ada, position := position.play(won.line[at]))
        expect(ada.page.locator("#outage")).to_be_hidden()
        play(ada, position, won.line[at + 1 : clears[6]])
        expect(cleared(cy).first).to_have_text("Ada25%")
        clock.advance(900)
        expect(cy.dialog("sealed")).to_have_attribute("data-status", "expired")
        bo.page.get_by_role("link", name="Where the games parted").tap()
        expect(bo.page.locator("#viewer-caption")).to_contain_text("You: The game ended here.")
        shows(bo, start.replay(won.line[: clears[0]]))
        bo.page.get_by_label("Whose game").select_option(index=0)
        bo.page.locator("#viewer-slider").fill(str(clears[6]))
        shows(bo, start.replay(won.line[: clears[6]]))
        bo.page.locator("[data-action=viewer-close]").tap()
        bo.page.locator("#standings .game-links a").first.tap()
        expect(bo.page.locator("#viewer-title")).to_contain_text("Ada")
        for table in (ada, bo, cy):
            table.page.goto("/groups")
            table.page.locator("#groups a").tap()
            expect(table.page.locator("#season-table .entry")).to_have_count(3)
            assert season(table.page) == [
                ["1", "Bo", "2", "5"],
                ["2", "Ada", "2", "4"],
                ["3", "Cy", "2", "3"],
            ]
        press(ada.page, "End the season")
        ada.page.locator("#confirm-season [value=yes]").tap()
        expect(ada.page.locator("#past-winners bdi")).to_have_text(["Bo"])
        assert fits_and_is_accessible(ada.page)
        assert tally(open_stats(bo.page), "tripeaks") == ("2", "1", "50%")


def test_a_challenge_is_two_taps_from_home_and_ends_in_both_games_and_a_rematch(
    sit, site, monkeypatch
):
    (won,) = pool_deals("tripeaks")
    monkeypatch.setattr("upcard.contests.dealing.try_shuffle", lambda game: game.cards(won.number))
    maker, friend = (sit(device=PHONE, site=site) for _ in range(2))
    maker.page.goto("/")
    maker.page.get_by_role("link", name="Challenge a friend").tap()
    expect(maker.page.locator("#challenge-form button").first).to_be_enabled()
    assert fits_and_is_accessible(maker.page)
    press(maker.page, "TriPeaks")
    expect(maker.page.locator("#share-form button")).to_be_enabled()
    friend.page.goto(maker.page.locator("#link").input_value())
    friend.page.get_by_label("Your name in this contest").fill("Bo")
    press(friend.page, "Start")
    shows(friend.ready(), deal("tripeaks", won.number))
    expect(standings(maker.page)).to_have_text(["Bo"])
    assert friend.page.request.get("/api/me").json()["name"] != "Bo"
    give_up(friend)
    press(maker.page, "Start")
    give_up(maker.ready())
    friend.press("rematch", "#sealed-dialog")
    expect(maker.dialog("sealed").locator(".primary")).to_have_text("Go to the rematch")
    maker.press("standings", "#sealed-dialog")
    expect(maker.page.locator("#standings .game-links a")).to_have_count(2)
    friend.page.wait_for_url("**/contests/*")
    maker.page.get_by_role("link", name="Go to the rematch").tap()
    maker.page.wait_for_url(friend.page.url)


def test_a_stale_continue_starts_no_clock_and_then_says_what_it_will_do(sit, site):
    client = named(site, "Ada")
    game = take_deal(client, contest := stacked_contest(site, client, "golf", [1, 2]))
    page = another_device(sit, site, client).page
    page.route("**/events*", lambda route: None)
    page.goto(f"/contests/{contest}")
    client.post(f"/api/games/{game['id']}/resign")
    press(page, "Continue")
    expect(page.locator("#play-form .note")).to_contain_text("ended on another device")
    expect(page.locator("#turn")).to_have_text("Next deal")
    assert len(client.get(f"/api/contests/{contest}").json()["me"]["games"]) == 1


def test_a_game_that_was_given_up_is_reviewed_as_over_once_its_contest_closes(sit, site):
    (won,) = pool_deals("tripeaks")
    start = deal("tripeaks", won.number)
    table, _, _ = seat(sit, site, "tripeaks", won.number)
    play(table, start, autoplay(start).line[:3])
    give_up(table)
    table.press("standings", "#sealed-dialog")
    press(table.page, "End the contest now")
    press(table.page, "End it")
    table.page.locator("#reviews a").tap()
    expect(table.page.locator("strong", has_text="stopped with a good chance")).to_be_visible()
    expect(table.page.locator(".spotlight")).to_be_attached()
    expect(table.page.get_by_role("button", name="Play from here")).to_be_hidden()


def test_only_a_move_that_shows_a_card_is_final_and_there_is_no_coach(sit, site):
    start = deal("klondike-1", number := pool_deals("klondike-1")[0].number)
    table, client, path = seat(sit, site, "klondike-1", number)
    expect(table.page.locator(".tools :visible > span")).to_have_text(
        ["Menu", "Give up", "Standings", "Redo", "Undo"]
    )
    position, taken = start, 0
    for move in pool_deals("klondike-1")[0].line:
        before, position = position, play(table, position, [move])
        table.page.keyboard.press("u")
        if not shows_card(before, position):
            break
        shows(table, position)
        taken += 1
    shows(table, before)
    assert 0 < taken == client.get(path).json()["count"]
    assert not [key for key in table.page.evaluate("Object.keys(localStorage)") if "saved:" in key]


def test_a_reload_and_another_device_resume_moves_that_are_not_final(sit, site):
    number = pool_deals("freecell")[0].number
    table, client, path = seat(sit, site, "freecell", number)
    line = longer("freecell", number)[:4]
    table.page.route("**/draft", lambda route: route.abort())
    position = play(table, deal("freecell", number), line)
    shows(table.reload(), position)
    table.page.unroute("**/draft")
    wait_until(lambda: table.piles() and client.get(path).json()["draft"], "the draft")
    site.clock.advance(600)
    other = another_device(sit, site, client).open(table.page.url)
    shows(other, position)
    expect(other.figure("time")).to_contain_text("10:")
    other.press("undo")
    shows(other, deal("freecell", number).replay(line[:3]))


def test_a_phone_that_reconnects_takes_up_what_the_laptop_has_played(sit, site):
    number = pool_deals("freecell")[0].number
    phone, client, path = seat(sit, site, "freecell", number)
    start, line = deal("freecell", number), longer("freecell", number)[:4]
    phone.page.route("**/api/games/**", lambda route: route.abort())
    position = play(phone, start, [next(m for m in start.legal_moves() if m != line[0])])
    expect(phone.page.locator("#outage")).to_be_visible()
    shows(phone.reload(), position)
    expect(phone.page.locator("#outage")).to_be_visible()
    expect(phone.page.locator(".tools [data-action=hint]")).to_be_hidden()

    position = play(another_device(sit, site, client).open(phone.page.url), start, line)
    wait_until(lambda: client.get(path).json()["draft"] == " ".join(line), "the laptop's moves")
    phone.page.unroute("**/api/games/**")
    shows(phone, position)
    assert client.get(path).json()["draft"] == " ".join(line)


def test_a_freecell_under_way_at_the_close_has_its_moves_and_is_in_the_statistics(sit, site):
    number = pool_deals("freecell")[0].number
    table, client, path = seat(sit, site, "freecell", number)
    play(table, deal("freecell", number), line := longer("freecell", number)[:3])
    wait_until(lambda: client.get(path).json()["draft"] == " ".join(line), "the moves")
    page = open_stats(table.page)
    expect(page.locator("#recent li")).to_contain_text("Unfinished · 3 moves")
    site.clock.advance(3600)
    page.get_by_role("link", name="Continue").tap()
    expect(table.ready().page.locator("#viewer-counter")).to_have_text("Move 0 of 3")
    expect(open_stats(page).locator("#recent li")).to_contain_text("Given up · 3 moves")
    assert table.played()[0]["timedOut"]


def test_a_move_on_a_full_disk_says_so_and_is_sent_again(sit, site):
    table, *_ = seat(sit, site, "tripeaks", 1)
    full = {"detail": "the disk is full", "code": "disk_full"}
    table.page.route("**/api/games/**", lambda route: route.fulfill(status=503, json=full))
    table.draw()
    expect(table.page.locator("#outage")).to_contain_text("disk is full")
    table.page.unroute("**/api/games/**")
    shows(table, deal("tripeaks", 1).play("s"))


def test_a_lost_answer_draws_one_card_however_often_the_stock_is_tapped(sit, site):
    table, client, path = seat(sit, site, "tripeaks", 1)
    table.page.route("**/api/games/**", lambda route: (route.fetch(), route.abort()))
    for _ in range(3):
        table.draw()
    expect(table.page.locator("#outage")).to_be_visible()
    table.page.unroute("**/api/games/**")
    shows(table, deal("tripeaks", 1).play("s"))
    assert client.get(path).json()["moves"] == "s"


def test_a_table_that_has_fallen_behind_takes_up_the_servers_game(sit, site):
    table, client, path = seat(sit, site, "tripeaks", 1)
    client.post(f"{path}/moves", json={"from": 0, "moves": "s s"})
    table.draw()
    shows(table, deal("tripeaks", 1).replay("s s"))
    site.clock.advance(3600)
    table.draw()
    expect(table.dialog("sealed")).to_have_attribute("data-status", "expired")


def test_an_ace_that_the_server_names_goes_home_by_itself(sit, site):
    game = find_game("klondike-1")
    number = next(n for n in range(1, 99) if game.deal(n).play("s").waste[-1].rank == 1)
    table, *_ = seat(sit, site, game.name, number, settings=None)
    table.draw()
    ace = game.deal(number).play("s").waste[-1]
    expect(table.page.locator(f"[data-pile=h{ace.suit}] [data-card='{ace}']")).to_be_visible()


def test_the_owner_renames_removes_and_hands_over_from_the_groups_page(sit, site):
    owner, bo, cy = (named(site, name) for name in ("Ada", "Bo", "Cy"))
    group = owner.post("/api/groups", json={"name": "\ufdfd" * 40}).json()
    for client in (bo, cy):
        client.post("/api/groups/join", json=group)
    page = another_device(sit, site, owner).page
    page.goto(f"/groups/{group['id']}")
    members = page.locator("#members bdi")
    press(page, "Edit Bo")
    page.locator("#member-form input").fill("Bob")
    page.locator("#member-form").get_by_role("button", name="Save").tap()
    expect(members).to_have_text(["Ada", "Bob", "Cy"])
    press(page, "Edit Cy")
    press(page, "Remove")
    page.locator("#confirm-remove [value=yes]").tap()
    expect(members).to_have_text(["Ada", "Bob"])
    assert site.client().post("/api/groups/join", json=group).status_code == 404
    page.get_by_text("Settings").tap()
    assert fits_and_is_accessible(page)
    invite = page.locator("#link").get_attribute("value")
    press(page, "Replace the invite link")
    page.locator("#confirm-invite [value=yes]").tap()
    expect(page.locator(f"#link:not([value='{invite}'])")).to_be_visible()
    press(page, "Edit Bob")
    press(page, "Hand the group over")
    page.locator("#confirm-hand-over [value=yes]").tap()
    expect(page.locator("#link")).to_have_count(0)
    press(page, "Edit Ada")
    press(page, "Leave the group")
    page.locator("#confirm-leave [value=yes]").tap()
    page.wait_for_url("**/groups")
    assert bo.get("/api/groups").json()[0]["size"] == 1


def test_an_open_page_becomes_the_owners_when_the_group_is_handed_over(sit, site):
    group, owner, heir, _ = make_group(site, "Ada", "Bo", "Cy")
    page = another_device(sit, site, heir).page
    page.goto(f"/groups/{group['id']}")
    expect(page.locator("#new-race")).to_be_enabled()
    owner.patch(f"/api/groups/{group['id']}", json={"owner": player_id(site, heir)})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#share-form button")).to_be_enabled()
    press(page, "Edit Cy")
    expect(page.locator("#member-form .danger")).to_have_text("Remove")


def test_standings_show_a_first_and_last_name_whole_on_a_phone(sit, site):
    client = named(site, "Christopher Anderson")
    take_deal(client, contest := stacked_contest(site, client, "tripeaks", [1]))
    page = another_device(sit, site, client).page
    page.goto(f"/contests/{contest}")
    assert standings(page).evaluate(
        "(name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight"
    )
