"""Advice for one position, the judging of given moves, and whole games."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, NamedTuple

from upcard.locales import ENGLISH
from upcard.players.evaluator import weigh
from upcard.players.interface import LIGHT, Plan
from upcard.players.planning import current_plan, fresh_plan
from upcard.players.reasons import Reason, explain
from upcard.players.registry import player_for
from upcard.rules import Observation, Position
from upcard.rules.notation import DRAW, Line

MOST_CHOICES = 8
EFFORTS = (1 / 64, 1 / 16, 1 / 4, 1.0)
"""What advice against the clock tries in turn."""


class Choice(NamedTuple):
    move: str
    chance: float


@dataclass(frozen=True, slots=True)
class Advice:
    chance: float
    """How often this player wins from here."""
    line: Line = ()
    """The plan, up to the next move that shows a new card, or to the win."""
    reason: Reason | None = None
    choices: tuple[Choice, ...] = ()
    """The moves weighed, best first."""

    @property
    def move(self) -> str | None:
        """None when the game is won, or the player gives up."""
        return self.line[0] if self.line else None

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, Any]:
        """Ready for JSON."""
        record: dict[str, Any] = {"chance": round(self.chance, 4)}
        if self.reason:
            reason = self.reason.render(translations)
            record |= {"move": self.move, "reason": reason, "code": self.reason.code}
        choices = [{"move": move, "chance": round(chance, 4)} for move, chance in self.choices]
        return record | {"line": " ".join(self.line), "choices": choices}


class CoachGame(NamedTuple):
    won: bool
    line: Line


def advise(
    observation: Observation, seconds: float | None = None, *, choices: bool = True
) -> Advice:
    """What a player who knows only the seen cards should do.

    `seconds` trades strength for time, not counting the compiling of kernels on first use.
    Without `choices` no other move is weighed, which is quicker and leaves the plan the same.
    """
    position = observation.position
    if position.won:
        return Advice(1.0)
    player_for(position)
    effort, (line, chance) = _plan_in_time(observation, seconds)
    if not line:
        return Advice(chance)
    others = _rivals(position, Choice(line[0], chance), effort * LIGHT) if choices else []
    weighed = (Choice(line[0], chance), *sorted(others, key=lambda choice: -choice.chance))
    return Advice(chance, line, explain(position, line), weighed)


def autoplay(start: Position, effort: float = 1.0) -> CoachGame:
    """Play a game whose cards are all written out, with the unseen ones withheld and no undo."""
    line = tuple(move for plan in plans(start, effort) for move in plan.line)
    return CoachGame(start.replay(line).won, line)


def plans(position: Position, effort: float = 1.0) -> Iterator[Plan]:
    """Each plan of the game that `autoplay` plays."""
    while (plan := fresh_plan(Observation(position).position, effort)).line:
        yield plan
        position = position.replay(plan.line)


def _plan_in_time(observation: Observation, seconds: float | None) -> tuple[float, Plan]:
    if seconds is None:
        return 1.0, current_plan(observation)
    started = time.monotonic()
    for effort in EFFORTS:
        plan = current_plan(observation, effort)
        if 5 * (time.monotonic() - started) > seconds:
            break
    return effort, plan


def _rivals(position: Position, best: Choice, effort: float) -> list[Choice]:
    """The draw and other legal moves, one for each position that they lead to."""
    moves = sorted(position.legal_moves(), key=lambda each: (each != best.move, each != DRAW))
    distinct: dict[Position, str] = {}
    for each in moves:
        distinct.setdefault(position.play(each), each)
    if len(distinct) == 1:
        return []
    # A light search is fair only against itself, and a move that beats the plan in it has tied.
    estimates = weigh(position, list(distinct.values())[:MOST_CHOICES], effort)
    own = estimates.pop(best.move).chance
    return [
        Choice(move, best.chance * (chance / own if chance < own else 1))
        for move, (chance, _) in estimates.items()
    ]
