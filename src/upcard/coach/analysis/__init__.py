"""The best few plans of a position, and any other move beside them, by the seen cards alone.

Every plan is valued at its end by one search of one size, so their chances can be compared.
"""

from dataclasses import dataclass
from gettext import NullTranslations
from math import hypot
from typing import Any

from upcard.coach.analysis.plans import distinct_moves, ending, is_whole, pads, plan_after
from upcard.coach.review.habits import habit_of
from upcard.coach.review.valuing import Valued, value
from upcard.locales import ENGLISH, message
from upcard.players.evaluator import weigh
from upcard.players.interface import LIGHT
from upcard.players.planning import current_plan
from upcard.players.reasons import Reason, narrate
from upcard.players.reasons.steps import because
from upcard.rules import Observation, Position
from upcard.rules.notation import Line, parse_move

PLANS = 3
MOST_TRIED = 8
"""How many first moves are planned, in search of plans that differ."""
SCREENING, EFFORT = LIGHT / 4, 4 * LIGHT
CONFIDENCE = 2.0
"""The standard errors by which a plan must beat the hint, whose search was deeper."""


@dataclass(frozen=True, slots=True)
class Analysis:
    position: Position
    choices: list[Valued]
    """Best first, each with another first move."""
    comparison: Reason | None = None
    """Of the move that was asked about with the best."""

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, Any]:
        """Ready for JSON."""
        choices = [
            {
                "move": line[0],
                "chance": round(chance, 4),
                "error": round(error, 4),
                "line": " ".join(line),
                "steps": [each.render(translations) for each in narrate(self.position, line)],
            }
            for line, chance, error in self.choices
        ]
        if not (why := self.comparison):
            return {"choices": choices}
        return {"choices": choices, "comparison": why.render(translations), "code": why.code}


def analyse(observation: Observation, move: str | None = None) -> Analysis:
    """`move`, which must be legal, gets its plan among the choices whatever that is worth."""
    position, move = observation.position, move and parse_move(move).text
    hint = current_plan(observation, retrace=False).line
    lines = _lines(position, hint)
    if move and all(line[0] != move for line in lines):
        lines.append(plan_after(position, move, EFFORT) if hint else (move,))
    choices = [value(position, line, EFFORT if hint else SCREENING) for line in lines]
    if hint:
        choices = [_level_with(choices[0], each) for each in choices]
    choices.sort(key=lambda each: -each.chance)
    own = next((each for each in choices[1:] if each.line[0] == move), None)
    return Analysis(position, choices, own and _comparison(position, own, choices[0]))


def _lines(position: Position, hint: Line) -> list[Line]:
    """The hint's plan, and the most promising that end elsewhere."""
    moves = [group[0] for group in distinct_moves(position) if not hint or hint[0] not in group]
    if not hint:
        return [(move,) for move in moves[:PLANS]]
    rough = weigh(position, moves, SCREENING)
    lines, spare, endings = [hint], list[Line](), {ending(position, hint)}
    for move in sorted(moves, key=lambda move: -rough[move].chance)[:MOST_TRIED]:
        line = plan_after(position, move, LIGHT)
        if (end := ending(position, line)) not in endings and is_whole(position, line):
            endings.add(end)
            (spare if any(pads(position, line, each) for each in lines) else lines).append(line)
        if len(lines) == PLANS:
            break
    return (lines + spare)[:PLANS]


def _level_with(hint: Valued, rival: Valued) -> Valued:
    if rival.chance - hint.chance > CONFIDENCE * hypot(hint.error, rival.error):
        return rival
    return rival._replace(chance=min(rival.chance, hint.chance))


def _comparison(position: Position, own: Valued, best: Valued) -> Reason:
    gap = best.chance - own.chance
    if gap <= max(hypot(best.error, own.error), 0.005):
        return because("as_good", message("The coach finds your move about as good as its own."))
    words = message(
        "The coach’s trials favour the other plan. Points of chance between them: {points}.",
        points=round(100 * gap),
    )
    return because(habit_of(position, own.line, best.line), words)
