"""Between the rules' positions and lines, and the generic search."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from upcard.kernels.network import NO_TRACE, WIDTH, WON, Floats, Trace
from upcard.kernels.stopping import checkpoint
from upcard.players.generic.search import NO_NODE, Search, explore, new_search, play_out
from upcard.players.model import load_model
from upcard.players.odds import to_chance
from upcard.rules import Game, Position, shows_card
from upcard.rules.notation import Line
from upcard.solvers.generic.encoder import encode
from upcard.solvers.generic.encoding import Record
from upcard.solvers.generic.notation import write_line
from upcard.solvers.generic.weights import weights_for

COSTS = Path(__file__).with_name("costs.json")
"""The weights of the solver's cost, as `training/costs.py` tunes them for blind play."""
BEFORE_RESIGNING = 20
"""How many times further to search."""
LEAST_BEFORE_RESIGNING = 1500
THOROUGH = 1000
"""A search this large that finds no plan tries again with no move left out."""


class Searched(NamedTuple):
    nodes: np.ndarray
    best: int

    def log_odds(self, ending: int) -> float:
        return -WON if ending == NO_NODE else float(self.nodes["value"][self.nodes["leaf"][ending]])

    @property
    def chance(self) -> float:
        return to_chance(self.log_odds(self.best))


def find(position: Position, budget: int) -> Searched:
    checkpoint()
    game, (view, under) = position.game, encode(position)
    search = _new_search(game, budget, BEFORE_RESIGNING * budget)
    search.tables["under"][0] = under
    count, best = explore(search, view, network_of(game), weights_for(game.rules, COSTS))
    if best == NO_NODE and budget >= THOROUGH:
        search.settings["prunings"] = 0
        count, best = explore(search, view, network_of(game), weights_for(game.rules, COSTS))
    return Searched(search.nodes[:count], best)


def play_blind(
    start: Position,
    network: Floats,
    nodes: int,
    noise: float,
    seed: int,
    trace: Trace = NO_TRACE,
    steer: float = 0.0,
    costs: Record = None,
) -> tuple[float, int]:
    """The share of the cards that one game clears, and how much of the trace it fills."""
    search = _new_search(start.game, nodes, max(BEFORE_RESIGNING * nodes, LEAST_BEFORE_RESIGNING))
    search.settings[["noise", "seed", "steer"]] = noise, seed, steer
    truth, view = encode(start), encode(start, hide_unseen=True).rules
    search.tables["under"][0] = truth.under
    costs = weights_for(start.game.rules, COSTS) if costs is None else costs
    return play_out(search, truth.rules, view, network, costs, *trace)


def line_to(start: Position, nodes: np.ndarray, node: int) -> Line:
    return until_shown(start, moves_to(start, nodes, node))


def moves_to(start: Position, nodes: np.ndarray, node: int) -> Line:
    moves = []
    while node:
        moves.append(int(nodes["move"][node]))
        node = nodes["parent"][node]
    return write_line(start, reversed(moves))


def until_shown(start: Position, line: Line) -> Line:
    position = start
    for made, move in enumerate(line, 1):
        if shows_card(start, position := position.play(move)):
            return line[:made]
    return line


def network_of(game: Game) -> Floats:
    return load_model("generic", game).weights.reshape(-1, WIDTH)


def _new_search(game: Game, size: int, most: int) -> Search:
    return new_search(size, most, [card.ordinal for card in game.pack])
