"""The grading players keep the rules, see no hidden card, and sort deals by how hard they are."""

import random
import subprocess
import sys
from statistics import fmean

import pytest

from upcard.pools import Grade
from upcard.pools.grading import PLAY_OUTS, rate
from upcard.pools.grading.play import play_outs, played_line
from upcard.rules import GAMES, Card

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_play_outs_are_legal_and_win_only_when_the_rules_say_so(game):
    for number in range(1, 61):
        start = game.deal(number)
        [reached] = play_outs(start, [number])
        assert 0 <= reached <= 1
        assert start.replay(played_line(start, number)).won == (reached == 1)


def unseen_places(game, cards, line):
    """The places in the pack of the cards that never showed. Spider's twins differ by identity."""
    seen, position = set(), game.lay_out(game, cards)
    for move in (*line, None):
        for pile in position.piles().values():
            seen.update(map(id, pile.cards[pile.face_down :]))
        position = position.play(move) if move else position
    return [place for place, card in enumerate(cards) if id(card) not in seen]


@pytest.mark.parametrize("name", [name for name in GAMES if name != "freecell"])
def test_the_next_move_does_not_depend_on_cards_that_have_not_shown(name):
    game, chance, parted_later = GAMES[name], random.Random(1), 0
    for number in range(1, 61):
        cards = tuple(map(Card, game.cards(number)))
        line = played_line(game.lay_out(game, cards), number)
        cut = chance.randrange(len(line) // 2)
        places = unseen_places(game, cards, line[:cut])
        moved = dict(zip(places, chance.sample(places, len(places)), strict=True))
        shuffled = tuple(cards[moved.get(place, place)] for place in range(len(cards)))

        other = played_line(game.lay_out(game, shuffled), number)
        assert other[: cut + 1] == line[: cut + 1]
        parted_later += other != line
    assert parted_later > 20


@every_game
def test_a_seed_decides_a_play_out(game):
    start = game.deal(2)
    lines = [played_line(start, seed) for seed in range(10)]
    assert lines == [played_line(start, seed) for seed in range(10)]
    assert len(set(lines)) > 1


@every_game
def test_every_grade_is_given_and_they_separate_on_fresh_play_outs(game):
    fresh = {grade: [] for grade in Grade}
    for number in range(1, 41):
        again = rate(game, number, first_seed=PLAY_OUTS)
        fresh[rate(game, number).grade].append(again.wins + again.progress)
    assert min(map(len, fresh.values())) >= 4
    assert fmean(fresh[Grade.EASY]) > fmean(fresh[Grade.MEDIUM]) > fmean(fresh[Grade.HARD])


def test_grading_and_the_coach_load_without_numba():
    code = "import sys, upcard.coach, upcard.pools.grading; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
