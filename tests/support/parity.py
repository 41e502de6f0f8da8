"""Seeded games as Python's engine sees them, for the browser's engine to be held against."""

import json
import random
from itertools import accumulate

from support.positions import WITH_EACH_OPTION, random_walk

from upcard import MoveError, Position, find_game
from upcard.pools import load_pool
from upcard.rules import DAILY_GAMES, Observation, seen_pack


def described(position, chance):
    names = list(position.piles())
    tried = f"{chance.choice(names)[:2]}-{chance.choice(names)[:1]}{chance.choice(['', '', 'x2'])}"
    try:
        code = position.play(tried) and None
    except MoveError as error:
        code = error.code
    return {
        "legal": sorted(position.legal_moves()),
        "won": position.won,
        "figures": position.figures(),
        "piles": {
            name: [" ".join(cards), down] for name, (cards, down) in position.piles().items()
        },
        "tried": [tried, code],
    }


def case(game, number, moves):
    positions = list(accumulate(moves, Position.play, initial=game.deal(number)))
    chance, half = random.Random(number), len(moves) // 2
    return {
        **game.record(),
        "number": number,
        "moves": moves,
        "positions": [described(position, chance) for position in positions],
        "half": half,
        "record": positions[half].record(),
        "observed": Observation(positions[0], moves[:half]).position.record(),
        "seen": " ".join(seen_pack(game.cards(number), positions[half])),
    }


def main():
    cases = []
    for game in (*WITH_EACH_OPTION, find_game("klondike-3", {"redeals": 1, "scoring": "vegas"})):
        numbers = [1, 2**31, game.max_number] if game in DAILY_GAMES.values() else [3]
        cases += [case(game, number, random_walk(game, number, 110)[1]) for number in numbers]
        if not game.options:
            cases += [case(game, won.number, won.line) for won in load_pool(game).deals[:1]]
    print(json.dumps(cases))
