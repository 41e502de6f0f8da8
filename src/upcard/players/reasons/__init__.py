"""Why a plan is good, as one idea that a person can use again.

A reason is read from the rules and from what the plan does, so it is true of the position and
serves every game and every player. Of a long plan it tells the part up to the first gain.
"""

from upcard.locales import message, plural_message
from upcard.players.reasons.columns import column_reason
from upcard.players.reasons.shapes import chain_reason, pair_reason
from upcard.players.reasons.steps import Reason, Step, because, steps_of
from upcard.rules import Observation, Position, shows_card
from upcard.rules.notation import DRAW, Line
from upcard.rules.tables import LoneKing, Neighbour, Partner

__all__ = ["Reason", "explain", "ideas", "narrate"]

SHORT_WIN = 3


def explain(position: Position, line: Line) -> Reason:
    """The reason for a legal line of at least one move, in which only the last may show a card."""
    return _reason(steps_of(position, line))


def ideas(position: Position, line: Line) -> list[Reason]:
    """The reasons for all of such a line. Each begins where the `moves` of the last one end."""
    steps, reasons = steps_of(position, line), []
    while steps:
        reasons.append(_reason(steps))
        steps = steps[reasons[-1].moves :]
    return reasons


def narrate(position: Position, line: Line) -> list[Reason]:
    """For each move of any legal line, the idea that it belongs to. None names an unseen card."""
    reasons: list[Reason] = []
    first = position
    for made, move in enumerate(line, 1):
        position = position.play(move)
        if made == len(line) or shows_card(first, position):
            for idea in ideas(Observation(first).position, line[len(reasons) : made]):
                reasons += [idea] * idea.moves
            first = position
    return reasons


def _reason(steps: list[Step]) -> Reason:
    if steps[-1].after.won and len(steps) <= SHORT_WIN:
        words = plural_message(
            "This wins in {count} move.", "This wins in {count} moves.", len(steps)
        )
        return because("wins", words, len(steps))
    return _draw_reason(steps) if steps[0].draws else _move_reason(steps)


def _move_reason(steps: list[Step]) -> Reason:
    match steps[0].accepted_as:
        case Neighbour():
            return chain_reason(steps)
        case Partner() | LoneKing():
            return pair_reason(steps[0])
    return column_reason(steps)


def _draw_reason(steps: list[Step]) -> Reason:
    position = steps[0].before
    others = [move for move in position.legal_moves() if move != DRAW]
    if steps[0].deals:
        if others:
            return because("deal", message("None of the moves left is worth making, so deal."))
        return because("must_deal", message("Nothing can move, so deal."))
    draws = next((at for at, step in enumerate(steps) if not step.draws), None)
    if draws is not None:
        played = steps[draws]
        card = played.parent if played.from_tableau and played.move.target in "sw" else played.card
        idea = _move_reason(steps[draws:])
        words = message(
            "Draw until you can play {card}. {idea}",
            card=played.card if isinstance(played.accepted_as, Neighbour) else card,
            idea=idea,
        )
        return because("draw_to", words, draws + idea.moves)
    if not others:
        return because("must_draw", message("Nothing can be played, so draw."))
    if position.redeals_left is None and steps[-1].after.unseen_count < position.unseen_count:
        words = message("Look through the stock before you choose: you can always go round again.")
        return because("look", words)
    card = steps_of(position, (others[0],))[0].card
    words = message("You could play {card}, but it may do more later. Draw instead.", card=card)
    return because("hold", words)
