"""The review of a game, judged by what its player could see: luck apart from mistakes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, NamedTuple

from upcard.coach.comparison import Comparison, compare
from upcard.coach.review.audit import Audit, Blame
from upcard.coach.review.summary import Ledger, is_telling, summarise
from upcard.coach.review.turns import Decision, open_decisions
from upcard.locales import ENGLISH
from upcard.players import Reason, explain
from upcard.players.detours import without_detours
from upcard.rules import MoveError, Observation, Position, shows_card
from upcard.rules.notation import HOME, Line, parse_move

GRADES = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
"""The least chance that a move of each grade gives away."""
NOTABLE_LUCK = 0.05


class Mistake(NamedTuple):
    at: int
    """The move's place in the game, from 1."""
    move: str
    grade: str
    cost: float
    """The chance that it gave away, before any card that it showed."""
    better: Line
    """The moves of the better idea."""
    reason: Reason
    comparison: Comparison
    """What the move gave up."""

    @property
    def habit(self) -> str:
        return self.comparison.reason.code

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, Any]:
        return {
            "at": self.at,
            "move": self.move,
            "grade": self.grade,
            "cost": round(self.cost, 3),
            **_idea(self.better, self.reason, translations),
            "habit": self.habit,
            **self.comparison.record(translations),
        }


class WayOn(NamedTuple):
    """What could have been played where the player stopped."""

    line: Line
    reason: Reason


@dataclass(frozen=True, slots=True)
class Review:
    chances: list[float]
    """The chance of winning at the start, and after each move."""
    mistakes: list[Mistake]
    swings: dict[int, float]
    """By a move's place: how far the cards that it showed changed the chance, where that is far."""
    skill: int
    """100, less the points of chance that the player's choices gave away."""
    luck: int
    """The points of chance that the cards gave, or took."""
    summary: Reason
    turns: list[Decision]
    given_up: float = 0.0
    """The chance that was left when the player stopped for good."""
    way_on: WayOn | None = None

    @property
    def rated(self) -> bool:
        """False with no moves, or so little to give away that `skill` says nothing."""
        return len(self.chances) > 1 and is_telling(self.chances)

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, Any]:
        """Ready for JSON."""
        mistakes = [each.record(translations) for each in self.mistakes]
        way_on = self.way_on and _idea(*self.way_on, translations)
        return {
            "chances": [round(chance, 3) for chance in self.chances],
            "mistakes": mistakes,
            "swings": [{"at": at, "luck": round(luck, 3)} for at, luck in self.swings.items()],
            "turns": [[end, round(best, 4), round(own, 4)] for end, best, own in self.turns],
            "skill": self.skill,
            "rated": self.rated,
            "luck": self.luck,
            "summary": self.summary.render(translations),
            "code": self.summary.code,
            "given_up": round(self.given_up, 3),
        } | ({"way_on": way_on} if way_on else {})


def review(
    observation: Observation,
    *,
    over: bool = False,
    report: Callable[[float, list[float]], None] = lambda share, chances: None,
) -> Review:
    """Review a game. If it is `over`, the chance that was left counts as given away.

    `report` hears the share of the work that is done, and the chances so far.
    """
    audit = Audit(observation)
    for share in audit.run(GRADES["inaccuracy"]):
        report(share, audit.chances())
    chances, mistakes = audit.chances(), [_mistake(each) for each in audit.blamed]
    onward, way_on = audit.onward.line, None
    given_up = chances[-1] if over and onward else 0.0
    if given_up >= GRADES["inaccuracy"]:
        reason = explain(observation.position, onward)
        way_on = WayOn(onward[: reason.moves], reason)
    given, luck = audit.given_away() + given_up, audit.luck
    swings = {at: each for at, each in luck.items() if abs(each) >= NOTABLE_LUCK}
    worst = max(((each.at, each.cost) for each in mistakes), key=lambda m: m[1], default=None)
    ledger = Ledger(chances, given, sum(luck.values()), swings, worst, over, given_up)
    skill, summary = max(0, round(100 * (1 - given))), summarise(observation, ledger)
    points = round(100 * ledger.luck)
    turns = audit.decisions if observation.start.unseen_count else open_decisions(chances)
    return Review(chances, mistakes, swings, skill, points, summary, turns, given_up, way_on)


def _mistake(blame: Blame) -> Mistake:
    index, position, played, better, cost = blame
    grade = next(grade for grade, least in GRADES.items() if cost >= least)
    if (direct := without_detours(position, better))[0] != played[0]:
        better = direct
    better = _telling_first(position, better, played[0])
    reason, why = explain(position, better), compare(position, played[0], better, cost)
    return Mistake(index + 1, played[0], grade, cost, better[: reason.moves], reason, why)


def _idea(line: Line, reason: Reason, translations: NullTranslations) -> dict[str, Any]:
    steps = [step.render(translations) for step in reason.steps]
    return {"better": line[0], "line": " ".join(line), "reason": steps[0], "steps": steps}


def _telling_first(position: Position, line: Line, played: str) -> Line:
    """A plan may begin by sending cards home that could as well wait, which teaches nothing."""
    routine = next((at for at, move in enumerate(line) if parse_move(move).target != HOME), 0)
    if not routine or line[routine] == played:
        return line
    rest = (*line[:routine], *line[routine + 1 :])
    with suppress(MoveError):
        if position.replay((line[routine], *rest)) == position.replay(line):
            shows = shows_card(position, position.play(line[routine]))
            return (line[routine],) if shows else (line[routine], *rest)
    return line
