"""Where nothing is hidden, the solver is the player."""

from collections.abc import Sequence

from upcard import solvers
from upcard.players.interface import Estimate, Plan
from upcard.players.registry import GENERIC, load_player
from upcard.rules import Game, Observation, Position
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
    solution = solvers.search(observation.position, Budget(polish=0.5 if effort >= 1 else 0.0))
    return Plan(solution.line, float(solution.verdict is Verdict.WINNABLE))


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    children = map(observation.position.play, moves)
    return [ESTIMATES[solvers.search(child, Budget(polish=0.0)).verdict] for child in children]


def modest_wins(start: Position, seeds: range) -> int:
    return load_player(GENERIC).modest_wins(start, seeds)
