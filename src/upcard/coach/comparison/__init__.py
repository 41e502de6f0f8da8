"""Why one plan is better than another, as a principle that a player can use again.

Both are followed as far as the cards in view decide. A comparison says what the move uses up that
the better plan needs, what then differs between where they end, and the rule to take from it.
"""

from gettext import NullTranslations
from typing import NamedTuple

from upcard.coach.comparison.chains import chain_finding
from upcard.coach.comparison.columns import column_finding
from upcard.coach.comparison.contrast import Contrast, Finding, contrast_of
from upcard.coach.comparison.endings import both_turn
from upcard.coach.comparison.habits import RULES, UNEXPLAINED
from upcard.coach.comparison.pairs import pair_finding
from upcard.locales import ENGLISH, message
from upcard.players.evaluator import is_fitted
from upcard.players.reasons.sentences import Reason, because, joined
from upcard.rules import Position
from upcard.rules.notation import Line
from upcard.rules.tables import Neighbour, Partner

EFFORT = 1 / 2


class Comparison(NamedTuple):
    finding: Finding
    contrast: Contrast

    @property
    def rule(self) -> Reason | None:
        habit = self.finding.habit
        return None if habit == UNEXPLAINED else because("rule", RULES[habit])

    @property
    def reason(self) -> Reason:
        """All of it in words, under the code of the habit."""
        habit, cause, loss = self.finding
        stuck = because("stuck", message("After your move the coach finds no way on."))
        facts = both_turn(self.contrast), cause, loss, stuck if self.contrast.stuck else None
        return because(habit, joined(*facts, self.rule))

    def record(self, translations: NullTranslations = ENGLISH) -> dict[str, str]:
        rule = {"rule": self.rule.render(translations)} if self.rule else {}
        return {"comparison": self.reason.render(translations), **rule}


def compare(
    position: Position, move: str, better: Line, gap: float, effort: float = EFFORT
) -> Comparison:
    """Of a move with a plan that runs up to a new card, and whose chance is higher by `gap`."""
    plans = contrast_of(position, move, better, effort)
    trials = message(
        "The coach’s trials favour the other plan. Points of chance between them: {points}.",
        points=max(1, round(100 * gap)),
    )
    if not is_fitted(position.game):
        trials = message("The coach’s trials favour the other plan.")
    return Comparison(
        _finding(plans) or Finding(UNEXPLAINED, loss=because("trials", trials)), plans
    )


def _finding(plans: Contrast) -> Finding | None:
    rules = plans.start.game.rules
    if isinstance(rules.cleared.accepts, Neighbour):
        return chain_finding(plans)
    return pair_finding(plans) if rules.tableau.accepts == Partner() else column_finding(plans)
