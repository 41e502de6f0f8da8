"""Pyramid: while the stock has unseen cards, each move is searched on shuffles of them.

After one pass nothing is hidden, and the solver plays.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from upcard.players import sampling, solver
from upcard.players.interface import Estimate, Plan
from upcard.players.pyramid.lookahead import play_modestly, try_state
from upcard.rules import Game, Observation, Position
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, Line, parse_move
from upcard.solvers.pyramid import pairs_of, state_of, tables_of
from upcard.solvers.pyramid import search as astar

FEWEST_SHUFFLES, MOST_SHUFFLES = 24, 192
CAREFUL_SHUFFLES = 2
NODES = 4096


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    weigh(Observation(game.deal(1)), [DRAW], 0.01)


def plan(observation: Observation, effort: float) -> Plan:
    if not observation.unseen:
        return solver.plan(observation, effort)
    least = max(round(FEWEST_SHUFFLES * effort**0.5), 2)
    most = round(MOST_SHUFFLES * effort)
    return sampling.plan_by_racing(observation.position, _candidates, _trial, least, most)


def value(position: Position, effort: float) -> float:
    if not position.unseen_count:
        return solver.value(position, effort)
    return sampling.best_chance(position, _candidates(position), _trial, _shuffles(effort) // 2)


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    if not observation.unseen:
        return solver.weigh(observation, moves, effort)
    return sampling.estimates(observation.position, moves, _trial, _shuffles(effort))


def foresee(position: Position, effort: float) -> Line:
    return ()


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    if careful:
        return sum(_wins_carefully(start, CAREFUL_SHUFFLES + seed % 8) for seed in seeds)
    deal, state = tables_of(start), state_of(start)
    shape, slots = (state & astar.LAYOUT_MASK) >> astar.SHAPE, state & astar.SLOT_MASK
    top, redeals = len(start.waste), start.redeals_left or 0
    return sum(play_modestly(deal, shape, slots, top, redeals, seed) for seed in seeds)


def _wins_carefully(position: Position, shuffles: int) -> bool:
    """Another count of shuffles settles close choices otherwise."""
    while position.unseen_count and not position.won:
        seen = Observation(position).position
        if not (line := sampling.plan_by_racing(seen, _candidates, _trial, shuffles, 0).line):
            return False
        position = position.replay(line)
    return position.won or solver.value(position, 1.0) == 1


def _shuffles(effort: float) -> int:
    return max(round(4 * MOST_SHUFFLES * effort), 4)


def _candidates(position: Position) -> list[str]:
    """A king alone, if one is in play. Else each pair once, and last the draw."""
    if any(pile.cards[-1:] == (UNKNOWN,) for pile in position.piles().values()):
        return []
    moves = [parse_move(move) for move in position.legal_moves()]
    kings = [move.text for move in moves if move.target == HOME]
    pairs = [move for move in moves if move.source < move.target]
    pairs.sort(key=lambda move: len({move.source, move.target} & {STOCK, WASTE}))
    return kings[:1] or [move.text for move in pairs + [move for move in moves if not move.target]]


def _trial(position: Position, moves: Sequence[str], seeds: range) -> sampling.Results:
    observation = Observation(position)
    results = np.zeros((len(moves), len(seeds)))
    filled = observation.sample(Random(0))
    for index, move in enumerate(moves):
        # A move that takes cards from the stock or waste renumbers the slots, so each is laid out.
        child = position.play(move)
        slots = child.waste + child.stock
        deal = tables_of(filled.play(move))
        deal.slot_ranks[: len(slots)] = [card.rank or -1 for card in slots]
        search = astar.Search(
            np.zeros(NODES, astar.NODE),
            np.zeros(astar.PRIORITIES, np.int32),
            np.zeros(2 * NODES, np.int64),
            np.zeros(1, astar.PROGRESS),
        )
        unseen = np.array([card.rank for card in observation.unseen], np.int64)
        heap = np.zeros(NODES + 1, np.int64)
        state, pairs = state_of(child), pairs_of(filled.play(move))
        try_state(search, deal, heap, unseen, state, pairs, seeds.start, results[index])
    return results
