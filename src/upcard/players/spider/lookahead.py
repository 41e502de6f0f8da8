"""Choosing among a search's best endings by what can be done once their new cards show.

The network judges an ending with those cards unknown. A short search after each of many cards that
might come judges it better.
"""

import math
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.network import Floats
from upcard.players.calibration import to_chance
from upcard.players.spider import search
from upcard.players.spider.columns import COLUMNS, SUITS, Buffers, Table, new_table
from upcard.players.spider.notation import new_line, new_search
from upcard.rules import Observation

ENDINGS = 6
WINDOW = 0.4
"""How far an ending may trail the best, in log-odds."""
SURE = 5.0
"""Above these log-odds the choice hardly matters."""
NODES = 600
CARD_SAMPLES, DEAL_SAMPLES = 13, 26
"""In each round, after which the worse half of the endings is dropped."""
PRIOR = 0.3
"""The weight that the network's own opinion keeps."""
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2

Cards = NDArray[np.int8]


class _Ending:
    def __init__(self, buffers: Buffers, index: int) -> None:
        state, node = buffers.state[0], buffers.nodes[index]
        behind = (state["best_score"] - node["score"]) / search.TRUST
        self.index, self.table = index, _table_at(buffers, index)
        self.is_deal = not node["turned"]
        self.deals_left = state["deals"] - self.is_deal
        self.prior = to_chance(state["best_value"] - behind)
        self.sampled: list[float] = []

    def chance(self) -> float:
        return PRIOR * self.prior + (1 - PRIOR) * fmean(self.sampled)

    def showing(self, cards: Cards) -> Table:
        """The table once the first of these cards have been dealt, or have turned up."""
        held, heights, face_down = self.table
        if self.is_deal:
            places, heights = np.arange(COLUMNS), heights + 1
        else:
            turned = (heights == face_down) & (heights > 0)
            places, face_down = np.flatnonzero(turned), face_down - turned
        held[places, heights[places] - 1] = cards[: len(places)]
        return Table(held, heights, face_down)


def best_ending(observation: Observation, buffers: Buffers, network: Floats) -> int:
    """`buffers` hold a search that has found an ending from the observation's position."""
    if buffers.state["best_value"][0] > SURE:
        return int(buffers.state["best"][0])
    endings = [_Ending(buffers, index) for index in _shortlist(buffers)]
    samples = DEAL_SAMPLES if any(ending.is_deal for ending in endings) else CARD_SAMPLES
    unseen = np.array([card.ordinal for card in observation.unseen], np.int8)
    random = np.random.default_rng(abs(int(buffers.nodes["key"][0])))
    short, line = new_search(observation.position, NODES), new_line()
    while len(endings) > 1:
        for _ in range(samples):
            cards = _shuffled(unseen, len(endings[0].sampled), random)
            for ending in endings:
                short.state["deals"] = ending.deals_left
                search.plan(short, network, ending.showing(cards), NODES, line)
                ending.sampled.append(to_chance(short.state["best_value"][0]))
        endings = sorted(endings, key=_Ending.chance, reverse=True)[: (len(endings) + 1) // 2]
    return endings[0].index


def _shortlist(buffers: Buffers) -> list[int]:
    """The best endings that differ in the ranks on top, or in the cards that they turn up."""
    state = buffers.state[0]
    scores = buffers.nodes["score"][: state["nodes"]]
    near = np.flatnonzero(scores >= state["best_score"] - WINDOW * search.TRUST)
    near = near[np.argsort(-scores[near], kind="stable")]
    columns = buffers.columns[buffers.nodes["columns"][near]]
    tops = np.where(columns["runs"], columns["tail"], columns["top"])
    _, firsts = np.unique(np.sort(tops), axis=0, return_index=True)
    return [int(index) for index in near[np.sort(firsts)[:ENDINGS]]]


def _table_at(buffers: Buffers, index: int) -> Table:
    table = new_table()
    for place, run in enumerate(buffers.columns[buffers.nodes["columns"][index]]):
        table.heights[place], table.face_down[place] = run["cards"], run["face_down"]
        while run["runs"]:
            ranks = np.arange(run["head"], run["tail"] - 1, -1)
            height = int(run["cards"])
            table.cards[place, height - len(ranks) : height] = ranks * SUITS + run["suit"]
            run = buffers.columns[run["below"]]
    return table


def _shuffled(unseen: Cards, sample: int, random: np.random.Generator) -> Cards:
    """The first cards of successive samples spread evenly over the sorted unseen ones."""
    first = int((sample + 0.5) * _GOLDEN_RATIO % 1 * len(unseen))
    return np.append(unseen[first], random.permutation(np.delete(unseen, first)))
