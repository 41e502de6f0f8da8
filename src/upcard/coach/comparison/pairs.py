"""What a pair spends, in the games where cards leave two by two."""

from itertools import permutations

from upcard.coach.comparison.contrast import Contrast, Finding
from upcard.coach.comparison.shapes import buried_by
from upcard.locales import message
from upcard.players.reasons.sentences import because
from upcard.rules import Card, Observation, Position
from upcard.rules.cards import KING


def pair_finding(contrast: Contrast) -> Finding | None:
    move = contrast.move
    if move.draws:
        return _passed_up(contrast)
    if move.parent is None:
        return None
    return _stranded(contrast) or _misspent(contrast) or _hasty(contrast)


def _passed_up(contrast: Contrast) -> Finding | None:
    first = contrast.best[0] if contrast.best else None
    if first is None or first.draws:
        return None
    if first.parent is None:
        words = message("Drawing passes up {card}.", card=first.card)
        return Finding("draws_early", because("passes_up", words))
    words = message(
        "Drawing passes up the pair of {card} and {other}.", card=first.card, other=first.parent
    )
    return Finding("draws_early", because("passes_pair", words))


def _stranded(contrast: Contrast) -> Finding | None:
    """A proof by counting that the tableau can no longer be cleared."""
    move = contrast.move
    rank = move.card.rank
    if _short(move.before, rank) or not (short := _short(move.after, rank)):
        return None
    names = {"card": move.card, "parent": move.parent, "other": short[0]}
    if _partners(move.after, short[0]):
        words = message(
            "Pairing {card} with {parent} leaves too few partners for {other} and its equals.",
            **names,
        )
        return Finding("strands_card", because("too_few_partners", words))
    words = message(
        "Pairing {card} with {parent} leaves {other} no partner that it can reach.", **names
    )
    return Finding("strands_card", because("no_partner", words))


def _short(position: Position, rank: int) -> list[Card]:
    """The tableau's cards of this rank or of its partners', if they cannot all have a partner."""
    for each in (rank, KING - rank):
        wants = {card: _partners(position, card) for card in _laid(position) if card.rank == each}
        offered = {partner for partners in wants.values() for partner in partners}
        ways = (zip(wants, way, strict=True) for way in permutations(offered, len(wants)))
        if not any(all(partner in wants[card] for card, partner in way) for way in ways):
            return sorted(wants, key=lambda card: len(wants[card]))
    return []


def _partners(position: Position, card: Card) -> list[Card]:
    """All that are left, seen or not, but those that lie on the card or under it."""
    spare = (*position.stock, *position.waste, *Observation(position).unseen)
    beside = [each for each in _laid(position) if not _in_line(position, card, each)]
    return [each for each in (*beside, *spare) if each.rank + card.rank == KING and each.rank]


def _misspent(contrast: Contrast) -> Finding | None:
    """The better plan gives one of the two cards to another of the tableau."""
    move, laid = contrast.move, _laid(contrast.start)
    pair = {move.card, move.parent}
    for step in contrast.best:
        cards = set() if step.draws else {step.card, step.parent}
        if len(shared := cards & pair) == 1 and (other := (cards - pair).pop()) in laid:
            [card], [partner] = pair - shared, shared
            words = message(
                "{card} takes {partner}, which {other} needs.",
                card=card,
                partner=partner,
                other=other,
            )
            return Finding("wrong_pair", because("takes_partner", words))
    return None


def _hasty(contrast: Contrast) -> Finding | None:
    """The move spends a card of the stock where one of the tableau would do, or wants it more."""
    move, start = contrast.move, contrast.start
    laid, drawn = _laid(start), move.drawn_card
    card = move.parent if move.card is drawn else move.card
    if card is None or drawn is None:
        return None
    if card in laid and (within := [each for each in _partners(start, card) if each in laid]):
        words = message(
            "{card} could wait for {other}, so that both leave the pyramid.",
            card=card,
            other=within[-1],
        )
        return Finding("wrong_pair", because("could_pair_within", words))
    for spent, taker in ((drawn, card), (card, drawn)):
        rivals = [each for each in laid if each.rank == taker.rank and each is not taker]
        if rivals and spent not in laid:
            words = message(
                "{card} takes {partner}, and {other} is still waiting for a partner.",
                card=taker,
                partner=spent,
                other=rivals[-1],
            )
            return Finding("wrong_pair", because("spends_partner", words))
    return None


def _laid(position: Position) -> list[Card]:
    return [card for pile in position.tableau for card in pile if card.rank]


def _in_line(position: Position, card: Card, other: Card) -> bool:
    return other in buried_by(position, card) or card in buried_by(position, other)
