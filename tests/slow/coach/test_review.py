"""The review blames what deserves it and nothing else, and never peeks."""

import itertools
import runpy
from pathlib import Path
from random import Random

import pytest

import upcard
from upcard import Observation, autoplay, deal
from upcard.coach.review.summary import Ledger, summarise
from upcard.coach.review.valuing import try_move
from upcard.players import spider

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "coach.py"))
NUMBERS = range(4_000_001, 4_000_100)


def review(start, line):
    """On a clock that stands still, so that no answer depends on the machine."""
    return upcard.review(Observation(start, line), clock=lambda: 0)


@pytest.mark.parametrize(("name", "deals"), [("tripeaks", 2), ("klondike-3", 2), ("spider-2", 1)])
def test_good_play_draws_no_mistake_and_a_planted_blunder_is_found(name, deals, monkeypatch):
    # With no clock to stop it, a review would search every turn of Spider in full.
    monkeypatch.setitem(spider.NODES, 2, 10_000)
    planted = 0
    for number in NUMBERS:
        start = deal(name, number)
        # Twice the effort makes other plans than the review's own, and no worse ones.
        won, line = autoplay(start, 2.0)
        found = review(start, line)
        assert not BENCHMARK["draws_a_mistake"](found)
        assert found.summary.code in (
            {"won_well"} if won else {"unlucky", "last_deal", "poor_deal"}
        )
        if blundered := BENCHMARK["planted"](start, line, number):
            moves, at = blundered
            [mistake] = (each for each in review(start, moves).mistakes if each.at == at)
            assert (mistake.move, mistake.grade) == (moves[at - 1], "blunder")
            assert try_move(Observation(start, moves[: at - 1]), mistake.better[0]).good
            assert not try_move(Observation(start, moves[: at - 1]), mistake.move).good
            if (planted := planted + 1) == deals:
                return
    pytest.fail("no blunder could be planted")


@pytest.fixture(scope="module")
def careless():
    start = deal("tripeaks", 2_000_004)
    line = BENCHMARK["careless"](start, 2_000_004)
    return start, line, review(start, line)


def test_the_figures_account_for_the_whole_game(careless):
    _, line, found = careless
    assert len(found.chances) == len(line) + 1
    assert len(found.mistakes) > 1
    given = 100 - found.skill
    assert given >= round(100 * sum(each.cost for each in found.mistakes))
    assert 100 * (found.chances[-1] - found.chances[0]) == pytest.approx(found.luck - given, abs=1)


def test_the_unseen_cards_make_no_difference(careless):
    start, line, _ = careless
    seen = Observation(start, line[:12])
    reviews = [
        review(each, line[:12]) for each in (start, seen.start, seen.sample_start(Random(1)))
    ]
    assert reviews[0].mistakes
    assert reviews[0] == reviews[1] == reviews[2]


def test_a_move_is_judged_without_the_cards_that_came_after_it(careless):
    start, line, found = careless
    last = found.mistakes[-1]
    cut = review(start, line[: last.at]).mistakes[-1]
    assert (cut.at, cut.better, cut.cost) == (last.at, last.better, last.cost)


def test_with_nothing_hidden_the_losing_move_is_the_blunder_and_there_is_no_luck():
    start = deal("freecell", 2_000_002)
    moves, at = BENCHMARK["planted"](start, autoplay(start).line, 2_000_002)
    found = review(start, moves)
    assert [(each.at, each.cost) for each in found.mistakes] == [(at, 1)]
    assert (found.chances, found.luck) == ([1] * at + [0] * (len(moves) + 1 - at), 0)
    assert found.summary.code == "one_move"
    assert found.rated


def test_a_game_with_little_at_stake_is_neither_praised_nor_rated():
    lost = review(deal("freecell", 11982), ["1-a"])
    assert (lost.summary.code, lost.rated) == ("poor_deal", False)
    start = deal("forty-thieves", 1)
    assert not review(deal("tripeaks", 1), []).rated
    slim = Ledger([0.1, 0.05], given=0.05, luck=0, swings={}, worst=None)
    assert summarise(Observation(start, ["s"]), slim).code == "open_poor"


def test_moves_that_are_taken_back_cost_nothing():
    start = deal("klondike-3", 2_000_004)
    line = autoplay(start).line
    at = next(at for at in range(len(line)) if start.replay(line[:at]).redeals_used)
    lap = next(
        n for n in range(1, 20) if start.replay(line[:at] + ("s",) * n) == start.replay(line[:at])
    )
    assert review(start, line[:at] + ("s",) * 20 * lap + line[at:]).skill == 100


def test_a_game_with_no_moves_or_no_time_is_still_charted(careless):
    start, line, _ = careless
    assert review(start, ()).summary.code == "open_well"
    heard = []
    hurried = upcard.review(
        Observation(start, line),
        0.5,
        clock=itertools.count().__next__,
        report=lambda share, chances: heard.append((share, len(chances))),
    )
    assert (len(hurried.chances), hurried.mistakes) == (len(line) + 1, [])
    assert heard == sorted(set(heard))
