"""TriPeaks and Golf: each move is tried by blind play-outs on shuffles of the unseen cards."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.players import sampling
from upcard.players.interface import Estimate, Plan
from upcard.players.model import load_model
from upcard.players.tripeaks import playout
from upcard.players.tripeaks.playout import RANKS, TABLE, Numbers, try_moves
from upcard.rules import Card, Game, Observation, Position
from upcard.rules.notation import DRAW, Line, parse_move
from upcard.rules.tables import Neighbour

FEWEST_SHUFFLES, MOST_SHUFFLES = 256, 4096
MODEST_NOISE, CAREFUL_NOISE = 3.0, 0.7


def warm_up(game: Game) -> None:
    weigh(Observation(game.deal(1)), [DRAW], 0.01)


def plan(observation: Observation, effort: float) -> Plan:
    least = max(round(FEWEST_SHUFFLES * effort**0.5), 8)
    most = round(MOST_SHUFFLES * effort)
    return sampling.plan_by_racing(observation.position, _candidates, trial, least, most)


def value(position: Position, effort: float) -> float:
    return sampling.best_chance(position, _candidates(position), trial, _shuffles(effort))


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    return sampling.estimates(observation.position, moves, trial, _shuffles(effort))


def foresee(position: Position, effort: float) -> Line:
    """The longest chain among the known cards."""
    moves = [move for move in position.legal_moves() if move != DRAW]
    chains = [(move, *foresee(position.play(move), effort)) for move in moves]
    return max(chains, key=len, default=())


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    """The play-outs' own way of choosing, with errors."""
    tables, cards = lay_out(start), hidden_ranks(start)
    results, first = np.zeros((1, len(seeds))), np.array([playout.CHOOSE])
    noise = CAREFUL_NOISE if careful else MODEST_NOISE
    try_moves(tables, cards, cards.copy(), first, seeds.start, noise, results)
    return int(np.count_nonzero(results == 1))


def _shuffles(effort: float) -> int:
    return max(round(2 * MOST_SHUFFLES * effort), 8)


def hidden_ranks(position: Position) -> Numbers:
    """The stock in drawing order, then the face-down places."""
    piles = zip(position.tableau, position.face_down, strict=True)
    return _ranks([*position.stock, *(card for pile, hidden in piles for card in pile[:hidden])])


def lay_out(position: Position) -> NDArray[Any]:
    """A place of a shape keeps its number. The cards of columns are numbered in turn."""
    tables = np.zeros(1, TABLE)
    table, piles, shape = tables[0], position.tableau, position.game.engine.covers
    covers: list[Sequence[int]] = list(shape)
    left = hidden = 0
    for pile, first, face_down in zip(piles, _firsts(position), position.face_down, strict=False):
        left |= (1 << len(pile)) - 1 << first
        hidden |= (1 << face_down) - 1 << first
        table["ranks"][first : first + len(pile)] = _ranks(pile)
        if not shape:
            covers += [
                range(at + 1, first + len(pile))[:1] for at in range(first, first + len(pile))
            ]
    under, buried = [0] * len(covers), [0] * len(covers)
    for place, above in enumerate(covers):
        for cover in above:
            under[cover] |= 1 << place
            buried[cover] |= 1 << place | buried[place]
    table["covers"][: len(covers)] = [sum(1 << cover for cover in above) for above in covers]
    table["under"][: len(covers)] = under
    table["buries"][: len(covers)] = [places.bit_count() for places in buried]
    waste = position.game.rules.cleared.accepts
    assert isinstance(waste, Neighbour)
    table["neighbours"] = (np.arange(RANKS)[:, None] + (-1, 1)) % (RANKS + (not waste.wrap))
    if waste.stop:
        table["neighbours"][RANKS - 1] = RANKS
    table["weights"] = load_model("tripeaks", position.game).weights
    table["left"], table["hidden"] = left, hidden
    table["top"], table["stock"] = position.waste[-1].rank - 1, len(position.stock)
    return tables


def _firsts(position: Position) -> Sequence[int]:
    """The place of each pile's lowest card."""
    if position.game.engine.covers:
        return range(len(position.tableau))
    return list(accumulate(map(len, position.tableau), initial=0))


def _ranks(cards: Iterable[Card]) -> Numbers:
    return np.array([card.rank - 1 for card in cards], np.int64)


def _candidates(position: Position) -> list[str]:
    return sorted(position.legal_moves(), key=lambda move: move == DRAW)


def trial(position: Position, moves: Sequence[str], seeds: range) -> sampling.Results:
    firsts = _firsts(position)
    places = np.full(len(moves), playout.DRAW)
    for index, move in enumerate(moves):
        if move != DRAW:
            pile = int(parse_move(move).source) - 1
            places[index] = firsts[pile] + len(position.tableau[pile]) - 1
    unseen, results = _ranks(Observation(position).unseen), np.zeros((len(moves), len(seeds)))
    try_moves(lay_out(position), unseen, unseen.copy(), places, seeds.start, 0.0, results)
    return results
