"""A player's fingerprint: what it says of a few fixed positions.

A model's curves hold for one player with one set of weights. Any change to its features, search or
weights shows here, and a change to a comment does not.
"""

from upcard.players.interface import LIGHT
from upcard.players.registry import player_for
from upcard.rules import Game, Observation

EFFORTS = (LIGHT, LIGHT, LIGHT, 1.0)


def probe(game: Game) -> tuple[float, ...]:
    position, said = game.deal(1), []
    for effort in EFFORTS:
        observation = Observation(position)
        player = player_for(observation.position)
        line, chance = player.plan(observation, effort)
        said += [chance, player.value(observation.position, LIGHT)]
        position = position.replay(line)
    return tuple(float(f"{chance:.4g}") for chance in said)
