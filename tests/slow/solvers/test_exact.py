"""TriPeaks and Pyramid promise a true verdict and a shortest line from any position."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from support.search import plain_search

from upcard.rules import deal
from upcard.solvers import Budget, Verdict, pyramid, search, solve
from upcard.solvers.shapes import cover_masks, list_shapes

GAMES = ["tripeaks", "pyramid"]
LONG_PYRAMID_SEARCH = 1_000_003


def after_careless_play(game, number):
    """A late position: most of a winning line, or of a random one, with slips on the way."""
    rng = random.Random(number)
    position, cards_left = deal(game, number), rng.randint(3, 14)
    line = list(solve(position).line)
    while sum(map(len, position.tableau)) > cards_left and (moves := position.legal_moves()):
        if line and rng.random() < 0.9:
            position = position.play(line.pop(0))
        else:
            position = position.play(rng.choice(moves))
            line = list(solve(position).line)
    return position


@pytest.mark.parametrize("game", GAMES)
def test_verdicts_and_lengths_equal_those_of_a_plain_search(game):
    verdicts = []
    for number in range(1, 151):
        position = after_careless_play(game, number)
        with suppress(OverflowError):
            fewest = plain_search(position, limit=3000)
            solution = solve(position)
            assert (len(solution.line) if solution.shortest else None) == fewest, number
            verdicts.append(solution.verdict)
    assert verdicts.count(Verdict.WINNABLE) >= 30
    assert verdicts.count(Verdict.UNWINNABLE) >= 20
    assert Verdict.UNKNOWN not in verdicts


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("number", range(1, 9))
def test_the_best_move_brings_the_win_exactly_one_move_nearer(game, number):
    position = deal(game, number)
    solution = solve(position)
    replies = [solve(position.play(move)) for move in position.legal_moves()]
    lengths = [len(reply.line) + 1 for reply in replies if reply.verdict is Verdict.WINNABLE]
    assert len(solution.line) == min(lengths, default=0)


@pytest.mark.parametrize("game", GAMES)
def test_polish_and_threads_change_no_answer(game):
    positions = [deal(game, number) for number in range(1, 21)]
    with ThreadPoolExecutor(4) as threads:
        quick = list(threads.map(lambda position: solve(position, quick=True), positions))
    assert quick == [solve(position) for position in positions]


@pytest.mark.parametrize(("game", "count"), [("tripeaks", 22_932), ("pyramid", 1430)])
def test_every_shape_is_listed_once(game, count):
    masks = list_shapes(cover_masks(deal(game, 1).game.rules)).masks.tolist()
    assert len(set(masks)) == len(masks) == count
    assert (masks[0], masks[-1]) == (2**28 - 1, 0)


def test_pyramid_gives_no_verdict_past_its_deadline():
    position = deal("pyramid", LONG_PYRAMID_SEARCH)
    assert search(position, Budget(deadline=0)).verdict is Verdict.UNKNOWN


def test_pyramid_gives_no_verdict_past_its_size(monkeypatch):
    monkeypatch.setattr(pyramid, "MOST_NODES", pyramid.FIRST_ROOM)
    assert solve(deal("pyramid", LONG_PYRAMID_SEARCH)).verdict is Verdict.UNKNOWN
