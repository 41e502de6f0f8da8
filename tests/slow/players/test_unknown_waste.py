"""Other programs show only a waste's top, so a game typed in from one leaves the rest unknown."""

import pytest

from upcard import Observation, advise, find_game
from upcard.formats.records import parse_record
from upcard.rules import shows_card


def forgetful(position):
    """What a table shows of a position, with no memory of the cards that were drawn."""
    record = Observation(position).position.record()
    *buried, top = record["piles"]["w"].split()
    record["piles"]["w"] = " ".join(["??"] * len(buried) + [top])
    if "s" in record["piles"] and position.redeals_used:
        stock = record["piles"]["s"].split()
        shown = int("s" in position.game.engine.sources)
        record["piles"]["s"] = " ".join(["??"] * (len(stock) - shown) + stock[len(stock) - shown :])
    return parse_record(record).observe()


@pytest.mark.parametrize(
    "name", ["klondike-3", "klondike-1", "pyramid", "canfield", "forty-thieves", "tripeaks", "golf"]
)
def test_advice_is_legal_and_ends_at_the_first_card_that_shows(name):
    truth, asked = find_game(name).deal(2), 0
    for draws in range(1, 34):
        if "s" not in truth.legal_moves():
            break
        truth = truth.play("s")
        if draws % 8 in (0, 3) and len(truth.waste) > 1:
            seen = forgetful(truth)
            advice, asked = advise(seen, seconds=0.05), asked + 1
            truth.replay(advice.line)
            assert 0 <= advice.chance < 1
            assert advice.line or "s" not in truth.legal_moves()
            assert not shows_card(seen.position, seen.position.replay(advice.line[:-1]))
    assert asked > 3
