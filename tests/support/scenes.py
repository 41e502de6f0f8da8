"""Seeded searches for the moments that the table's tests need."""

from itertools import accumulate, chain

from support.positions import random_walk

import upcard
from upcard.pools import load_pool


def scene(game, wanted):
    """The first wanted (number, moves, position), on winning lines and then in random play."""
    games = chain(
        ((deal.number, deal.line) for deal in load_pool(game).deals[:150]),
        ((number, random_walk(game, number)[1]) for number in range(1, 400)),
    )
    for number, line in games:
        for position in accumulate(line, upcard.Position.play, initial=upcard.deal(game, number)):
            if wanted(position):
                return number, list(line[: position.count]), position
    raise LookupError(f"no such position of {game}")


def scene_with_move(game, wanted):
    """The same, with a legal move such that `wanted(before, move, after)`."""

    def moves_from(position):
        return [
            move for move in position.legal_moves() if wanted(position, move, position.play(move))
        ]

    number, moves, position = scene(game, moves_from)
    return number, moves, position, moves_from(position)[0]
