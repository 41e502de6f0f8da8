"""The reason for a draw or a deal."""

from upcard.locales import message
from upcard.players.reasons.sentences import Reason, because
from upcard.players.reasons.steps import Step, legal_steps
from upcard.rules import Card
from upcard.rules.notation import HOME


def draw_reason(steps: list[Step], at: int) -> Reason:
    step, position = steps[at], steps[at].before
    if (card := sought(steps, at)) is not None:
        return _on_the_way(steps, at, card)
    others = legal_steps(position)
    if step.deals:
        if others:
            return because("deal", message("None of the moves left is worth making, so deal."))
        return because("must_deal", message("Nothing can move, so deal."))
    if not others:
        return because("must_draw", message("Nothing can be played, so draw."))
    if position.redeals_left is None and position.state.unseen[position.game.engine.stock]:
        words = message("Look through the stock before you choose: you can always go round again.")
        return because("look", words)
    if tempting := next(filter(_tempts, others), None):
        card_name = step.name(tempting.card)
        words = message(
            "You could play {card}, but it may do more later. Draw instead.", card=card_name
        )
        return because("hold", words)
    return because("draw", message("None of the moves left is worth making, so draw."))


def sought(steps: list[Step], at: int) -> Card | None:
    """The next card that the plan plays from the stock or the waste."""
    return next(filter(None, (step.drawn_card for step in steps[at:])), None)


def _on_the_way(steps: list[Step], at: int, card: Card) -> Reason:
    position = steps[at].before
    if not position.stock:
        words = message("Go through the stock again, to reach {card}.", card=card)
        return because("redeal_to", words)
    if not (at and steps[at - 1].draws and position.waste):
        return because("draw_to", message("Draw until you can play {card}.", card=card))
    top = position.waste[-1]
    words = message("Draw past {other}, on the way to {card}.", other=top, card=card)
    return because("draw_past", words)


def _tempts(step: Step) -> bool:
    """All but a card that comes back from home, or only changes columns."""
    sideways = step.from_tableau and step.to_tableau and not (step.turns_up or step.goes_home)
    return not (sideways or step.move.source.startswith(HOME))
