"""What may turn up after a move, and choosing among plans by it."""

from collections import Counter
from itertools import islice

import pytest
from support.positions import random_walk

from upcard import GAMES, Observation, deal
from upcard.players.lookahead import Candidate, best_candidate
from upcard.rules import shows_card
from upcard.rules.cards import UNKNOWN


def showing_moves(game):
    positions, moves = random_walk(game, 2, 40)
    steps = zip(positions, moves, positions[1:], strict=False)
    return [step for step in steps if shows_card(step[0], step[2])][:4]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_outcomes_of_a_move_are_what_the_rules_could_show(game):
    for before, move, after in showing_moves(game):
        observation, truth = Observation(before), Observation(after).position
        outcomes = list(islice(observation.outcomes(move, seed=3), 120))
        assert all(each.unseen_count == after.unseen_count for each in outcomes)
        assert all(Observation(each).position.piles() == each.piles() for each in outcomes)
        shown = [Counter(observation.unseen) - Counter(Observation(o).unseen) for o in outcomes]
        if before.unseen_count - after.unseen_count == 1:
            assert sum(shown, Counter()) == Counter(observation.unseen)
            assert truth in outcomes
        else:
            assert len(outcomes) == 120


def test_a_move_that_shows_nothing_has_one_outcome():
    start = deal("freecell", 1)
    assert list(Observation(start).outcomes("1-a")) == [start.play("1-a")]


def test_the_first_outcomes_spread_over_the_ranks():
    for seed in range(20):
        firsts = islice(Observation(deal("forty-thieves", 1)).outcomes("s", seed), 13)
        assert len({each.waste[-1].rank for each in firsts} - {UNKNOWN.rank}) >= 9


def test_the_lookahead_overrules_a_doubtful_network_but_not_a_sure_one():
    observation = Observation(deal("tripeaks", 1))
    plans = [Candidate(("s",), 0.52, 0.52), Candidate(("20-w", "s"), 0.5, 0.5)]

    def value(after):
        return 0.5 + 0.1 * (not after.tableau[19]) + after.waste[-1].rank % 3 * 0.02 * after.count

    assert best_candidate(observation, plans, value, 8, error=0.3) == 1
    assert best_candidate(observation, plans, value, 8, error=0.001) == 0
