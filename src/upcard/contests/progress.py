"""How far a game got: the share that it has cleared of the cards that a win must clear."""

from functools import cache

from upcard.rules import Game, Position, find_game


def cleared(position: Position) -> int:
    """It counts cards and looks at none, so it tells nothing of a card."""
    return max(0, _to_clear(position.game) - _left(position))


def share(game: str, cards: int) -> float:
    """Of one deal. Cards are added up before this, so that equal progress stays equal."""
    return cards / _to_clear(find_game(game))


@cache
def _to_clear(game: Game) -> int:
    return _left(game.deal(1))


def _left(position: Position) -> int:
    piles = zip(position.game.engine.tables, position.state.piles, strict=True)
    return sum(len(cards) for rules, cards in piles if rules.must_clear)
