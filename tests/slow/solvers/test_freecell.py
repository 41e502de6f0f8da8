import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import pytest
from support.search import plain_search

from upcard.rules import deal
from upcard.solvers import Budget, Verdict, freecell, search, solve

LOST_DEALS = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]


def random_play(number, start=0):
    """The positions of random moves, made after the start of a winning line."""
    rng = random.Random(number)
    position = deal("freecell", number)
    position = position.replay(solve(position, quick=True).line[:start])
    for _ in range(30):
        yield position
        if not (moves := position.legal_moves()):
            return
        position = position.play(rng.choice(moves))


def is_called_lost(position):
    return solve(position, quick=True).verdict is Verdict.UNWINNABLE


def test_quick_wins_the_first_thousand_deals():
    verdicts = {solve(deal("freecell", number), quick=True).verdict for number in range(1, 1001)}
    assert verdicts == {Verdict.WINNABLE}


@pytest.mark.parametrize("number", LOST_DEALS)
def test_the_known_lost_deals_are_proven_lost(number):
    assert solve(deal("freecell", number)).verdict is Verdict.UNWINNABLE


@pytest.fixture(scope="module")
def just_lost():
    """The first position of each random game that the solver calls lost: the likeliest errors."""
    games = (random_play(number, start=number % 30) for number in range(1, 401))
    firsts = (next(filter(is_called_lost, positions), None) for positions in games)
    return [position for position in firsts if position]


def test_a_plain_search_confirms_lost_positions(just_lost):
    confirmed = 0
    for position in just_lost[:100]:
        with suppress(OverflowError):
            assert plain_search(position, limit=600) is None
            confirmed += 1
    assert confirmed >= 50


def test_no_move_wins_from_a_lost_position(just_lost):
    assert len(just_lost) >= 150
    for position in just_lost:
        assert all(is_called_lost(position.play(move)) for move in position.legal_moves())


@pytest.mark.parametrize("number", range(1, 9))
def test_any_position_gets_one_verdict_and_polish_only_shortens(number):
    for position in random_play(number, start=10 * number):
        quick, hint = solve(position, quick=True), search(position, Budget(polish=0.01))
        assert quick.verdict is hint.verdict is not Verdict.UNKNOWN
        assert len(hint.line) <= len(quick.line)


def test_default_lines_are_short():
    lengths = [len(solve(deal("freecell", number)).line) for number in range(1, 11)]
    assert sum(lengths) / len(lengths) < 82


def test_a_line_is_called_shortest_only_when_every_move_goes_home():
    position = deal("freecell", 1)
    solution = solve(position)
    assert not solution.shortest
    ending = solve(position.replay(solution.line[:-4]))
    assert (len(ending.line), ending.shortest) == (4, True)


def test_threads_get_the_same_answers():
    def answer(number):
        return search(deal("freecell", number), Budget(polish=0.05))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answer, range(1, 21))) == [answer(n) for n in range(1, 21)]


def test_a_search_cut_short_proves_nothing(monkeypatch):
    position = deal("freecell", LOST_DEALS[0])
    assert search(position, Budget(deadline=0)).verdict is Verdict.UNKNOWN
    monkeypatch.setattr(freecell, "MOST_NODES", 4096)
    assert solve(position).verdict is Verdict.UNKNOWN


def test_a_deadline_during_the_beam_keeps_the_first_line():
    position = deal("freecell", 2)
    hurried = search(position, Budget(deadline=2, clock=count().__next__))
    assert hurried == solve(position, quick=True) != solve(position)
