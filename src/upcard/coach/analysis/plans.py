"""The plans that a position offers: one for each move, and which of them really differ."""

from collections import defaultdict
from collections.abc import Hashable

from upcard.players.interface import LIGHT
from upcard.players.planning import fresh_plan
from upcard.players.reasons.steps import steps_of
from upcard.rules import Position, shows_card
from upcard.rules.notation import Line

OPENING = 4
"""Plans that all end in the win are told apart by this many moves."""


def layout(position: Position) -> Hashable:
    """Equal for positions that differ only in which column or cell holds what."""
    engine, state = position.game.engine, position.state
    piles = list(zip(state.piles, state.unseen, strict=True))
    columns, cells = piles[: engine.columns], [piles[cell] for cell in engine.cells]
    others = piles[engine.columns : engine.tableau.stop] + piles[engine.reserve : engine.home]
    return *sorted(columns), *sorted(cells), *others, position.redeals_left


def distinct_moves(position: Position) -> list[list[str]]:
    """The legal moves that change anything, in groups that come to the same."""
    groups = defaultdict[Hashable, list[str]](list)
    for move in position.legal_moves():
        groups[layout(position.play(move))].append(move)
    groups.pop(layout(position), None)
    return list(groups.values())


def plan_after(position: Position, move: str, effort: float) -> Line:
    """A move and the best play after it, up to a new card. Just the move, if that is undone."""
    after = position.play(move)
    if shows_card(position, after):
        return (move,)
    line = (move, *fresh_plan(after, effort).line)
    return (move,) if takes_back(position, line) else line


def is_whole(position: Position, line: Line) -> bool:
    """Whether a line gets to a new card or the win, or else stops where the player gives up."""
    end = position.replay(line)
    return end.won or shows_card(position, end) or not fresh_plan(end, LIGHT).line


def takes_back(position: Position, line: Line) -> bool:
    """Whether a line passes through its start again."""
    start = layout(position)
    return any(layout(step.after) == start for step in steps_of(position, line))


def ending(position: Position, line: Line) -> Hashable:
    """Equal for plans that make the same moves in another order."""
    end = position.replay(line)
    return layout(position.replay(line[:OPENING]) if end.won else end)


def pads(position: Position, line: Line, other: Line) -> bool:
    """Whether a line is only another with more moves thrown in."""
    own, theirs = (
        {(step.card, step.parent) for step in steps_of(position, moves) if not step.draws}
        for moves in (line, other[:OPENING] if position.replay(other).won else other)
    )
    return bool(theirs) and theirs <= own and not position.replay(line).won
