"""The lesson that a puzzle illustrates."""

from upcard.coach.comparison.habits import UNEXPLAINED
from upcard.practice.lessons import lessons_of
from upcard.practice.pupils import points_for
from upcard.practice.puzzle import Puzzle
from upcard.rules import Game, Position
from upcard.rules.notation import DRAW, split_line


def themed(game: Game, puzzle: Puzzle) -> Puzzle | None:
    """Its theme is the principle that most prefers the answer to the tempting move.

    One that the coach's comparison names too comes first, and serves where none has a preference.
    """
    start, habit = puzzle.position(game), puzzle.traps[0].habit
    leads = [_leads(start, puzzle.right[0], trap.line) for trap in puzzle.traps]
    claims = [
        (lead > 0, lesson.mends(habit), lead, lesson.code)
        for lesson in lessons_of(game)
        if (lead := leads[0][lesson.code]) > 0
        or (lead == 0 and lesson.mends(habit) and habit != UNEXPLAINED)
    ]
    agreeing = [
        code for code in leads[0] if leads[0][code] >= 0 and any(each[code] > 0 for each in leads)
    ]
    return puzzle._replace(theme=max(claims)[-1], agreeing=agreeing) if claims else None


def _leads(start: Position, right: str, wrong: str) -> dict[str, float]:
    """By principle: how far a right line, once they part, outscores a wrong one's last move."""
    best, other = split_line(right), split_line(wrong)
    parting = next((at for at, move in enumerate(best) if other[at : at + 1] != (move,)), 0)
    made = [at for at in range(parting, len(best)) if best[at] != DRAW] or [parting]
    ours = [points_for(start.replay(best[:at]), best[at]) for at in made]
    theirs = points_for(start.replay(other[:-1]), other[-1])
    return {code: max(each[code] for each in ours) - theirs[code] for code in theirs}
