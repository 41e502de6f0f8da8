"""Grades sort deals by how often a modest player wins them, on runs that grading never used."""

from statistics import fmean

import pytest

from upcard import find_game
from upcard.players.grades import PLAY_OUTS, Grade, grade
from upcard.pools import load_pool

GAMES = ["tripeaks", "pyramid", "klondike-1", "klondike-3", "spider-2", "freecell", "yukon"]


@pytest.mark.parametrize("name", GAMES)
def test_an_easy_deal_is_usually_won_and_a_hard_one_is_not(name):
    game, fresh = find_game(name), {}
    for each in Grade:
        numbers = [deal.number for deal in load_pool(game).deals if deal.grade is each][:10]
        fresh[each] = fmean(grade(game.deal(n), first_seed=PLAY_OUTS).wins for n in numbers)
    assert fresh[Grade.EASY] > fresh[Grade.MEDIUM] > fresh[Grade.HARD]
    assert fresh[Grade.EASY] > 65 > 50 > fresh[Grade.HARD]
