"""Where nothing is hidden, the solver is the player."""

from collections.abc import Sequence

import numpy as np

from upcard import solvers
from upcard.players.interface import LIGHT, Estimate, Plan
from upcard.players.solver import modest
from upcard.rules import Game, Observation, Position
from upcard.rules.cards import PACK
from upcard.rules.notation import Line
from upcard.rules.tables import Build
from upcard.rules.vocabulary import unknown_terms
from upcard.solvers import Budget, Verdict, generic
from upcard.solvers.generic.encoder import encode
from upcard.solvers.generic.moves import DEADLOCKS, SOUND_PRUNINGS, UNLIKELY_MOVES
from upcard.solvers.generic.weights import shaken, weights_for

SMALLEST_SEARCH, GROWTH = 200, 1.7

ESTIMATES = {
    Verdict.WINNABLE: Estimate(1.0, 0.0),
    Verdict.UNWINNABLE: Estimate(0.0, 0.0),
    Verdict.UNKNOWN: Estimate(0.5, 0.5),
}


def warm_up(game: Game) -> None:
    solvers.prepare(game)


def plan(observation: Observation, effort: float) -> Plan:
    # Only advice at full effort is worth a short line.
    budget = Budget(0.5 if effort >= 1 else 0.0, thorough=False, effort=max(effort, LIGHT))
    solution = solvers.search(observation.position, budget)
    return Plan(solution.line, float(solution.verdict is Verdict.WINNABLE))


def value(position: Position, effort: float) -> float:
    return _estimate(position, effort).chance


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    return [_estimate(observation.position.play(move), effort) for move in moves]


def _estimate(position: Position, effort: float) -> Estimate:
    budget = Budget(polish=0.0, thorough=False, effort=max(effort, LIGHT))
    return ESTIMATES[solvers.search(position, budget).verdict]


def foresee(position: Position, effort: float) -> Line:
    return ()


def quick_wins(start: Position, seeds: range, careful: bool) -> int:
    """A solver is never modest: FreeCell's kin get a simple player, the rest small searches."""
    game, build = start.game, start.game.rules.tableau.accepts
    piles = start.state.piles[: game.engine.reserve]
    small = len(piles) <= modest.PILES and max(map(len, piles)) + modest.KING <= modest.TALLEST
    if not (small and game.engine.cells) or unknown_terms(game, modest.KNOWN):
        return sum(_wins_small_search(start, seed) for seed in seeds)
    rules, root = np.zeros(1, modest.RULES)[0], np.zeros(1, modest.NODE)[0]
    rules["columns"], rules["piles"] = game.engine.columns, len(piles)
    rules["kings_only"] = isinstance(build, Build) and build.gap == "king"
    goes_on = game.rules.parents(start.base)
    rules["goes_on"] = [[parent in goes_on[card] for parent in PACK] for card in PACK]
    root["home"] = start.heights
    for place, pile in enumerate(piles):
        root["heights"][place] = len(pile)
        root["cards"][place, : len(pile)] = [card.ordinal for card in pile]
    nodes = np.zeros(modest.NODES + modest.MOST_CHILDREN, modest.NODE)
    slots, heap = (
        np.zeros(2 << len(nodes).bit_length(), np.int32),
        np.zeros(len(nodes) + 1, np.int64),
    )
    wins = 0
    for seed in seeds:
        nodes[0] = root
        wins += modest.play(rules, nodes, slots, heap, seed)
    return wins


def _wins_small_search(start: Position, seed: int) -> bool:
    """Each seed has a size of its own, and misjudges positions in its own way."""
    rules = start.game.rules
    weights = shaken(weights_for(rules), seed)
    size = round(SMALLEST_SEARCH * GROWTH ** (seed % 10)) * rules.pack.copies**3
    # People do not see a deadlock coming.
    prunings = SOUND_PRUNINGS ^ DEADLOCKS | UNLIKELY_MOVES
    return generic.run(encode(start), weights, size, Budget(), prunings).moves is not None
