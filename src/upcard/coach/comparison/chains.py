"""What differs between two plans in the games where cards leave in chains."""

from upcard.coach.comparison.contrast import Contrast, Difference, Finding, difference, weightiest
from upcard.coach.comparison.endings import more_turns
from upcard.coach.comparison.shapes import buried_by, open_cards
from upcard.coach.comparison.waste import passed_up
from upcard.locales import message, plural_message
from upcard.players.reasons.sentences import because
from upcard.players.reasons.steps import Step
from upcard.rules import Card, Observation, Position
from upcard.rules.cards import Cards
from upcard.rules.tables import Neighbour

TURN, CHAIN, BURIED, SCARCITY, FIT = 0.12, 0.1, 0.09, 0.08, 0.02
"""What one card of each is worth, roughly, in log-odds of winning."""


def chain_finding(contrast: Contrast) -> Finding | None:
    move = contrast.move
    if not contrast.start.game.rules.draw:
        return weightiest(_choice(contrast), FIT)
    if move.draws:
        found, lost = passed_up(contrast), weightiest(_gains(contrast))
        return found and found._replace(loss=lost and lost.loss)
    if not contrast.best:
        return _kept(contrast)
    return weightiest([*_gains(contrast), *_prospects(contrast), *_choice(contrast)], FIT)


def _gains(contrast: Contrast) -> list[Difference]:
    own, best = contrast.ends
    longer, turns = len(contrast.best) - len(contrast.own), sum(own.face_down) - sum(best.face_down)
    words = plural_message(
        "The better plan clears {count} more card before a draw.",
        "The better plan clears {count} more cards before a draw.",
        longer,
    )
    return [
        difference(CHAIN * longer, "short_chain", "longer_chain", words),
        difference(TURN * turns, "misses_turn", "more_turns", more_turns(turns)),
    ]


def _prospects(contrast: Contrast) -> list[Difference]:
    """How many of the unseen cards would go with what each plan leaves."""
    unseen, (own, best) = Observation(contrast.start).unseen, contrast.ends
    ours, theirs = (_fitting(end, unseen, open_cards(end)) for end in (own, best))
    words = message(
        "Unseen cards that would give you a play: {best} after the better plan, {own} after yours.",
        best=theirs,
        own=ours,
    )
    return [difference(FIT * (theirs - ours) * bool(own.stock), "few_ranks", "more_fit", words)]


def _choice(contrast: Contrast) -> list[Difference]:
    """Between the first card that each plan takes and the other leaves."""
    own, best = _only(contrast.own, contrast.best), _only(contrast.best, contrast.own)
    if own is None or best is None:
        return []
    start, names = contrast.start, {"card": own, "other": best}
    known = (card for pile in start.tableau for card in pile if card.rank)
    left = (*Observation(start).unseen, *known)
    ours, theirs = (_fitting(start, left, (card,)) for card in (own, best))
    scarce = message(
        "{other} is harder to clear. Cards left that it fits on: {best}, against {own} for {card}.",
        **names,
        best=theirs,
        own=ours,
    )
    deeper = message("{other} lies on more cards than {card} does.", **names)
    more = len(buried_by(start, best)) - len(buried_by(start, own))
    return [
        difference(SCARCITY * (ours - theirs), "strands_card", "scarcer", scarce),
        difference(BURIED * more, "shallow_pile", "buries_more", deeper),
    ]


def _kept(contrast: Contrast) -> Finding | None:
    """Where the better plan draws."""
    if sum(contrast.ends[0].face_down) < sum(contrast.start.face_down):
        return None
    words = message("Left in place, {card} may link a longer chain later.", card=contrast.move.card)
    return Finding("plays_early", because("spends_link", words))


def _only(steps: list[Step], others: list[Step]) -> Card | None:
    return next((step.card for step in steps if all(step.card is not o.card for o in others)), None)


def _fitting(position: Position, cards: Cards, tops: Cards) -> int:
    """How many of some cards would, on the waste, take any of some others."""
    waste = position.game.rules.cleared.accepts
    assert isinstance(waste, Neighbour)
    return sum(any(waste.takes(top.rank, card.rank) for top in tops) for card in cards)
