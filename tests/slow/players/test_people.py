"""Simulated people play blind, by the rules, and as well as their insight lets them."""

from random import Random

import pytest
from support.positions import EACH_KIND

from upcard import Observation, deal
from upcard.players.people import STYLES, Persona


@pytest.mark.parametrize("game", EACH_KIND.values(), ids=EACH_KIND)
def test_a_person_plays_the_same_whatever_the_cards_that_never_showed(game):
    person, start = Persona("hasty", quits=0.1), game.deal(1)
    line = person.play(start, seed=4)
    other = Observation(start, line).sample_start(Random(1))
    assert line
    assert person.play(other, seed=4) == line


def test_styles_differ_and_insight_wins_and_temper_gives_up():
    starts = [deal("klondike-1", number) for number in range(1, 13)]
    assert len({Persona(style).play(starts[0]) for style in STYLES}) >= 5

    def wins(person):
        return sum(start.replay(person.play(start)).won for start in starts)

    assert wins(Persona("any move", insight=1)) > wins(Persona("any move")) + 1
    assert wins(Persona("any move", quits=0.5)) == 0
