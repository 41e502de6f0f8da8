"""Choosing among moves by trying each on the same shuffles of the unseen cards."""

import zlib
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.stopping import checkpoint
from upcard.players.interface import Estimate, Plan
from upcard.rules import Observation, Position, shows_card

Results = NDArray[np.float64]
"""A row for each move and a column for each shuffle: 1 for a win, and little or nothing else."""
Trial = Callable[[Position, Sequence[str], range], Results]
"""Tries some moves on the shuffles that some seeds give."""

STOCKS = 12
CONFIDENCE = 2.2
"""A move is dropped once it trails by this many standard errors."""
PREFERENCE = 0.002
"""What a move must gain to be chosen over one that is listed earlier."""


def seed_of(position: Position) -> int:
    """A seed that follows from the cards in a position whose unseen ones are unknown."""
    return zlib.crc32("/".join(map("".join, position.state.piles)).encode()) << 20


def with_stocks(position: Position) -> list[Position]:
    """A position with its stock and its waste filled in, in `STOCKS` ways."""
    random, observation = Random(seed_of(position)), Observation(position)
    engine, worlds = position.game.engine, []
    for _ in range(STOCKS):
        state, sample = position.state, observation.sample(random).state
        for pile in (engine.stock, engine.waste):
            state.piles[pile], state.unseen[pile] = sample.piles[pile], 0
        worlds.append(Position(position.game, state))
    return worlds


def race(
    position: Position, moves: Sequence[str], trial: Trial, least: int, most: int
) -> tuple[str, float]:
    """The best move and its chance. The shuffles double until one move is clearly ahead."""
    seed = seed_of(position)
    results = trial(position, moves, range(seed, seed + least))
    while True:
        checkpoint()
        tried = results.shape[1]
        best = int(np.argmax(results.mean(axis=1) - PREFERENCE * np.arange(len(moves))))
        behind = results[best] - results
        # The added win and loss keep a few equal results from passing for certainty.
        noise = np.sqrt((behind.var(axis=1) + 1 / tried) / tried)
        alive = np.flatnonzero(behind.mean(axis=1) < CONFIDENCE * noise)
        if len(alive) == 1 or 2 * tried > most:
            return moves[best], _chance(results[best])
        moves = [moves[index] for index in alive.tolist()]
        more = trial(position, moves, range(seed + tried, seed + 2 * tried))
        results = np.hstack([results[alive], more])


def plan_by_racing(
    position: Position,
    candidates: Callable[[Position], list[str]],
    trial: Trial,
    least: int,
    most: int,
) -> Plan:
    """Choose move after move until a card shows. No position may be able to recur."""
    line: list[str] = []
    start, chance = position, 0.0
    while not shows_card(start, position) and (moves := candidates(position)):
        move, chance = race(position, moves, trial, least, most)
        line.append(move)
        position = position.play(move)
    return Plan(tuple(line), chance)


def estimates(position: Position, moves: Sequence[str], trial: Trial, count: int) -> list[Estimate]:
    seed = seed_of(position)
    chances = map(_chance, trial(position, moves, range(seed, seed + count)))
    return [Estimate(chance, (chance * (1 - chance) / count) ** 0.5) for chance in chances]


def best_chance(position: Position, moves: Sequence[str], trial: Trial, count: int) -> float:
    return max(each.chance for each in estimates(position, moves, trial, count)) if moves else 0.0


def _chance(results: Results) -> float:
    return float((np.count_nonzero(results == 1) + 0.25) / (len(results) + 0.5))
