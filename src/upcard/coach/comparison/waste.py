"""What a draw passes up, and what a card taken from the waste puts out of reach."""

from itertools import takewhile

from upcard.coach.comparison.contrast import Contrast, Finding
from upcard.locales import message
from upcard.players.reasons.sentences import because
from upcard.rules import Card, Position, shows_card
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, WASTE


def passed_up(contrast: Contrast) -> Finding | None:
    """A card of the waste that the better plan needs and the draw buries, or else its first."""
    before_draw = list(takewhile(lambda step: not step.draws, contrast.best))
    if not before_draw:
        return None
    move, card = contrast.move, next(filter(None, (each.drawn_card for each in before_draw)), None)
    if card and UNKNOWN not in move.before.stock and card not in reachable(move.after):
        words = message("Drawing buries {card}, and drawing on will not bring it back.", card=card)
        return Finding("draws_early", because("buries", words))
    name = move.name(before_draw[0].card)
    words = message("Drawing passes up {card}.", card=name)
    return Finding("draws_early", because("passes_up", words))


def shifted(contrast: Contrast) -> Finding | None:
    move, start = contrast.move, contrast.start
    if move.move.source != WASTE or start.game.rules.turned == 1 or UNKNOWN in start.stock:
        return None
    played = {step.drawn_card for step in contrast.own}
    lost = reachable(start) - reachable(move.after) - {move.card}
    drawn = [card for step in contrast.best if (card := step.drawn_card)]
    if needed := [card for card in drawn if card in lost]:
        words = message(
            "Playing {card} shifts the stock, so that {other} no longer comes up.",
            card=move.name(move.card),
            other=min(needed, key=lambda card: card in played),
        )
        return Finding("stock_order", because("shifts", words))
    if start.stock and (missed := [card for card in drawn if card not in played]):
        words = message(
            "Playing {card} now shifts the stock, and your plan never gets to {other}.",
            card=move.name(move.card),
            other=missed[0],
        )
        return Finding("stock_order", because("shifts_away", words))
    return None


def taken_too_soon(contrast: Contrast) -> Finding | None:
    """Where the better plan first looks through a stock that it can go round again."""
    start = contrast.start
    if contrast.best or start.redeals_left is not None or UNKNOWN not in start.stock:
        return None
    card = contrast.move.name(contrast.move.card)
    words = message("{card} can wait until you have seen the whole stock.", card=card)
    return Finding("plays_early", because("can_wait", words))


def reachable(position: Position) -> set[Card]:
    """The known cards that drawing alone brings to the top of the waste."""
    start, met = position, set[Position]()
    while position not in met and not shows_card(start, position):
        met.add(position)
        if DRAW not in position.legal_moves():
            break
        position = position.play(DRAW)
    return {each.waste[-1] for each in met if each.waste}
