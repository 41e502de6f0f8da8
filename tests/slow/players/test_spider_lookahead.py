"""The tables that Spider's lookahead searches are those that the rules would reach."""

import numpy as np
import pytest

from upcard import Observation, autoplay, deal
from upcard.kernels.network import load_network
from upcard.players.spider import lookahead, search
from upcard.players.spider.notation import lay_out, new_line, new_search, write_line
from upcard.rules import shows_card
from upcard.rules.notation import DRAW

NETWORK = load_network("spider-2")


def searched(position, nodes):
    buffers = new_search(position, nodes)
    search.plan(buffers, NETWORK, lay_out(position), nodes, new_line())
    return buffers


def face_up(table):
    return [cards[down:height].tolist() for cards, height, down in zip(*table, strict=True)]


def steps(number):
    position = deal("spider-2", number)
    for move in autoplay(position, 1 / 64).line[:100]:
        yield position, move, (position := position.play(move))


@pytest.mark.parametrize("number", [1, 2])
def test_an_ending_with_the_true_cards_is_the_true_table(number):
    kinds = set()
    for before, move, after in steps(number):
        if not shows_card(before, after):
            continue
        seen = Observation(before).position
        ending = seen if move == DRAW else seen.play(move)
        columns = zip(ending.tableau, after.tableau, strict=True)
        new = [true[-1] for known, true in columns if known != true and known[-1:] != true[-1:]]
        cards = np.array([c.ordinal for c in (before.stock if move == DRAW else new)], np.int8)
        table = lookahead._Ending(searched(ending, 0), 0).showing(cards)
        assert face_up(table) == face_up(lay_out(after))
        assert table.face_down.tolist() == list(after.face_down)
        kinds.add(move == DRAW)
    assert kinds == {True, False}


def test_it_sometimes_overrules_the_network_and_its_plan_is_legal():
    overruled = 0
    for before, _, _ in list(steps(1))[::5]:
        observation, line = Observation(before), new_line()
        buffers = searched(observation.position, 1000)
        chosen = lookahead.best_ending(observation, buffers, NETWORK)
        assert chosen == lookahead.best_ending(observation, buffers, NETWORK)
        overruled += chosen != buffers.state["best"][0]
        buffers.state["best"] = chosen
        after = before.replay(write_line(line[: search.write_plan(buffers, line)]))
        assert shows_card(before, after) == bool(buffers.nodes["turned"][chosen])
    assert overruled
