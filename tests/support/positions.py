"""Positions for tests: reached by seeded random play, or laid out by hand."""

import random
from functools import cache
from itertools import count

import upcard
from upcard import GAMES, Position
from upcard.pools import load_pool
from upcard.rules.cards import parse_cards
from upcard.rules.layout import foundation_order

WITH_EACH_OPTION = [
    *GAMES.values(),
    *(
        game.with_options({name: value})
        for game in GAMES.values()
        for name, values in game.choices.items()
        for value in (values[1:] if len(values) < 5 else (values[1], values[-1]))
    ),
]
EACH_KIND = {
    name: GAMES[name]
    for name in [
        *("tripeaks", "spider-2", "klondike-3", "freecell", "pyramid", "golf", "yukon"),
        *("scorpion", "forty-thieves", "canfield", "eight-off", "easthaven", "fortunes-favor"),
        *("king-albert", "bakers-dozen", "black-hole", "aces-up"),
    ]
}
"""For the tests that cost too much to run on every game. Between them these have every rule."""


@cache
def a_win(game):
    """A deal's number and its winning line: the pool's first, or else the solver's."""
    for deal in load_pool(game).deals[:1]:
        return deal.number, deal.line
    solutions = ((number, upcard.solve(game.deal(number), quick=True)) for number in count(1))
    return next((number, found.line) for number, found in solutions if found.line)


def random_walk(game, seed, steps=150):
    """The positions and the moves between them, of a player who prefers moves home."""
    chance = random.Random(seed)
    positions, moves = [upcard.deal(game, seed)], []
    while len(moves) < steps and (legal := positions[-1].legal_moves()):
        homeward = [move for move in legal if move.endswith(("-h", "-w"))]
        moves.append(chance.choice(homeward if homeward and chance.random() < 0.8 else legal))
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


def laid_out(game, *columns, face_down=(), stock="", waste="", cells=(), home=(), **figures):
    """These cards and no others, whether or not a pack could give them.

    `stock` is in drawing order. `home` is each suit's height, or the cards of finished runs.
    """
    game = upcard.find_game(game)
    engine, state = game.engine, game.deal(1).state
    state.piles, state.unseen = [()] * len(state.piles), [0] * len(state.piles)
    state.piles[: len(columns)] = map(parse_cards, columns)
    state.unseen[: len(face_down)] = face_down
    for cell, card in zip(engine.cells, cells, strict=False):
        state.piles[cell] = (card,) if card else ()
    state.piles[engine.stock], state.piles[engine.waste] = (
        parse_cards(stock)[::-1],
        parse_cards(waste),
    )
    if game.rules.cleared.holds == "suit":
        for suit, height in zip("CDHS", home, strict=False):
            state.piles[engine.foundations[suit][0]] = foundation_order(suit, state.base)[:height]
    else:
        state.piles[engine.home :] = [tuple(home)]
    state.score = engine.score.start + engine.score.run * (len(home) // 13)
    for name, value in figures.items():
        setattr(state, name, value)
    return Position(game, state)
