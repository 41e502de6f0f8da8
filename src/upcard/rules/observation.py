"""What a player has seen. Whatever must not peek is given an observation and nothing else."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import cycle
from random import Random

from upcard.rules.cards import UNKNOWN, Card, Cards
from upcard.rules.notation import Line, parse_move, split_line
from upcard.rules.position import Position

_GOLDEN_RATIO = (1 + 5**0.5) / 2


class Observation:
    """A start and its moves, with every card that has never been face up unknown.

    A card that has not been seen has not moved either, so it is hidden in the same place in both
    `start` and `position`.
    """

    def __init__(self, start: Position, moves: str | Iterable[str] = ()) -> None:
        line = split_line(moves)
        end = start.replay(line)
        self._see(start, tuple(parse_move(move).text for move in line), end)

    @classmethod
    def reached(cls, start: Position, moves: Line, end: Position) -> "Observation":
        """For a caller that has played the moves already, and written them as the rules do."""
        observation = cls.__new__(cls)
        observation._see(start, moves, end)
        return observation

    def _see(self, start: Position, moves: Line, end: Position) -> None:
        self.game = start.game
        self.moves = moves
        self.start = _hidden(start, end)
        self.position = _hidden(end, end)

    @cached_property
    def unseen(self) -> Cards:
        """The cards that the unknown ones must be, in the order of the pack."""
        seen = Counter(card for pile in self.position.state.piles for card in pile)
        return tuple(sorted((Counter(self.game.pack) - seen).elements(), key=lambda c: c.ordinal))

    def sample(self, random: Random) -> Position:
        """`position`, with the unseen cards shuffled into the unknown places."""
        return _filled(self.position, self._shuffled(random))

    def sample_start(self, random: Random) -> Position:
        """A start that agrees with all that has been seen, so that `moves` are legal from it."""
        return _filled(self.start, self._shuffled(random))

    def outcomes(self, moves: str | Iterable[str], seed: int = 0) -> Iterator[Position]:
        """What may be seen after a move or a line: equally likely positions, the rest unknown.

        Where one card shows, each unseen card comes once. Where more do, they never end. Either
        way the first few spread over the ranks, and one seed shows the same cards after any move.
        """
        line, random, count = split_line(moves), Random(seed), len(self.unseen)
        before, end = self.position.state, self.position.replay(line)
        shown = [
            (pile, depth)
            for pile, (now, then) in enumerate(zip(before.unseen, end.state.unseen, strict=True))
            for depth in range(now - 1, then - 1, -1)
        ]
        if not shown:
            yield end
            return
        offset = random.randrange(count)
        firsts = [(offset + step) % count for step in _spread(count)]
        for first in firsts if len(shown) == 1 else cycle(firsts):
            rest = [*self.unseen[:first], *self.unseen[first + 1 :]]
            random.shuffle(rest)
            state, cards = before.copy(), iter([self.unseen[first], *rest])
            for pile, depth in shown:
                old = state.piles[pile]
                state.piles[pile] = (*old[:depth], next(cards), *old[depth + 1 :])
            # A card that shows may finish a run, and so turn up another.
            after = _filled(Position(self.game, state), cards).replay(line)
            yield _hidden(after, after)

    def _shuffled(self, random: Random) -> Iterator[Card]:
        return iter(random.sample(self.unseen, len(self.unseen)))


def shows_card(before: Position, after: Position) -> bool:
    """Whether the moves between two positions showed a card for the first time."""
    if after.unseen_count < before.unseen_count:
        return True
    # A position that was typed in may have unknown cards in a stock that has been redealt.
    return (
        UNKNOWN in after.waste + after.stock[:1]
        and after.redeals_used > 0
        and (after.unknown_in_view > before.unknown_in_view)
    )


def seen_pack(cards: Cards, position: Position) -> Cards:
    """The pack that a position was dealt from, with `??` for each card not yet seen."""
    piles = zip(position.game.engine.places(cards), position.state.unseen, strict=True)
    hidden = {at for places, unseen in piles for at in places[:unseen]}
    return tuple(UNKNOWN if at in hidden else card for at, card in enumerate(cards))


def _spread(count: int) -> list[int]:
    """The numbers below `count`, in an order in which each falls far from those before it."""
    return list(dict.fromkeys(int(step * _GOLDEN_RATIO % 1 * count) for step in range(3 * count)))


def _filled(position: Position, cards: Iterator[Card]) -> Position:
    state = position.state
    state.piles = [
        tuple([card if card.rank else next(cards) for card in pile]) for pile in state.piles
    ]
    return Position(position.game, state)


def _hidden(position: Position, end: Position) -> Position:
    state = position.state
    for pile, unseen in enumerate(end.state.unseen):
        state.piles[pile] = (UNKNOWN,) * unseen + state.piles[pile][unseen:]
    return Position(position.game, state)
