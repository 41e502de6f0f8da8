"""How far a game got: the cards that it has cleared, and to break a tie those turned face up."""

from functools import cache
from typing import NamedTuple

from upcard.rules import Game, Position, game_named


class Progress(NamedTuple):
    cleared: int = 0
    """Of the cards that a win must clear."""
    turned: int = 0
    """Of the tableau's face-down cards. Those of the stock would come to anyone who draws."""


def of(position: Position) -> Progress:
    """It counts cards and looks at none, so it tells nothing of a card."""
    game = position.game
    cleared = max(0, _to_clear(game) - _left(position))
    return Progress(cleared, _to_turn(game) - sum(position.face_down))


def share(game: str, cards: int) -> float:
    """Of one deal. Cards are added up before this, so that equal progress stays equal."""
    return cards / _to_clear(game_named(game))


@cache
def _to_clear(game: Game) -> int:
    return _left(game.deal(1))


@cache
def _to_turn(game: Game) -> int:
    return sum(game.deal(1).face_down)


def _left(position: Position) -> int:
    piles = zip(position.game.engine.tables, position.state.piles, strict=True)
    left = sum(len(cards) for rules, cards in piles if rules.must_clear)
    return left - position.game.rules.spared
