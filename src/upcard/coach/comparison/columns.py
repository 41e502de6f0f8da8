"""What a move among the columns uses up, or covers, that the better plan needs."""

from itertools import takewhile

from upcard.coach.comparison.contrast import Contrast, Finding, weightiest
from upcard.coach.comparison.endings import differences, moves_in_suit
from upcard.coach.comparison.waste import passed_up, shifted, taken_too_soon
from upcard.locales import message
from upcard.players.reasons.purposes import moves_again
from upcard.players.reasons.sentences import Reason, because
from upcard.players.reasons.steps import Step
from upcard.rules import Observation
from upcard.rules.notation import HOME
from upcard.rules.tables import Build

SLIGHT = 0.9
"""A difference worth no more than this is not told beside a cause."""


def column_finding(contrast: Contrast) -> Finding | None:
    """The habit is the cause's if there is one, since that is what a player can look for."""
    move, ends = contrast.move, differences(contrast)
    if move.deals:
        lost = weightiest(ends)
        return lost and lost._replace(habit="deals_early")
    causes = (
        (passed_up,)
        if move.draws
        else (_home, _cell, _gap, _parted, _on_parent, shifted, _other_suit, taken_too_soon)
    )
    found = next(filter(None, (cause(contrast) for cause in causes)), None)
    if found is None:
        return weightiest(ends, SLIGHT) or _forecloses(contrast) or weightiest(ends)
    lost = None if found.loss or contrast.stuck else weightiest(ends, SLIGHT)
    return found._replace(loss=lost.loss) if lost else found


def _home(contrast: Contrast) -> Finding | None:
    move = contrast.move
    if move.move.target != HOME:
        return None
    card = move.name(move.card)
    for step in contrast.soon:
        if step.parent is move.card:
            other = move.name(step.card)
            words = message(
                "{card} goes home, but {other} needs it to lie on.", card=card, other=other
            )
            return Finding("home_early", because("goes_home", words))
        if step.move.source == HOME + move.card.suit and step.card.rank + 1 == move.card.rank:
            words = message(
                "{card} goes home onto {other}, which has to come back.", card=card, other=step.card
            )
            return Finding("home_early", because("covers_home", words))
    return None


def _cell(contrast: Contrast) -> Finding | None:
    move = contrast.move
    if move.after.cells.count(None) >= move.before.cells.count(None):
        return None
    card = move.name(move.card)
    if None in move.after.cells:
        cause = because("takes_cell", message("{card} takes a free cell.", card=card))
    else:
        cause = because("takes_last_cell", message("{card} takes the last free cell.", card=card))
    return Finding("fills_cell", cause, _cells_needed(contrast))


def _cells_needed(contrast: Contrast) -> Reason | None:
    """Where the better plan fills every cell with other cards, on the way to one that goes home."""
    full = False
    for step in takewhile(lambda step: contrast.move.card not in step.cards, contrast.soon):
        full = full or None not in step.after.cells
        if full and step.goes_home:
            card = contrast.move.name(step.card)
            words = message("The better plan needs every cell to get {card} home.", card=card)
            return because("needs_cells", words)
    return None


def _gap(contrast: Contrast) -> Finding | None:
    move, gaps = contrast.move, contrast.start.tableau.count(())
    if not move.fills or move.after.tableau.count(()) >= gaps:
        return None
    card, kings_only = move.name(move.card), _kings_only(move)
    rival = next((step for step in contrast.soon if step.fills), None)
    if kings_only and rival and rival.card is not move.card:
        words = message(
            "{card} takes the empty column that {other} needs.",
            card=card,
            other=move.name(rival.card),
        )
        return Finding("wrong_king", because("takes_gap", words))
    if kings_only and rival:
        return None
    if gaps == 1 and not any(() in step.after.tableau for step in contrast.own):
        words = message("{card} fills your only empty column for good.", card=card)
        cause = because("fills_only_gap", words)
    else:
        cause = because("fills_gap", message("{card} fills an empty column.", card=card))
    return Finding("wrong_king" if kings_only else "fills_column", cause)


def _kings_only(step: Step) -> bool:
    return isinstance(step.accepted_as, Build) and step.accepted_as.gap == "king"


def _parted(contrast: Contrast) -> Finding | None:
    move, left = contrast.move, contrast.move.uncovered
    if not (moves_in_suit(contrast.start) and left and move.parent):
        return None
    if (left.suit, left.rank) != (move.card.suit, move.card.rank + 1) or move.parent == left:
        return None
    words = message(
        "{card} leaves {other}, a card of its own suit.",
        card=move.name(move.card),
        other=move.name(left),
    )
    return Finding("off_suit", because("parts", words))


def _on_parent(contrast: Contrast) -> Finding | None:
    """The better plan's first use of the card that the move covers."""
    move, parent = contrast.move, contrast.move.parent
    if parent is None:
        return None
    column = int(move.move.target) - 1
    group = move.after.game.engine.group_size(move.after.state, column)
    rides = move.finishes_run or group > move.move.size
    names, carried = {"card": move.name(move.card), "parent": move.name(parent)}, False
    for at, step in enumerate(contrast.soon):
        if step.parent is parent and step.card is move.card:
            return None
        if step.parent is parent:
            other = move.name(step.card)
            words = message(
                "{card} takes the place on {parent} that {other} needs.", **names, other=other
            )
            return Finding(_rivalry(contrast, at), because("takes_place", words))
        if any(card is parent for card in step.cards):
            if carried := carried or (rides and step.to_tableau):
                continue
            if moves_in_suit(contrast.start):
                words = message("{card} pins {parent}, which has to move.", **names)
                return Finding("pins_run", because("pins", words))
            words = message("{card} covers {parent}, which has to move.", **names)
            return Finding(
                "turns_early" if move.turns_up else "covers_card", because("covers", words)
            )
    return None


def _rivalry(contrast: Contrast, at: int) -> str:
    """The habit, where this move of the better plan gives the same place to another card."""
    move, rival = contrast.move, contrast.soon[at]
    if moves_again(contrast.soon, at):
        return "covers_card"
    return "off_suit" if rival.joins_suit and move.card.suit != rival.card.suit else "takes_place"


def _other_suit(contrast: Contrast) -> Finding | None:
    move = contrast.move
    if not (moves_in_suit(contrast.start) and move.parent) or move.parent.suit == move.card.suit:
        return None
    join = next(
        (step for step in contrast.soon if step.card is move.card and step.joins_suit), None
    )
    if join is None:
        return None
    words = message(
        "{card} could go on {other} instead, in suit.",
        card=move.name(move.card),
        other=move.name(join.parent),
    )
    return Finding("off_suit", because("could_join", words))


def _forecloses(contrast: Contrast) -> Finding | None:
    """A move that the better plan leaves out, and that takes a place from a card yet to be seen."""
    move, start = contrast.move, contrast.start
    if move.draws or any(step.card is move.card for step in contrast.soon if not step.draws):
        return None
    goes_home, goes_on = move.move.target == HOME, start.game.rules.parents(start.base)
    place = move.card if goes_home else move.parent
    other = next((each for each in Observation(start).unseen if place in goes_on[each]), None)
    if other is None or start.game.rules.pack.copies > 1:
        return None
    if goes_home:
        words = message(
            "{card} goes home, but {other}, which is still unseen, may need it to lie on.",
            card=move.card,
            other=other,
        )
        return Finding("home_early", because("home_before_unseen", words))
    words = message(
        "{card} takes the place on {parent} that {other}, which is still unseen, may need.",
        card=move.card,
        parent=place,
        other=other,
    )
    return Finding("plays_early", because("place_of_unseen", words))
