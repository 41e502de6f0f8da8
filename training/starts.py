"""The positions that training plays from. They are shuffled afresh, so no numbered deal is used."""

from collections.abc import Iterator, Sequence
from random import Random

from upcard import Game, Observation, Position
from upcard.players.evaluator import value
from upcard.players.people import INSIGHT_EFFORT, Persona

REUSE = 3.0
"""How many starts an even position gives, since a person's game costs as much as many others."""
SURE = 0.03
"""The share of that which a position gives when its result is all but certain."""


def opening(game: Game, random: Random) -> Position:
    return game.deal(tuple(random.sample(game.pack, len(game.pack))))


def left_by_people(
    games: Sequence[Game], random: Random, reuse: float = REUSE
) -> Iterator[Position]:
    """Where simulated people stood as a card showed, with the unseen cards shuffled again.

    The more a position's result is in doubt, the more it teaches, and the more often it comes.
    """
    while True:
        position = opening(random.choice(games), random)
        for turn in Persona.at_random(random).turns(position, random.getrandbits(32)):
            position = position.replay(turn)
            if position.unseen_count and not position.won:
                seen = Observation(position)
                chance = value(seen.position, INSIGHT_EFFORT)
                share = reuse * max(4 * chance * (1 - chance), SURE)
                yield from (seen.sample(random) for _ in range(int(share + random.random())))


def mixed(games: Sequence[Game], random: Random, strayed: float) -> Iterator[Position]:
    """Openings, and for a share of `strayed` the positions that people leave."""
    others = left_by_people(games, random)
    while True:
        yield next(others) if random.random() < strayed else opening(random.choice(games), random)
