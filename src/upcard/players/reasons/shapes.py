"""Reasons in the games where cards leave in chains, in pairs or as discards."""

from itertools import takewhile

from upcard.locales import message, plural_message
from upcard.players.reasons.purposes import frees
from upcard.players.reasons.sentences import Reason, because, joined
from upcard.players.reasons.steps import Step, legal_steps
from upcard.rules.cards import ACE


def chain_of(steps: list[Step]) -> list[Step]:
    return list(takewhile(lambda step: not step.draws, steps))


def chain_reason(steps: list[Step], at: int) -> Reason:
    step, chain = steps[at], chain_of(steps[at:])
    card = step.name(step.card)
    if at and not steps[at - 1].draws:
        return joined(because("goes_on", message("Go on with {card}.", card=card)), _opened(step))
    if not step.before.game.rules.draw:
        return joined(because("plays", message("Play {card}.", card=card)), _opened(step))
    if len(chain) > 1:
        words = plural_message(
            "{card} starts a chain of {count} card, up to {last}. Long chains save the stock.",
            "{card} starts a chain of {count} cards, up to {last}. Long chains save the stock.",
            len(chain),
            card=card,
            last=step.name(chain[-1].card),
        )
        return because("chain", words)
    if step.turns_up:
        words = message(
            "{card} turns up a card. The more cards are open, the more often one fits.", card=card
        )
        return because("opens", words)
    if step.uncovered:
        words = message("Moving {card} frees {freed}.", card=card, freed=step.name(step.uncovered))
        return because("frees", words)
    if len(legal_steps(step.before)) == 1:
        return because("only_fit", message("Only {card} fits. Play it before you draw.", card=card))
    words = message("Play {card}, and keep the other cards that fit for later draws.", card=card)
    return because("keeps_others", words)


def _opened(step: Step) -> Reason | None:
    if step.turns_up:
        return because("that_turns", message("That turns up a card."))
    return frees(step, step.uncovered) if step.uncovered else None


def discard_reason(step: Step) -> Reason:
    tops = [pile[-1] for pile in step.before.tableau if pile and pile[-1].suit == step.card.suit]
    highest = max(tops, key=lambda card: (card.rank == ACE, card.rank))
    words = message(
        "Discard {card}: {other} is higher in its suit.",
        card=step.name(step.card),
        other=step.name(highest),
    )
    return joined(because("discards", words), _opened(step))


def pair_reason(step: Step) -> Reason:
    card = step.name(step.card)
    if step.parent is None:
        words = message("Remove {card}: a king needs no partner, and only blocks.", card=card)
        return because("king", words)
    other = step.name(step.parent)
    if step.from_tableau and step.to_tableau:
        words = message(
            "{card} and {other} both leave the pyramid, which saves the stock for other cards.",
            card=card,
            other=other,
        )
        return because("pair_within", words)
    if step.uncovered:
        words = message(
            "Pairing {card} with {other} frees {freed}.",
            card=card,
            other=other,
            freed=step.name(step.uncovered),
        )
        return because("pair_frees", words)
    words = message("Pair {card} with {other} while both are in play.", card=card, other=other)
    return because("pair", words)
