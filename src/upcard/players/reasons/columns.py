"""Reasons in the games where cards are built in columns."""

from upcard.locales import message
from upcard.players.reasons.shapes import uncovers
from upcard.players.reasons.steps import Reason, Step, because, steps_of
from upcard.rules import Position
from upcard.rules.notation import DRAW, HOME, RESERVE
from upcard.rules.tables import DealToColumns


def column_reason(steps: list[Step]) -> Reason:
    steps = _up_to_first_gain(steps)
    first, last = steps[0], steps[-1]
    if last.goes_home and last.move.target != HOME and not last.draws:
        words = message(
            "Putting {card} on {parent} finishes a run, which leaves and makes room.",
            card=last.card,
            parent=last.parent,
        )
        return because("finishes_run", words, len(steps))
    if reason := _suit_reason(steps):
        return reason
    if last.deals:
        return _before_dealing(steps)
    if not _gains(last) or first.card == last.card:
        return _single_reason(first)
    if _can_move(first.before, last):
        return _single_reason(first)
    if last.turns_up:
        words = message(
            "Start with {card}, so as to move {other} and turn up the card under it.",
            card=first.card,
            other=last.card,
        )
        return because("prepares_turn", words, len(steps))
    words = message(
        "Start with {card}, to get at {other}: its foundation needs it next.",
        card=first.card,
        other=last.card,
    )
    return because("digs", words, len(steps))


def _gains(step: Step) -> bool:
    return not step.draws and (step.turns_up or step.goes_home)


def _up_to_first_gain(steps: list[Step]) -> list[Step]:
    ends = (at for at, step in enumerate(steps, 1) if _gains(step) or step.deals)
    return steps[: next(ends, len(steps))]


def _through(steps: list[Step], last: Step) -> int:
    return next(at for at, step in enumerate(steps, 1) if step is last)


def _can_move(position: Position, later: Step) -> bool:
    """Whether a later step's card could already go where it does."""
    steps = (steps_of(position, (move,))[0] for move in position.legal_moves() if move != DRAW)
    return any((step.card, step.move.target) == (later.card, later.move.target) for step in steps)


def _suit_reason(steps: list[Step]) -> Reason | None:
    """A plan of several moves that uses an empty column to put a suit in order."""
    parked = next((at for at, step in enumerate(steps) if step.fills), len(steps))
    join = next((step for step in steps[parked:] if step.joins_suit), None)
    if join is None:
        return None
    if () not in steps[0].before.tableau:
        words = message(
            "Empty a column, and use the room to put {card} on {parent}, in suit.",
            card=join.card,
            parent=join.parent,
        )
        return because("empties_to_sort", words, _through(steps, join))
    words = message(
        "Use the empty column to put {card} on {parent}: cards of one suit move together.",
        card=join.card,
        parent=join.parent,
    )
    return because("sorts", words, _through(steps, join))


def _before_dealing(steps: list[Step]) -> Reason:
    first = steps[0]
    if join := next((step for step in steps if step.joins_suit), None):
        words = message(
            "Put {card} on {parent} before you deal: cards of one suit are easier to free.",
            card=join.card,
            parent=join.parent,
        )
        return because("sorts_to_deal", words, _through(steps, join))
    if first.fills and first.before.game.rules.draw == DealToColumns(strict=True):
        words = message("No column may be empty when you deal: move {card} there.", card=first.card)
        return because("fills_to_deal", words)
    words = message("Move {card} now, before the deal covers the columns.", card=first.card)
    return because("moves_to_deal", words)


def _single_reason(step: Step) -> Reason:
    card = step.card
    if step.turns_up:
        return _turn_reason(step)
    if step.move.target == HOME:
        if step.is_needed:
            return because("home", message("{card} is next for its foundation.", card=card))
        words = message("No card needs {card} to lie on, so it is safe at home.", card=card)
        return because("safe_home", words)
    if step.empties:
        words = message("Moving {card} empties a column, which makes room to work.", card=card)
        return because("empties", words)
    if step.move.source == RESERVE:
        words = message("Play {card}: clearing the reserve comes first.", card=card)
        return because("reserve", words)
    if step.from_cell and step.to_tableau:
        words = message("Moving {card} frees a cell. Free cells move longer runs.", card=card)
        return because("frees_cell", words)
    if step.joins_suit:
        words = message(
            "Put {card} on {parent}: cards of one suit move together.",
            card=card,
            parent=step.parent,
        )
        return because("joins_suit", words)
    if step.uncovered:
        return uncovers(step)
    if step.parent:
        words = message("Build {card} on {parent} while you can.", card=card, parent=step.parent)
        return because("builds", words)
    return because("parks", message("Put {card} in the free space for now.", card=card))


def _turn_reason(step: Step) -> Reason:
    card, face_down = step.card, step.before.face_down
    under = face_down[int(step.move.source) - 1] if step.from_tableau else 0
    if step.joins_suit:
        words = message(
            "{card} joins {parent} in suit, so they still move together, and a card turns up.",
            card=card,
            parent=step.parent,
        )
        return because("turns_in_suit", words)
    if under == 1:
        words = message(
            "Moving {card} turns up its column's last card: a step to an empty column.", card=card
        )
        return because("turns_last", words)
    if under == max(face_down) and face_down.count(under) == 1:
        words = message(
            "Moving {card} turns up a card in the deepest pile, which takes longest to open.",
            card=card,
        )
        return because("turns_deepest", words)
    words = message("Moving {card} turns up a card. New cards bring new moves.", card=card)
    return because("turns", words)
