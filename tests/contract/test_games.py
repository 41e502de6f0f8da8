"""What every game promises, whatever its rules."""

import pickle
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.positions import WITH_EACH_OPTION, a_win, random_walk

import upcard
from upcard import IllegalMoveError, MoveError, Status
from upcard.formats.records import parse_record
from upcard.rules import Observation, seen_pack, shows_card
from upcard.rules.notation import format_move

pytestmark = pytest.mark.parametrize("game", WITH_EACH_OPTION, ids=lambda game: game.key)


def accepts(position, move):
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True


def test_play_accepts_exactly_the_listed_moves(game):
    for position in random_walk(game, 7)[0][:: 70 if game.options else 30]:
        names = {*position.piles(), "29", "h", "a", "r"}
        sizes = {name: len(pile.cards) - pile.face_down for name, pile in position.piles().items()}
        every = ["s"] + [
            format_move(source, target, size)
            for source, target in product(names, names)
            for size in range(1, min(sizes.get(source, 0), 20 if source.isdigit() else 1) + 2)
        ]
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
    number, line = a_win(game.default)
    end = upcard.replay(game.default, number, line)
    assert (end.status, end.legal_moves()) == (Status.WON, [])
    with pytest.raises(IllegalMoveError, match="already won") as refusal:
        upcard.replay(game.default, number, [*line, "s"])
    assert refusal.value.at == len(line) + 1


def test_a_deal_by_cards_is_the_deal_by_number(game):
    cards = " ".join(game.default.cards(5)).lower()
    assert upcard.deal(game.name.upper(), cards, options=game.options) == upcard.deal(game, 5)


def test_positions_cross_between_processes(game):
    position = random_walk(game, 3, steps=20)[0][-1]
    assert pickle.loads(pickle.dumps(position)) == position


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(move=st.text() | st.from_regex(r"[0-9hwsa-dCS]{1,2}-[0-9hwsa-dCS]{1,2}(x[0-9]{1,2})?"))
def test_any_text_is_played_or_refused_with_a_reason(game, move):
    try:
        outcome = upcard.deal(game, 1).play(move).count == 1
    except MoveError as refusal:
        outcome = bool(refusal.reason)
    assert outcome


def test_any_position_reads_back_from_its_record(game):
    for position in random_walk(game, 5)[0][::9]:
        for written in (position, Observation(position).position):
            again = parse_record(written.record()).start
            assert (again, again.record()) == (written, written.record())
            assert again.legal_moves() == position.legal_moves()


def test_an_observation_holds_exactly_the_cards_that_have_been_face_up(game):
    positions, moves = random_walk(game, 2, steps=70)
    # Twins are told apart by giving every card of the deal an object of its own.
    cards = tuple(map(upcard.Card, game.cards(2)))
    position, seen = game.lay_out(cards), set()
    for count in range(len(positions)):
        before = len(seen)
        seen |= {id(card) for pile, down in position.piles().values() for card in pile[down:]}
        assert seen_pack(cards, position) == tuple(c if id(c) in seen else "??" for c in cards)
        assert not count or shows_card(*positions[count - 1 : count + 1]) == (len(seen) > before)
        position = position.replay(moves[count : count + 1])


def test_every_sample_agrees_with_what_was_seen(game):
    positions, moves = random_walk(game, 4, steps=25)
    observation = Observation(positions[0], moves)
    starts = [observation.sample_start(random.Random(seed)) for seed in range(3)]
    for start in starts:
        assert sorted(card for pile in start.state.piles for card in pile) == sorted(game.pack)
        again = Observation(start, moves)
        assert (again.start, again.position) == (observation.start, observation.position)
    assert len(set(starts)) > 1 or len(observation.unseen) < 4
