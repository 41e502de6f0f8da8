"""Each solver keeps to its budget and to its clock, in positions that no deal would give."""

import tracemalloc
from itertools import count

import pytest

from upcard import GAMES, Verdict
from upcard.solvers import Budget, prepare, search


def heaped(name, number, columns):
    cards = GAMES[name].cards(number)
    return GAMES[name].position({str(at + 1): cards[at::columns] for at in range(columns)})


HARD = {
    "freecell": lambda: heaped("freecell", 6, 1),
    "spider": lambda: heaped("spider-4", 2, 2),
    "generic": lambda: heaped("bakers-game", 3, 1),
    "klondike": lambda: GAMES["klondike-1"].deal(246),
    "pyramid": lambda: GAMES["pyramid"].deal(5),
}


@pytest.fixture(params=HARD)
def position(request):
    position = HARD[request.param]()
    prepare(position.game)
    return position


def test_a_small_effort_gives_up_in_little_memory(position):
    tracemalloc.start()
    try:
        solution = search(position, Budget(0, thorough=False, effort=1 / 64))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert solution.verdict is Verdict.UNKNOWN
    assert peak < 8 << 20


def test_a_search_ends_at_the_reading_of_the_clock_that_is_late(position):
    readings = count()
    assert search(position, Budget(deadline=3, clock=readings.__next__)).verdict is Verdict.UNKNOWN
    assert next(readings) < 10
