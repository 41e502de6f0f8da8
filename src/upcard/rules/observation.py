"""What a player has seen. Whatever must not peek is given an observation and nothing else."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from random import Random

from upcard.rules.cards import UNKNOWN, Cards
from upcard.rules.notation import Line, parse_move, split_line
from upcard.rules.position import Position


class Observation:
    """A start and its moves, with every card that has never been face up unknown.

    A card that has not been seen has not moved either, so it is hidden in the same place in both
    `start` and `position`.
    """

    def __init__(self, start: Position, moves: str | Iterable[str] = ()) -> None:
        line = split_line(moves)
        end = start.replay(line)
        self.game = start.game
        self.moves: Line = tuple(parse_move(move).text for move in line)
        self.start = _hidden(start, end)
        self.position = _hidden(end, end)

    @cached_property
    def unseen(self) -> Cards:
        """The cards that the unknown ones must be, in the order of the pack."""
        seen = Counter(card for pile in self.position.state.piles for card in pile)
        return tuple(sorted((Counter(self.game.pack) - seen).elements(), key=lambda c: c.ordinal))

    def sample(self, random: Random) -> Position:
        """`position`, with the unseen cards shuffled into the unknown places."""
        return self._filled(self.position, random)

    def sample_start(self, random: Random) -> Position:
        """A start that agrees with all that has been seen, so that `moves` are legal from it."""
        return self._filled(self.start, random)

    def _filled(self, position: Position, random: Random) -> Position:
        cards = iter(random.sample(self.unseen, len(self.unseen)))
        state = position.state
        state.piles = [
            tuple([card if card.rank else next(cards) for card in pile]) for pile in state.piles
        ]
        return Position(self.game, state)


def shows_card(before: Position, after: Position) -> bool:
    """Whether the moves between two positions showed a card for the first time."""
    return after.unseen_count < before.unseen_count


def seen_pack(cards: Cards, position: Position) -> Cards:
    """The pack that a position was dealt from, with `??` for each card not yet seen."""
    piles = zip(position.game.engine.dealt, position.state.unseen, strict=True)
    hidden = {at for places, unseen in piles for at in places[:unseen]}
    return tuple(UNKNOWN if at in hidden else card for at, card in enumerate(cards))


def _hidden(position: Position, end: Position) -> Position:
    state = position.state
    for pile, unseen in enumerate(end.state.unseen):
        state.piles[pile] = (UNKNOWN,) * unseen + state.piles[pile][unseen:]
    return Position(position.game, state)
