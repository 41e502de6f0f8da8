"""Simulated people: blind players with a style, a strength and a temper.

They stand in for real players wherever the coach must cope with positions that its own play never
reaches. Each sees what a person would, never undoes, and needs nothing from a game but its rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from upcard.players.planning import fresh_plan
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.cards import Cards
from upcard.rules.notation import DRAW, Line, parse_move
from upcard.rules.tables import Build

INSIGHT_EFFORT = 1 / 64
MOST_MOVES = 600
WIDTH = 2
"""How many of the most promising moves a person thinks further about."""


class Style(NamedTuple):
    """What a person likes in a position, in points, and how they look for it."""

    gone: float = 0.0
    """A card that has left play."""
    turned: float = 0.0
    empty: float = 0.0
    """An empty column or cell."""
    built: float = 0.0
    """A card on one that it may go on."""
    in_suit: float = 0.0
    whim: float = 0.2
    """The standard deviation of the error with which each move is judged."""
    depth: int = 1
    """How many moves ahead they look."""
    least: float = 0.5
    """They draw rather than gain less than this."""


STYLES = {
    "any move": Style(gone=1, turned=1, built=1, in_suit=0.6, whim=10, least=-0.1),
    "hasty": Style(gone=6, turned=2, built=1, in_suit=0.6, whim=0.7),
    "restless": Style(gone=2, turned=3, empty=1, built=1, in_suit=0.6, whim=1.5, least=3.2),
    "digger": Style(gone=1, turned=6, empty=0.5, built=1, in_suit=0.6),
    "by the tips": Style(gone=2, turned=4, empty=2, built=1, in_suit=1.5, depth=2),
    "tidy": Style(gone=1, turned=1.5, empty=1, built=2, in_suit=3, depth=2),
    "hoarder": Style(gone=1.5, turned=2, empty=5, built=1, in_suit=1, depth=2, least=1.2),
    "thinker": Style(gone=2, turned=3, empty=2, built=1.5, in_suit=2, depth=3),
}


@dataclass(frozen=True, slots=True)
class Persona:
    style: str
    insight: float = 0.0
    """The share of their turns in which they see the plan of a quick coach."""
    quits: float = 0.0
    """The chance that they give up when they would draw."""

    @classmethod
    def at_random(cls, random: Random) -> "Persona":
        insight = random.choice((0, 0, random.random(), random.uniform(0.8, 1)))
        return cls(random.choice(list(STYLES)), insight, random.choice((0, 0, 0, 0.04)))

    def play(self, start: Position, seed: int = 0) -> Line:
        """A whole game, from a position whose cards are all written out."""
        return tuple(move for turn in self.turns(start, seed) for move in turn)

    def turns(self, position: Position, seed: int = 0) -> Iterator[Line]:
        """The moves up to each new card, and last those up to the win or the point of giving up."""
        random, met = Random(seed), set[Position]()
        while not position.won and position.count < MOST_MOVES:
            seen = Observation(position).position
            if random.random() < self.insight:
                line = fresh_plan(seen, INSIGHT_EFFORT).line
            else:
                line = tuple(self._turn(seen, met, random))
            if line:
                yield line
            if not shows_card(position, position := position.replay(line)):
                return

    def thinks(self, seen: Position, seed: int = 0) -> Iterator[str]:
        """One turn's moves, without insight, and each worked out only when it is asked for."""
        return self._turn(seen, set(), Random(seed))

    def _turn(self, start: Position, met: set[Position], random: Random) -> Iterator[str]:
        style, position, stale = STYLES[self.style], start, 0
        best = _liking(style, start)
        while not (position.won or shows_card(start, position)):
            met.add(position)
            gains = _gains(style, position, met, style.depth)
            worthy = [move for move, gain in gains.items() if gain > style.least]
            # One who keeps moving and gets nowhere turns to the stock, and with none gives up.
            if worthy and stale < 2 * style.depth + 2:
                move = max(worthy, key=lambda each: random.gauss(gains[each], style.whim))
            elif DRAW in position.legal_moves() and position.play(DRAW) not in met:
                if random.random() < self.quits:
                    return
                move = DRAW
            elif gains and (stale < 12 or (position.stock and stale < 24)):
                move = max(gains, key=lambda each: _last_resort(position, each, gains, random))
            else:
                return
            position = position.play(move)
            liking = _liking(style, position)
            stale = 0 if liking > best else stale + (move != DRAW)
            best = max(best, liking)
            yield move


def _last_resort(position: Position, move: str, gains: dict[str, float], random: Random) -> float:
    """A stock that is held up wants the empty columns filled."""
    filled = position.tableau.count(()) - position.play(move).tableau.count(())
    return random.gauss(gains[move], 0.5) + 100 * filled * bool(position.stock)


def _gains(style: Style, position: Position, met: set[Position], depth: int) -> dict[str, float]:
    """For each move to somewhere new, what it gains together with the best few after it."""
    now, children = _liking(style, position), {}
    for move in _worth_a_look(position):
        if (child := position.play(move)) not in met:
            children[move] = child
    gains = {move: _liking(style, child) - now for move, child in children.items()}
    for move in sorted(gains, key=gains.__getitem__, reverse=True)[: WIDTH if depth > 1 else 0]:
        later = _gains(style, children[move], met, depth - 1)
        gains[move] += 0.9 * max([0.0, *later.values()])
    return gains


def _worth_a_look(position: Position) -> list[str]:
    """Every move but the draw, with one empty column standing for all."""
    empty = [str(at) for at, column in enumerate(position.tableau, 1) if not column]
    return [
        move for move in position.legal_moves() if parse_move(move).target not in ("", *empty[1:])
    ]


def _liking(style: Style, position: Position) -> float:
    game, base, columns, cells = position.game, position.base, position.tableau, position.cells
    built, in_suit = map(sum, zip(*[_links(game, base, column) for column in columns], strict=True))
    reserve, free_cells = len(position.reserve), cells.count(None)
    gone = len(game.pack) - sum(map(len, columns)) - len(cells) + free_cells - reserve
    # Where nothing is built, the stock and the waste do not have to be cleared.
    if isinstance(game.rules.tableau.accepts, Build):
        gone -= len(position.stock) + len(position.waste)
    return float(
        style.gone * gone
        - style.turned * (sum(position.face_down) + reserve)
        + style.empty * (columns.count(()) + free_cells)
        + style.built * (built + gone)
        + style.in_suit * (in_suit + gone)
    )


@lru_cache(maxsize=4096)
def _links(game: Game, base: int, column: Cards) -> tuple[int, int]:
    """How many of a column's cards lie on a parent, and how many of those on their own suit."""
    goes_on = game.rules.parents(base)
    built = [pair for pair in pairwise(column) if pair[0] in goes_on.get(pair[1], ())]
    return len(built), sum(under.suit == card.suit for under, card in built)
