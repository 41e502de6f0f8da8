"""The reason for one move in the games where cards are built in columns."""

from upcard.locales import message
from upcard.players.reasons.purposes import frees, moves_again, purpose
from upcard.players.reasons.sentences import Reason, because, joined
from upcard.players.reasons.steps import Step
from upcard.rules.notation import HOME, RESERVE, WASTE
from upcard.rules.tables import DealToColumns


def column_reason(steps: list[Step], at: int) -> Reason:
    """What it gains, or else what it does for a later move, or else just what it does."""
    if gain := _gain(steps, at):
        return gain
    if served := purpose(steps, at):
        return because(served.code, joined(_action(steps, at), served))
    return _effect(steps, at)


def _gain(steps: list[Step], at: int) -> Reason | None:
    step = steps[at]
    card = step.name(step.card)
    if step.finishes_run:
        words = message(
            "Putting {card} on {parent} finishes a run, which leaves and makes room.",
            card=card,
            parent=step.name(step.parent),
        )
        return because("finishes_run", words)
    if step.turns_up:
        return _turn_reason(step)
    if step.move.target == HOME and not step.is_needed:
        words = message("No card needs {card} to lie on, so it is safe at home.", card=card)
        return because("safe_home", words)
    if step.move.source == RESERVE:
        words = message("Play {card}: clearing the reserve comes first.", card=card)
        return because("reserve", words)
    if step.joins_suit and not (moves_again(steps, at) or _goes_back(steps, at) or step.empties):
        words = message(
            "Put {card} on {parent}: cards of one suit move together.",
            card=card,
            parent=step.name(step.parent),
        )
        return because("joins_suit", words)
    return None


def _effect(steps: list[Step], at: int) -> Reason:
    step, action = steps[at], _action(steps, at)
    card, rules = step.name(step.card), step.before.game.rules
    if step.move.target == HOME:
        return because("home", message("{card} is next for its foundation.", card=card))
    if step.empties:
        words = message("That empties a column, which makes room to work.")
        return because("empties", joined(action, because("empties", words)))
    if step.from_cell and step.to_tableau:
        words = message("Moving {card} frees a cell. Free cells move longer runs.", card=card)
        return because("frees_cell", words)
    if step.fills and rules.draw == DealToColumns(strict=True) and _stays_for_deal(steps, at):
        words = message(
            "No column may be empty when you deal, so put {card} there, even if only for now.",
            card=card,
        )
        return because("fills_to_deal", words)
    if step.move.source == WASTE and step.parent:
        parent = step.name(step.parent)
        words = message("Build {card} on {parent} while you can.", card=card, parent=parent)
        return because("builds", words)
    if _goes_back(steps, at) or not step.uncovered:
        return action
    if step.parent and not step.was_in_order:
        words = message(
            "Put {card} on {parent}, so that one card fewer lies out of order.",
            card=card,
            parent=step.name(step.parent),
        )
        return because("orders", words)
    return because("frees", joined(action, frees(step, step.uncovered)))


def _action(steps: list[Step], at: int) -> Reason:
    step = steps[at]
    card, for_now = step.name(step.card), moves_again(steps, at)
    if step.move.target == HOME:
        return because("sends_home", message("Send {card} home.", card=card))
    if not step.to_tableau:
        return because("parks", message("Put {card} in a free cell.", card=card))
    if step.fills and for_now:
        words = message("Park {card} in an empty column for now.", card=card)
        return because("parks_in_gap", words)
    if step.fills:
        return because("fills", message("Put {card} in an empty column.", card=card))
    parent = step.name(step.parent)
    if step.move.source.startswith(HOME):
        words = message("Bring {card} back from home, onto {parent}.", card=card, parent=parent)
        return because("from_home", words)
    if for_now:
        words = message("Park {card} on {parent} for now.", card=card, parent=parent)
        return because("parks_on", words)
    if _goes_back(steps, at):
        words = message("Put {card} back on {parent}.", card=card, parent=parent)
        return because("puts_back", words)
    return because("puts_on", message("Put {card} on {parent}.", card=card, parent=parent))


def _goes_back(steps: list[Step], at: int) -> bool:
    """Whether the card returns to one that this plan took it from."""
    card, parent = steps[at].card, steps[at].parent
    taken = (each for each in steps[:at] if not each.draws and each.card is card)
    return parent is not None and any(each.uncovered is parent for each in taken)


def _stays_for_deal(steps: list[Step], at: int) -> bool:
    return steps[-1].deals and not moves_again(steps, at)


def _turn_reason(step: Step) -> Reason:
    card, face_down = step.name(step.card), step.before.face_down
    under = face_down[int(step.move.source) - 1] if step.from_tableau else 0
    if step.joins_suit:
        words = message(
            "{card} joins {parent} in suit, so they still move together, and a card turns up.",
            card=card,
            parent=step.name(step.parent),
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
