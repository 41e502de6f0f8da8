"""Simulated pupils, who play blind by some of a game's principles and do not know the rest."""

from functools import cache
from random import Random
from typing import Any

import numpy as np

from upcard.practice.pupils import table as kernel
from upcard.practice.pupils.game import play_out
from upcard.practice.pupils.principles import PRINCIPLES, weigh
from upcard.rules import Game, Position
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, Line, format_move, parse_move

KNOWN = 2 / 3
"""The chance that a pupil knows each of the other principles."""
MOST_MOVES, MOST_OPTIONS = 600, 160
_PILES = {STOCK: kernel.STOCK, WASTE: kernel.WASTE, HOME: kernel.HOME}


def principles(game: Game) -> list[str]:
    return PRINCIPLES[game.family].split()


class Pupil:
    """Of one deal. Whatever they know, they have the same whims."""

    def __init__(self, start: Position, seed: int) -> None:
        self._start, self._seed, self._table = start, seed << 12, _lay_out(start)
        self._line = np.zeros((MOST_MOVES, 3), np.int64)
        self._buffers = (
            np.zeros((MOST_OPTIONS, 3), np.int64),
            np.zeros(len(principles(start.game))),
            np.zeros(MOST_MOVES, np.int64),
        )

    def wins(self, known: int) -> bool:
        """`known` has a bit for each of the game's `principles`."""
        return self._play(known) > 0

    def winning_line(self, known: int) -> Line:
        names = dict(enumerate(self._start.game.engine.names))
        names |= {number: name for name, number in _PILES.items()}
        return tuple(
            DRAW if target == kernel.DRAW else format_move(names[source], names[target], size)
            for source, target, size in self._line[: self._play(known)].tolist()
        )

    def _play(self, known: int) -> int:
        return play_out(self._table.copy()[0], known, self._seed, *self._buffers, self._line)


def with_and_without(game: Game, number: int) -> list[tuple[bool, bool]]:
    """For each principle, whether one pupil wins a deal knowing it, and not knowing it."""
    random, pupil = Random(number), Pupil(game.deal(number), number)
    bits = [1 << at for at in range(len(principles(game)))]
    known = sum(bit for bit in bits if random.random() < KNOWN)
    own = pupil.wins(known)
    return [
        (own, pupil.wins(known ^ bit)) if known & bit else (pupil.wins(known ^ bit), own)
        for bit in bits
    ]


def points_for(position: Position, move: str) -> dict[str, float]:
    """By principle. None speaks of a draw, or of taking a card back from home."""
    codes, (_, source, target, size) = principles(position.game), parse_move(move)
    points = np.zeros(len(codes))
    if target and not source.startswith(HOME):
        piles = position.game.engine.index | _PILES
        ends = piles[source], piles[target]
        ends = (min(ends), max(ends)) if position.game.family == "pyramid" else ends
        weigh(_lay_out(position)[0], *ends, size, points)
    return dict(zip(codes, points.tolist(), strict=True))


def _lay_out(position: Position) -> Any:
    game, tables = position.game, np.zeros(1, kernel.TABLE)
    table, engine, state = tables[0], game.engine, position.state
    table["kind"] = list(PRINCIPLES).index(game.family)
    table["columns"], table["cells"] = len(engine.tableau), len(engine.cells)
    table["turned"], table["home"] = game.rules.turned, position.heights
    table["redeals"] = -1 if position.redeals_left is None else position.redeals_left
    piles = dict(enumerate(state.piles[: engine.reserve]))
    piles |= {kernel.STOCK: state.piles[engine.stock], kernel.WASTE: position.waste}
    for pile, cards in piles.items():
        table["cards"][pile, : len(cards)] = [card.ordinal for card in cards]
        table["heights"][pile] = len(cards)
    table["down"][: len(engine.tableau)] = position.face_down
    if engine.covers:
        gone = position.waste if game.family == "tripeaks" else state.piles[engine.home]
        table["gone"] = np.bincount([card.rank - 1 for card in gone], minlength=kernel.RANKS)
        table["left"] = sum(bool(pile) << place for place, pile in enumerate(position.tableau))
        table["covers"], table["buries"] = _masks(game)
    return tables


@cache
def _masks(game: Game) -> tuple[list[int], list[int]]:
    covers = game.engine.covers
    buries = [0] * len(covers)
    for place, above in enumerate(covers):
        for cover in above:
            buries[cover] |= 1 << place | buries[place]
    return [sum(1 << cover for cover in above) for above in covers], buries
