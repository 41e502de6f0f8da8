"""What a move among the columns is for: the later moves of its plan that need it."""

from upcard.locales import message
from upcard.players.reasons.sentences import Reason, because
from upcard.players.reasons.steps import Step
from upcard.rules.cards import KING, Card
from upcard.rules.notation import HOME, WASTE


def purpose(steps: list[Step], at: int) -> Reason | None:
    """What the move lets the plan do next."""
    step, later = steps[at], min(enabled(steps, at), default=None)
    if later is None:
        return _shifts_stock(steps, at)
    user = steps[later]
    other = step.name(user.card)
    if user.move.source == step.move.source and later == _next_on(steps, at, step.move.source):
        return frees(step, user.card)
    if user.move.target == HOME:
        return because("lets_home", message("That lets {other} follow it home.", other=other))
    if user.parent:
        words = message("That makes a place for {other}.", other=other)
        return because("makes_place", words)
    if step.from_cell:
        return because("cell_for", message("That frees a cell for {other}.", other=other))
    return because("column_for", message("That empties a column for {other}.", other=other))


def frees(step: Step, card: Card) -> Reason:
    return because("that_frees", message("That frees {other}.", other=step.name(card)))


def enabled(steps: list[Step], at: int) -> list[int]:
    """The later moves that take what this one uncovers, or go where it makes a place."""
    step, found = steps[at], list[int]()
    if step.draws:
        return found
    left = _next_on(steps, at, step.move.source)
    if left and steps[left].card is not step.card:
        found.append(left)
    if step.move.target == HOME:
        following = step.card.suit, step.card.rank % KING + 1
        found += [
            later
            for later, each in enumerate(steps[at + 1 :], at + 1)
            if each.move.target == HOME and (each.card.suit, each.card.rank) == following
        ][:1]
    elif not step.from_tableau:
        onto = _next_on(steps, at, step.move.target)
        found += [onto] if onto and steps[onto].move.target == step.move.target else []
    return found


def leads_to(steps: list[Step], at: int, last: int) -> set[int]:
    """The moves up to `last` that need this one, at any remove."""
    reached = {at}
    for each in range(at, last):
        if each in reached:
            reached.update(enabled(steps, each))
    return {each for each in reached if at < each <= last}


def moves_again(steps: list[Step], at: int) -> bool:
    """Whether the plan takes the card off the place where this move puts it, to build elsewhere."""
    card = steps[at].card
    return any(each.to_tableau and each.card is card for each in steps[at + 1 :])


def _next_on(steps: list[Step], at: int, pile: str) -> int | None:
    """The next move from or to a pile, unless a draw changes the pile first."""
    for later, step in enumerate(steps[at + 1 :], at + 1):
        if step.deals or (step.draws and pile == WASTE):
            return None
        if not step.draws and pile in (step.move.source, step.move.target):
            return later
    return None


def _shifts_stock(steps: list[Step], at: int) -> Reason | None:
    position, end = steps[at].before, steps[-1].after
    in_threes = position.game.rules.turned > 1 and position.stock
    if steps[at].move.source == WASTE and in_threes and end.redeals_used > position.redeals_used:
        words = message("That changes which cards come up in the next pass.")
        return because("shifts_stock", words)
    return None
