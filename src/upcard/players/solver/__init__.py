"""Where nothing is hidden, the solver is the player."""

from collections.abc import Sequence

import numpy as np

from upcard import solvers
from upcard.players.interface import LIGHT, Estimate, Plan
from upcard.players.registry import GENERIC, load_player
from upcard.players.solver import modest
from upcard.rules import Game, Observation, Position
from upcard.rules.cards import PACK
from upcard.rules.notation import Line
from upcard.rules.tables import Build
from upcard.solvers import Budget, Verdict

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
    """A solver has no modest setting, so an opening with free cells gets a simple player."""
    game, build = start.game, start.game.rules.tableau.accepts
    piles, supermoves = (
        start.state.piles[: game.engine.reserve],
        isinstance(build, Build) and build.supermoves,
    )
    if not supermoves or game.rules.draw or len(game.pack) != modest.CARDS:
        return load_player(GENERIC).quick_wins(start, seeds, careful)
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
