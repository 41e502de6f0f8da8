"""A game's picture: a corner of its table, a few moves into a deal."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from upcard.rules import Game, Pile, Position
from upcard.rules.notation import DRAW, HOME, STOCK, WASTE, parse_move

WIDTH, HEIGHT = 600, 360
CARD_WIDTH, CARD_HEIGHT = 100, 140
PITCH, OVERLAPPED, ROW = 112, 76, 158
UP_STEP, DOWN_STEP, SHAPE_STEP = 36, 14, 56
MOST_ACROSS, MOST_MOVES = 6, 9
IN_TWO_ROWS = 11
"""From this many columns on, as on a phone's table."""
BACK, SLOT = "?", ""


class Mark(NamedTuple):
    card: str
    """Or `BACK`, or `SLOT`."""
    x: int
    y: int


class Picture(NamedTuple):
    marks: list[Mark]
    transform: str
    """What fits them into `WIDTH` by `HEIGHT`."""


@cache
def picture(game: Game) -> Picture:
    position = _under_way(game)
    marks = list(_shape(position) if game.engine.covers else _columns(position))
    width = max(mark.x for mark in marks) + CARD_WIDTH
    height = max(mark.y for mark in marks) + CARD_HEIGHT
    scale = min(1, WIDTH / width, HEIGHT / height)
    left, top = (WIDTH - scale * width) / 2, (HEIGHT - scale * height) / 2
    return Picture(marks, f"translate({left:.0f} {top:.0f})scale({scale:.3f})")


def _under_way(game: Game) -> Position:
    """The highest deal number is in no pool, so the picture gives nothing away."""
    position = game.deal(game.max_number - game.order % 1000)
    if game.rules.turned and game.rules.named[WASTE].lifts:
        position = position.play(DRAW) if position.stock else position
    moved: set[int] = set()
    for _ in range(MOST_MOVES * bool(game.engine.columns and game.rules.tableau.accepts)):
        piles = position.piles()
        for move in map(parse_move, position.legal_moves()):
            gains = move.target == HOME or (move.target.isdigit() and piles[move.target].cards)
            if gains and move.source.isdigit():
                card = piles[move.source].cards[-move.size].ordinal
                if card not in moved:
                    moved.add(card)
                    position = position.play(move.text)
                    break
    return position


def _top(pile: Pile) -> str:
    return (BACK if pile.face_down == len(pile.cards) else pile.cards[-1]) if pile.cards else SLOT


def _others(position: Position, across: int, y: int) -> Iterator[Mark]:
    """The piles in use on the left, and home on the right; without a home, in the middle."""
    piles = {name: pile for name, pile in position.piles().items() if not name.isdigit()}
    order = sorted(piles, key=lambda name: name != STOCK)
    near = [_top(piles[name]) for name in order if name[0] != HOME][: (across + 1) // 2]
    home = [_top(piles[name]) for name in order if name[0] == HOME]
    home = sorted(home, key=bool)[-min(4, across - len(near)) :] if across > len(near) else []
    first = 0 if home and position.game.engine.columns else (across - len(near)) * PITCH // 2
    yield from (Mark(card, first + at * PITCH, y) for at, card in enumerate(near))
    for at, card in enumerate(home if position.game.engine.columns else (), across - len(home)):
        yield Mark(card, at * PITCH, y)


def _column(pile: Pile, most: int, x: int, y: int) -> Iterator[Mark]:
    backs = min(pile.face_down, 3)
    yield from (Mark(BACK, x, y + at * DOWN_STEP) for at in range(backs))
    for at, card in enumerate(pile.cards[pile.face_down :][-most:] or [SLOT]):
        yield Mark(card, x, y + backs * DOWN_STEP + at * UP_STEP)


def _columns(position: Position) -> Iterator[Mark]:
    piles = [pile for name, pile in position.piles().items() if name.isdigit()]
    if len(piles) >= IN_TWO_ROWS:
        across = min(MOST_ACROSS, (len(piles) + 1) // 2)
        for at, pile in enumerate(piles[: 2 * across]):
            yield from _column(pile, 3, at % across * PITCH, at // across * (ROW + 2 * UP_STEP))
        return
    across, home = min(MOST_ACROSS, len(piles)), HOME in position.game.rules.named
    yield from _others(position, across, 0 if home else ROW + 4 * UP_STEP)
    for at, pile in enumerate(piles[:across]):
        yield from _column(pile, 4 if pile.face_down else 5, at * PITCH, ROW * home)


def _shape(position: Position) -> Iterator[Mark]:
    """A wide shape overlaps sideways, and has room beneath it for the stock and the waste."""
    places = [(table.place, table.name) for table in position.game.rules.piles if table.place]
    xs, piles = [place.x for place, _ in places], position.piles()
    wide = max(xs) - min(xs) > 2 * MOST_ACROSS
    half = OVERLAPPED // 2 if wide else PITCH // 2
    for place, name in places:
        yield Mark(_top(piles[name]), (place.x - min(xs)) * half, place.row * SHAPE_STEP)
    if wide:
        across = (max(xs) - min(xs)) * half // PITCH + 1
        yield from _others(position, across, places[-1][0].row * SHAPE_STEP + ROW + DOWN_STEP)
