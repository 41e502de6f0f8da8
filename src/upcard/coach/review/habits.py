"""The kind of a mistake, read from how the move differs from the better plan."""

from itertools import takewhile

from upcard.players.reasons.steps import Step, steps_of
from upcard.rules import Position
from upcard.rules.notation import HOME, Line
from upcard.rules.tables import LoneKing, Neighbour, OneCard, Partner


def habit_of(position: Position, played: Line, better: Line) -> str:
    """A code that js/stats/habits.js words. Each line runs up to a move that shows a card."""
    own, other = steps_of(position, played), steps_of(position, better)
    move, instead = own[0], other[0]
    if move.draws:
        return "deals_early" if move.deals else "draws_early"
    if instead.draws:
        return "plays_early"
    if isinstance(move.accepted_as, Neighbour):
        return "short_chain" if _chain(own) < _chain(other) else "wrong_card"
    if isinstance(move.accepted_as, Partner | LoneKing):
        return "wrong_pair"
    if move.move.target == HOME and instead.move.target != HOME:
        return "home_early"
    if move.fills and not instead.fills:
        return "fills_column"
    if isinstance(move.accepted_as, OneCard) and not instead.move.target.isalpha():
        return "fills_cell"
    if instead.joins_suit and not move.joins_suit:
        return "off_suit"
    if other[-1].turns_up and not own[-1].turns_up:
        return "misses_turn"
    return "turns_early" if move.turns_up and not instead.turns_up else "wrong_card"


def _chain(steps: list[Step]) -> int:
    return len(list(takewhile(lambda step: not step.draws, steps)))
