"""One's own bot in `upcard autoplay`."""

import pytest
from support.command import call, run

import upcard

BOTS = """
import sys

def eager(observation):
    print("thinking aloud")
    moves = observation.position.legal_moves()
    return max(moves, key=lambda move: move != "s", default=None)

def peeks(observation):
    position, start = observation.position, observation.start
    assert set(position.stock) | set(start.stock[len(observation.moves):]) <= {"??"}
    return "s" if position.stock else None

def cheats(observation):
    return "1-w"

def crashes(observation):
    return 1 / 0

def leaves(observation):
    sys.exit(3)

def mumbles(observation):
    return ["s"]

def circles(observation):
    return "s"

NOT_A_BOT = 7
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    (tmp_path / "arena_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "nothing")  # The path is put back afterwards.


def play(bot, *more, game="tripeaks", deals="1-2"):
    return call("autoplay", game, deals, "--player", f"arena_bots:{bot}", "--json", "-j1", *more)


def test_a_bot_in_the_current_folder_plays_on_every_core_as_it_does_on_one():
    alone = play("eager", deals="1-30").answers
    command = ("autoplay", "tripeaks", "1-30", "--player", "arena_bots:eager", "--json", "-j2")
    assert run(*command).answers == alone
    assert {each["won"] for each in alone} == {True, False}
    for each in alone:
        assert upcard.replay("tripeaks", each["number"], each["line"]).won == each["won"]


def test_a_bot_is_shown_no_hidden_card_and_may_give_up():
    assert [(each["won"], each.get("fault")) for each in play("peeks").answers] == [
        (False, None)
    ] * 2


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("cheats", "move 1, '1-w', is illegal"),
        ("crashes", "ZeroDivisionError: division by zero (arena_bots.py, line"),
        ("leaves", "SystemExit"),
        ("mumbles", "not a move"),
        ("circles", "not finished after 2,000 moves"),
    ],
)
def test_a_fault_loses_that_deal_and_is_reported(bot, told):
    game = "klondike-1" if bot == "circles" else "tripeaks"
    outcome = play(bot, "--summary", game=game)
    [summary] = outcome.answers
    assert (outcome.status, summary["won"], summary["faults"]) == (0, 0, 2)
    assert f"arena_bots:{bot} lost deal 2" in outcome.err
    assert told in outcome.err.replace('"', "'")


def test_two_players_are_compared_on_the_same_deals():
    games = play("eager", "--against", "coach", deals="1-6").answers
    coach = call("autoplay", "tripeaks", "1-6", "--json", "-j1").answers
    assert [each["against"]["line"] for each in games] == [each["line"] for each in coach]
    [summary] = play("eager", "--against", "coach", "--summary", deals="1-6").answers
    gap = sum(each["won"] - each["against"]["won"] for each in games) / 6
    assert summary["difference"] == pytest.approx(gap)
    assert summary["difference_interval"][0] < gap < summary["difference_interval"][1]


@pytest.mark.parametrize(
    ("player", "told"),
    [
        ("eager", "MODULE:NAME"),
        ("nowhere:eager", "No module named 'nowhere'"),
        ("arena_bots:absent", "absent"),
        ("arena_bots:NOT_A_BOT", "not a function"),
    ],
)
def test_a_player_that_cannot_be_found_is_refused_before_any_deal(player, told):
    outcome = call("autoplay", "tripeaks", "1-2", "--against", player)
    assert (outcome.status, outcome.out) == (2, "")
    assert told in outcome.err
