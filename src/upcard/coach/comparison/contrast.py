"""A move and a better plan, each followed as far as the cards in view decide."""

from typing import NamedTuple

from upcard.locales import Message
from upcard.players.planning import fresh_plan
from upcard.players.reasons.sentences import Reason, because
from upcard.players.reasons.steps import Step, steps_of, told_apart
from upcard.players.registry import player_for
from upcard.rules import Position, shows_card
from upcard.rules.notation import DRAW, Line

OPENING = 24


class Contrast(NamedTuple):
    move: Step
    own: list[Step]
    """The move and the best play after it. Neither plan includes a draw of new cards."""
    best: list[Step]
    stuck: bool
    """Whether the coach gives up after the move."""

    @property
    def start(self) -> Position:
        return self.move.before

    @property
    def soon(self) -> list[Step]:
        """The better plan, or just its opening if it runs to the win, and so needs every card."""
        return self.best[:OPENING] if self.ends[1].won else self.best

    @property
    def ends(self) -> tuple[Position, Position]:
        """Of the move's plan, and of the better one."""
        own, best = (steps[-1].after if steps else self.start for steps in (self.own, self.best))
        return own, best


class Finding(NamedTuple):
    habit: str
    cause: Reason | None = None
    """What the move does wrong."""
    loss: Reason | None = None
    """What the better plan ends with, and the move's does not."""


class Difference(NamedTuple):
    worth: float
    """How much it favours the better plan, against the other differences of its game."""
    finding: Finding


def difference(worth: float, habit: str, code: str, words: Message) -> Difference:
    return Difference(worth, Finding(habit, loss=because(code, words)))


def weightiest(differences: list[Difference], above: float = 0.0) -> Finding | None:
    favouring = [each for each in differences if each.worth > above]
    return max(favouring, key=lambda each: each.worth).finding if favouring else None


def contrast_of(position: Position, move: str, better: Line, effort: float) -> Contrast:
    position = told_apart(position)
    step = steps_of(position, (move,))[0]
    shows = shows_card(position, step.after)
    onward = () if shows else fresh_plan(step.after, effort).line
    own, best = (_followed(position, line, effort) for line in ((move, *onward), better))
    stuck = not (shows or onward or step.after.won or _can_be_undone(step))
    return Contrast(step, steps_of(position, own), steps_of(position, best), stuck)


def _can_be_undone(step: Step) -> bool:
    """A player's search may leave out the move back."""
    return any(step.after.play(move) == step.before for move in step.after.legal_moves())


def _followed(position: Position, line: Line, effort: float) -> Line:
    """A plan stops at the first new card, but its chance counts all that is sure to follow."""
    end = position.replay(line)
    if end.won or not shows_card(position, end):
        return line
    return line[:-1] if line[-1] == DRAW else line + player_for(end).foresee(end, effort)
