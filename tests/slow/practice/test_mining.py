"""Mining, and its results checked by the solver and the coach, which had no part in them."""

from random import Random
from statistics import fmean

import pytest
from support.command import call

import upcard
from upcard.parallel import Workers
from upcard.players.interface import LIGHT
from upcard.practice.build import mine
from upcard.practice.lessons import LESSONS
from upcard.practice.pupils import Pupil
from upcard.practice.sets import read_set, set_path, shipped
from upcard.solvers import Verdict

TRIPEAKS = upcard.find_game("tripeaks")


def test_a_run_that_is_stopped_goes_on_to_the_shipped_puzzles(tmp_path):
    def stop_at_three(count):
        if count >= 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mine(TRIPEAKS, tmp_path, 5, Workers(1), stop_at_three)
    counts = []
    mine(TRIPEAKS, tmp_path, 5, Workers(1), counts.append)
    assert counts[0] >= 3
    grown = call(
        "puzzles", "mine", "tripeaks", "--puzzles", 8, "--dir", tmp_path, "-j", 1, "--json"
    )
    puzzles = read_set(TRIPEAKS, set_path(TRIPEAKS, tmp_path)).puzzles
    assert grown.answers[0]["puzzles"] == len(puzzles) >= 8
    assert puzzles == shipped(TRIPEAKS)[: len(puzzles)]


@pytest.mark.parametrize("name", ["freecell", "pyramid"])
def test_where_nothing_is_hidden_the_answers_win_and_the_traps_lose(name):
    game = upcard.find_game(name)
    for puzzle in shipped(game)[::25]:
        start = puzzle.position(game)
        for line in puzzle.right:
            assert upcard.solve(start.replay(line), quick=True).verdict is Verdict.WINNABLE
        for trap in puzzle.traps:
            assert upcard.solve(start.replay(trap.line), quick=True).verdict is Verdict.UNWINNABLE


def test_the_coach_wins_about_as_much_more_after_the_answers_as_their_gaps_say():
    random, puzzles, leads = Random(1), shipped(TRIPEAKS)[::5], []
    for puzzle in puzzles:
        world = upcard.Observation(puzzle.position(TRIPEAKS)).sample(random)
        ends = (world.replay(line) for line in (puzzle.right[0], puzzle.traps[0].line))
        right, tempting = (upcard.players.autoplay(end, LIGHT / 8).won for end in ends)
        leads.append(right - tempting)
    assert fmean(leads) == pytest.approx(fmean(each.gap for each in puzzles), abs=0.12)


@pytest.mark.parametrize("family", LESSONS)
def test_the_rules_replay_a_pupil_s_wins(family):
    for game in (each for each in upcard.GAMES.values() if each.family == family):
        lines = {
            number: Pupil(game.deal(number), number).winning_line(255) for number in range(1, 200)
        }
        assert any(lines.values()) or game.name == "spider-4"
        assert all(game.deal(number).replay(line).won for number, line in lines.items() if line)
