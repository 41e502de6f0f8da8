"""Reasons in the games where cards leave in chains or in pairs."""

from itertools import takewhile

from upcard.locales import message, plural_message
from upcard.players.reasons.steps import Reason, Step, because
from upcard.rules.notation import DRAW


def chain_reason(steps: list[Step]) -> Reason:
    chain = list(takewhile(lambda step: not step.draws, steps))
    first, card = chain[0], chain[0].card
    if len(chain) > 1:
        words = plural_message(
            "{card} starts a chain of {count} card, up to {last}. Long chains save the stock.",
            "{card} starts a chain of {count} cards, up to {last}. Long chains save the stock.",
            len(chain),
            card=card,
            last=chain[-1].card,
        )
        return because("chain", words, len(chain))
    if first.turns_up:
        words = message(
            "{card} turns up a card. The more cards are open, the more often one fits.", card=card
        )
        return because("opens", words)
    if first.uncovered:
        return uncovers(first)
    if len(set(first.before.legal_moves()) - {DRAW}) == 1:
        return because("only_fit", message("Only {card} fits. Play it before you draw.", card=card))
    words = message("Play {card}, and keep the other cards that fit for later draws.", card=card)
    return because("keeps_others", words)


def pair_reason(step: Step) -> Reason:
    card, other = step.card, step.parent
    if other is None:
        words = message("Remove {card}: a king needs no partner, and only blocks.", card=card)
        return because("king", words)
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
            freed=step.uncovered,
        )
        return because("pair_frees", words)
    words = message("Pair {card} with {other} while both are in play.", card=card, other=other)
    return because("pair", words)


def uncovers(step: Step) -> Reason:
    words = message("Moving {card} frees {freed}.", card=step.card, freed=step.uncovered)
    return because("frees", words)
