"""The review of a game, judged by what its player could see: luck apart from mistakes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, NamedTuple

from upcard.coach.clock import Clock, effort_clock
from upcard.coach.review.analysis import Analysis, Blame
from upcard.coach.review.habits import habit_of
from upcard.coach.review.summary import Ledger, is_telling, summarise
from upcard.locales import ENGLISH
from upcard.players import Reason, explain
from upcard.rules import MoveError, Observation, Position, shows_card
from upcard.rules.notation import HOME, Line, parse_move

REVIEW_SECONDS = 7.0
GRADES = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
"""The least chance that a move of each grade gives away."""
NOTABLE_LUCK = 0.05


class Mistake(NamedTuple):
    at: int
    """The move's place in the game, from 1."""
    move: str
    grade: str
    cost: float
    """The chance that it gave away."""
    better: Line
    """The moves of the better idea."""
    reason: Reason
    habit: str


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

    @property
    def rated(self) -> bool:
        """False with no moves, or so little to give away that `skill` says nothing."""
        return len(self.chances) > 1 and is_telling(self.chances)

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, Any]:
        """Ready for JSON."""
        mistakes = [
            {
                "at": each.at,
                "move": each.move,
                "grade": each.grade,
                "cost": round(each.cost, 3),
                "better": each.better[0],
                "line": " ".join(each.better),
                "reason": each.reason.render(translations),
                "habit": each.habit,
            }
            for each in self.mistakes
        ]
        return {
            "chances": [round(chance, 3) for chance in self.chances],
            "mistakes": mistakes,
            "swings": [{"at": at, "luck": round(luck, 3)} for at, luck in self.swings.items()],
            "skill": self.skill,
            "rated": self.rated,
            "luck": self.luck,
            "summary": self.summary.render(translations),
            "code": self.summary.code,
        }


def review(
    observation: Observation,
    seconds: float = REVIEW_SECONDS,
    *,
    clock: Clock = effort_clock,
    report: Callable[[float, list[float]], None] = lambda share, chances: None,
) -> Review:
    """Review a game in about `seconds`, not counting the compiling of kernels on first use.

    `report` hears the share of the work that is done, and the chances so far.
    """
    analysis = Analysis(observation, seconds, clock)
    for share in analysis.run(GRADES["inaccuracy"]):
        report(share, analysis.chances())
    chances, mistakes = analysis.chances(), [_mistake(each) for each in analysis.blamed]
    swings, given = analysis.swings(NOTABLE_LUCK), analysis.given_away()
    luck = chances[-1] - chances[0] + given
    worst = max(mistakes, key=lambda each: each.cost, default=None)
    ledger = Ledger(chances, given, luck, swings, worst and (worst.at, worst.cost))
    skill = max(0, round(100 * (1 - given)))
    summary = summarise(observation, ledger)
    return Review(chances, mistakes, swings, skill, round(100 * luck), summary)


def _mistake(blame: Blame) -> Mistake:
    index, position, played, better, cost = blame
    grade = next(grade for grade, least in GRADES.items() if cost >= least)
    better = _telling_first(position, better, played[0])
    reason, habit = explain(position, better), habit_of(position, played, better)
    return Mistake(index + 1, played[0], grade, cost, better[: reason.moves], reason, habit)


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
