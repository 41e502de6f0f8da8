"""Settling doubts by the pack, beside trying every way to share it out."""

from itertools import permutations

import numpy as np
import pytest

from upcard import GAMES
from upcard.pictures.pack import settle
from upcard.rules.cards import PACK, parse_cards


def odds(**chances):
    return np.array([chances.get(card.suit + card[0], 0) for card in PACK])


def test_a_card_that_is_clear_elsewhere_is_not_used_again():
    unsure, clear = settle([odds(S7=0.7, C7=0.3), odds(S7=1)], PACK)
    assert (unsure.card, clear.card) == ("7C", "7S")
    assert unsure.chances[unsure.card.ordinal] > 0.9


def test_two_that_look_alike_both_stay_in_doubt():
    found = settle([odds(S7=0.5, C7=0.5)] * 2, PACK)
    assert {each.card for each in found} == {"7C", "7S"}
    assert all(each.chances.max() < 0.6 for each in found)


def test_a_game_with_twins_keeps_them():
    found = settle([odds(S7=0.9, C7=0.1)] * 4, GAMES["spider-2"].pack)
    assert [each.card for each in found] == ["7S"] * 4


@pytest.mark.parametrize("seed", range(20))
def test_what_is_called_sure_is_the_likeliest_sharing(seed):
    pack, random = parse_cards("AC AD AH AS 2C 2D"), np.random.default_rng(seed)
    chances = np.zeros((5, len(PACK)))
    chances[:, :6] = random.dirichlet([0.3] * 6, 5) + np.eye(6)[:5]
    best = max(permutations(range(6), 5), key=lambda way: chances[range(5), way].prod())
    found = settle(chances / 2, pack)
    assert len({each.card for each in found}) == 5
    sure = {at: each.card for at, each in enumerate(found) if each.chances.max() > 0.9}
    assert sure == {at: pack[best[at]] for at in sure}
