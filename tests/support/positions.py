"""Positions for tests: reached by seeded random play, or laid out by hand."""

import random
from dataclasses import replace

import upcard
from upcard.rules.cards import parse_cards


def random_walk(game, seed, steps=150):
    """The positions and the moves between them, of a player who prefers moves home."""
    chance = random.Random(seed)
    positions, moves = [upcard.deal(game, seed)], []
    while len(moves) < steps and (legal := positions[-1].legal_moves()):
        homeward = [move for move in legal if move.endswith(("-h", "-w"))]
        moves.append(chance.choice(homeward if homeward and chance.random() < 0.8 else legal))
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


def laid_out(game, *columns, **fields):
    """A game of columns with these cards face up; the columns not given are empty."""
    start = upcard.deal(game, 1)
    padded = [*columns, *[""] * (len(start.columns) - len(columns))]
    fields["columns"] = tuple(parse_cards(column) for column in padded)
    if hasattr(start, "face_down"):
        fields.setdefault("face_down", (0,) * len(padded))
    for name in ("stock", "waste"):
        if hasattr(start, name):
            fields[name] = parse_cards(fields.get(name, ""))
    return replace(start, **fields)
