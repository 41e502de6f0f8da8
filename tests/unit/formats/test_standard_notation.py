"""Lines in FreeCell's standard notation."""

import pytest

from upcard import GAMES, IllegalMoveError
from upcard.formats.records import RecordError, parse_record
from upcard.pools import load_pool
from upcard.rules.notation import parse_move


def read(moves, game="freecell", number=1):
    return parse_record({"game": game, "number": number, "moves": moves})


def test_safe_cards_and_run_lengths_go_unsaid():
    assert read("6a 6B").moves == ("6-a", "6-b", "6-h", "6-h", "b-h")
    piles = {"1": "KH KS QH", "2": "KC QD JS", "3": "QS", "4": "KD JH"}
    for written, meant in (("25", "2-5x3"), ("25v2", "2-5x2")):
        record = parse_record({"game": "freecell", "piles": piles, "moves": written})
        assert record.moves[0] == meant


@pytest.mark.parametrize("name", ["freecell", "seahaven"])
def test_a_line_that_writes_every_move_wins_too(name):
    for deal in load_pool(GAMES[name]).deals[:3]:
        moves = map(parse_move, deal.line)
        written = [f"{move.source[-1]}{move.target[-1]}v{move.size:x}" for move in moves]
        assert read(written, name, deal.number).play().won


def test_a_refusal_counts_the_moves_as_written():
    with pytest.raises(IllegalMoveError, match="move 3, '1a': a cell holds one card"):
        read("6a 6b 1a")
    with pytest.raises(RecordError, match="limit"):
        read("6a " + "ab ba " * 500)
