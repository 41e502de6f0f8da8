"""A review's last word."""

from typing import NamedTuple

from upcard.locales import message
from upcard.players.reasons.sentences import Reason, because
from upcard.rules import Observation
from upcard.rules.notation import DRAW

PLAYED_WELL, PLAYED_WELL_SHARE = 0.10, 0.2
"""The chance that a player may give away in all; and at most this share of their best."""
GOOD_CHANCE = 0.15
HOPELESS = 0.02
POOR_DEAL = 0.15


class Ledger(NamedTuple):
    chances: list[float]
    given: float
    """The chance that the player's choices gave away."""
    luck: float
    swings: dict[int, float]
    worst: tuple[int, float] | None
    """The place and the cost of the dearest mistake."""
    over: bool = False
    given_up: float = 0.0

    @property
    def played_well(self) -> bool:
        best = max(*self.chances, POOR_DEAL)
        return self.given < min(PLAYED_WELL, PLAYED_WELL_SHARE * best)


def summarise(observation: Observation, ledger: Ledger) -> Reason:
    if observation.position.won:
        return _won(ledger)
    if ledger.chances[-1] > HOPELESS and not ledger.over:
        return _open(ledger)
    if ledger.given_up >= GOOD_CHANCE:
        return because("gave_up", message("You stopped with a good chance: here is the way."))
    if not is_telling(ledger.chances):
        return because("poor_deal", message("This deal never gave you much of a chance."))
    return _unlucky(observation, ledger) if ledger.played_well else _lost(ledger)


def is_telling(chances: list[float]) -> bool:
    """Whether there was ever enough of a chance for poor play to show."""
    return max(chances) >= POOR_DEAL


def _won(ledger: Ledger) -> Reason:
    if ledger.played_well:
        return because("won_well", message("You played well, and won."))
    if ledger.worst is None:
        return because("won_slips", message("You won, though small slips made it harder."))
    words = message("You won, though move {move} put the game at risk.", move=ledger.worst[0])
    return because("won_anyway", words)


def _open(ledger: Ledger) -> Reason:
    if ledger.given < PLAYED_WELL and not is_telling(ledger.chances):
        return because("open_poor", message("The chances have been slim from the start."))
    if ledger.played_well:
        return because("open_well", message("You have played well so far."))
    if ledger.worst is None:
        return because("open_slips", message("You can still win, but small slips have added up."))
    words = message("You can still win, but move {move} made it harder.", move=ledger.worst[0])
    return because("open_mistake", words)


def _unlucky(observation: Observation, ledger: Ledger) -> Reason:
    blow = min(ledger.swings, key=ledger.swings.__getitem__, default=None)
    if blow is not None and _is_last_deal(observation, blow):
        return because("last_deal", message("You played well; the last deal was against you."))
    return because("unlucky", message("You played well; the cards were against you."))


def _is_last_deal(observation: Observation, at: int) -> bool:
    moves, deals = observation.moves, not observation.game.rules.turned
    emptied = not observation.position.stock and DRAW not in moves[at:]
    return deals and moves[at - 1] == DRAW and emptied


def _lost(ledger: Ledger) -> Reason:
    if ledger.worst is None:
        return because("slips", message("No one move lost it, but small slips added up."))
    move, cost = ledger.worst
    if -ledger.luck > ledger.given:
        words = message("Move {move} hurt, but the cards hurt more.", move=move)
        return because("mostly_cards", words)
    if cost >= ledger.given / 2:
        return because("one_move", message("The game turned on move {move}.", move=move))
    words = message("Several choices cost you, above all move {move}.", move=move)
    return because("choices", words)
