"""The reasons for a solver's line give away no card that a player has yet to see."""

import re

import pytest
from support.positions import a_win

from upcard.locales import ENGLISH
from upcard.players.reasons import narrate
from upcard.rules import GAMES, Observation

SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_has_a_reason_that_names_only_seen_cards(game):
    named = 0
    number, line = a_win(game)
    position = game.deal(number)
    for move, reason in zip(line, narrate(position, line), strict=True):
        seen = {card for pile in Observation(position).position.state.piles for card in pile}
        cards = re.findall(r"(10|\w)([♣♦♥♠])", reason.render(ENGLISH))
        assert {rank.replace("10", "T") + SUITS[suit] for rank, suit in cards} <= seen
        position, named = position.play(move), named + len(cards)
    assert named > 10
