"""Why a plan is good: ideas that a person can use again, and a sentence for each move.

A reason is read from the rules and from what the plan does, so it is true of the position and
serves every game and every player. An idea runs up to a gain, which its first sentence names.
"""

from dataclasses import replace

from upcard.locales import message, plural_message
from upcard.players.reasons.aims import aim_of, could_be_played
from upcard.players.reasons.columns import column_reason
from upcard.players.reasons.draws import draw_reason, sought
from upcard.players.reasons.sentences import Reason, because, joined
from upcard.players.reasons.shapes import chain_of, chain_reason, discard_reason, pair_reason
from upcard.players.reasons.steps import Step, steps_of
from upcard.rules import Observation, Position, shows_card
from upcard.rules.notation import Line
from upcard.rules.tables import LoneKing, Neighbour, Outranked, Partner

__all__ = ["Reason", "explain", "ideas", "narrate"]

SHORT_WIN = 3
OPINIONS = {"deal", "draw", "hold", "look", "only_fit", "keeps_others", "builds", "reserve"}
"""The codes of the reasons that claim that a move is the best."""


def explain(position: Position, line: Line) -> Reason:
    """The first idea of a legal line of one move or more, in which only the last shows a card."""
    return _idea(steps_of(position, line), 0)


def ideas(position: Position, line: Line) -> list[Reason]:
    """All the ideas of such a line. Each begins where the `moves` of the last one end."""
    steps, found, at = steps_of(position, line), [], 0
    while at < len(steps):
        found.append(_idea(steps, at))
        at += found[-1].moves
    return found


def narrate(position: Position, line: Line, *, advised: bool = True) -> list[Reason]:
    """A reason for each move of any legal line. None names an unseen card.

    Unless the line is `advised`, its first move is told without praise.
    """
    reasons: list[Reason] = []
    start = first = position
    for made, move in enumerate(line, 1):
        position = position.play(move)
        if made == len(line) or shows_card(first, position):
            for idea in ideas(Observation(first).position, line[len(reasons) : made]):
                reasons += idea.steps
            first = position
    if not advised and reasons and reasons[0].code in OPINIONS:
        reasons[0] = _plainly(steps_of(Observation(start).position, line[:1])[0])
    return reasons


def _idea(steps: list[Step], at: int) -> Reason:
    aim, last = _aim(steps, at)
    if aim and aim.code == "wins" and last == at:
        return aim
    first, *later = (_reason(steps, each) for each in range(at, last + 1))
    return replace(joined(aim, first), later=tuple(later))


def _aim(steps: list[Step], at: int) -> tuple[Reason | None, int]:
    """What the idea that begins here is for, unless its first move shows it; and its last move."""
    left = len(steps) - at
    if steps[-1].after.won and left <= SHORT_WIN:
        words = plural_message("This wins in {count} move.", "This wins in {count} moves.", left)
        return because("wins", words), len(steps) - 1
    if steps[at].draws:
        if not sought(steps, at):
            return None, at
        played = next(each for each in range(at, len(steps)) if not steps[each].draws)
        if not steps[played].drawn_card:
            return None, played - 1
        aim, last = _aim(steps, played)
        # A win counts its moves from there, and what could be done before the draws needs none.
        misleads = aim and (aim.code == "wins" or could_be_played(steps[at], steps[last]))
        return (None if misleads else aim), last
    match steps[at].accepted_as:
        case Neighbour():
            return None, at + len(chain_of(steps[at:])) - 1
        case Partner() | LoneKing():
            return None, at
    if steps[at].before.game.rules.cleared.accepts == Outranked():
        return None, at
    return aim_of(steps, at) or (None, at)


def _reason(steps: list[Step], at: int) -> Reason:
    match steps[at].accepted_as:
        case None:
            return draw_reason(steps, at)
        case Neighbour():
            return chain_reason(steps, at)
        case Partner() | LoneKing():
            return pair_reason(steps[at])
        case Outranked():
            return discard_reason(steps[at])
    return column_reason(steps, at)


def _plainly(step: Step) -> Reason:
    if step.deals:
        return because("deals", message("Deal a card to each column."))
    if step.draws:
        return because("draws", message("Draw from the stock."))
    return because("plays", message("Play {card}.", card=step.name(step.card)))
