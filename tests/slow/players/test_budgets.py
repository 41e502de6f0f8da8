"""Advice keeps to a budget in any legal position, and stops when nobody waits for it."""

import random
import threading

import pytest
from support.positions import EACH_KIND

from upcard import GAMES, Observation, advise, solvers
from upcard.kernels.stopping import StoppedError, stopped_by
from upcard.players import planning, spider


def heaped(name, columns):
    """The whole pack face up in a few columns, where no search comes to an end."""
    game = GAMES[name]
    cards = random.Random(1).sample(game.pack, len(game.pack))
    return game.position({str(at + 1): " ".join(cards[at::columns]) for at in range(columns)})


@pytest.mark.parametrize(("name", "columns"), [("spider-4", 2), ("freecell", 1)])
def test_advice_in_a_heap_of_cards_spends_little_more_than_one_search(name, columns, monkeypatch):
    efforts = []

    def undecided(position, budget):
        efforts.append(budget.effort)
        assert not budget.thorough
        return solvers.Solution(solvers.Verdict.UNKNOWN)

    monkeypatch.setattr(solvers, "search", undecided)
    monkeypatch.setitem(spider.NODES, 4, 2000)
    start, moves = heaped(name, columns), []
    for _ in range(8):
        moves += start.replay(moves).legal_moves()[-1:]
    advise(Observation(start, moves))
    planning.fresh_plan.cache_clear()
    assert 1 <= sum(efforts) <= 2.5


@pytest.mark.parametrize("game", EACH_KIND.values(), ids=EACH_KIND)
def test_unwanted_advice_stops_at_its_next_search(game):
    class Later(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 1

    planning.fresh_plan.cache_clear()
    with stopped_by(event := Later()), pytest.raises(StoppedError):
        advise(Observation(game.deal(7)))
    assert event.asked == 2
