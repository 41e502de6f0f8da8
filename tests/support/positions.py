"""Positions for tests: reached by seeded random play, or laid out by hand."""

import random

import upcard
from upcard import GAMES, Position
from upcard.rules.cards import parse_cards
from upcard.rules.layout import foundation_order

WITH_EACH_OPTION = [
    *GAMES.values(),
    *(
        game.with_options({name: value})
        for game in GAMES.values()
        for name, values in game.choices.items()
        for value in values[1:]
    ),
]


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
