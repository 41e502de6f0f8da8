"""What every game promises, whatever its rules."""

import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.positions import random_walk

import upcard
from upcard import GAMES, IllegalMoveError, MoveError, Status
from upcard.pools import load_pool
from upcard.rules.notation import format_move

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))

PILES = [*map(str, range(1, 30)), *"wshabcd", "hC", "hD", "hH", "hS"]


def accepts(position, move):
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True


def test_play_accepts_exactly_the_listed_moves(game):
    for position in random_walk(game, 7)[0][::12]:
        names = [name for name in PILES if name in position.piles() or name in ("29", "h", "a")]
        sizes = range(1, 14) if hasattr(position, "columns") else (1, 2)
        every = ["s", *(format_move(*parts) for parts in product(names, names, sizes))]
        accepted = [move for move in every if accepts(position, move)]
        assert sorted(accepted) == sorted(position.legal_moves())


def test_no_card_is_ever_lost_or_made(game):
    for seed in range(1, 4):
        for count, position in enumerate(random_walk(game, seed)[0]):
            cards = [card for pile in position.piles().values() for card in pile.cards]
            assert sorted(cards) == sorted(game.pack)
            assert position.count == count
            assert (position.status is Status.PLAYING) == bool(position.legal_moves())


def test_playing_leaves_earlier_positions_as_they_were(game):
    positions, moves = random_walk(game, 11, steps=60)
    for count in range(0, len(positions), 5):
        again = upcard.replay(game, 11, moves[:count])
        assert (again, hash(again)) == (positions[count], hash(positions[count]))
        assert (again.piles(), again.figures()) == (
            positions[count].piles(),
            positions[count].figures(),
        )


def test_no_move_follows_a_win(game):
    deal = load_pool(game).deals[0]
    end = upcard.replay(game, deal.number, deal.line)
    assert (end.status, end.legal_moves()) == (Status.WON, [])
    with pytest.raises(IllegalMoveError, match="already won") as refusal:
        upcard.replay(game, deal.number, [*deal.line, "s"])
    assert refusal.value.at == len(deal.line) + 1


def test_a_deal_by_cards_is_the_deal_by_number(game):
    assert upcard.deal(game.name.upper(), " ".join(game.cards(5)).lower()) == upcard.deal(game, 5)


def test_positions_cross_between_processes(game):
    position = random_walk(game, 3, steps=20)[0][-1]
    assert pickle.loads(pickle.dumps(position)) == position


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(move=st.text() | st.from_regex(r"[0-9hwsa-dCS]{1,2}-[0-9hwsa-dCS]{1,2}(x[0-9]{1,2})?"))
def test_any_text_is_played_or_refused_with_a_reason(game, move):
    try:
        outcome = upcard.deal(game, 1).play(move).count == 1
    except MoveError as refusal:
        outcome = bool(refusal.reason)
    assert outcome
