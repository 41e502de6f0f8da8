"""The chance of winning from any position, as its game's player and model have it.

Positions come with their unseen cards unknown. A chance is how often the coach wins from there.
"""

from collections.abc import Sequence
from functools import cache

from upcard.kernels.stopping import checkpoint
from upcard.players.interface import LIGHT, Estimate
from upcard.players.model import Model, load_model
from upcard.players.registry import player_for, player_name
from upcard.rules import Game, Observation, Position


def model_for(position: Position) -> Model:
    return load_model(player_name(position), position.game)


@cache
def is_fitted(game: Game) -> bool:
    """Whether its chances are proven, or fitted to results. Others only rank the moves."""
    start = game.deal(1)
    return not start.unseen_count or model_for(start).fit.games > 0


def value(position: Position, effort: float = LIGHT) -> float:
    if position.won:
        return 1.0
    checkpoint()
    return model_for(position).chance(player_for(position).value(position, effort), effort)


def weigh(position: Position, moves: Sequence[str], effort: float = LIGHT) -> dict[str, Estimate]:
    """The chance after each move, before any card that it shows is seen."""
    checkpoint()
    estimates = {move: Estimate(1.0) for move in moves if position.play(move).won}
    if rest := [move for move in moves if move not in estimates]:
        raw = player_for(position).weigh(Observation(position), rest, effort)
        estimates |= zip(rest, map(model_for(position).estimate, raw), strict=True)
    return estimates
