"""Finding where a game's chance was lost.

A game is cut into turns, each ending with a move that shows a card. Within a turn nothing is
learnt, so only the player can change the chance, and moves that are taken back cost nothing.
Between turns only the cards can. A quick pass sets each turn's end beside the best plan from its
start. The worst turns are then searched harder, and bisected down to single moves. All work is
counted, so a game always gets the same analysis.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import hypot
from typing import NamedTuple

from upcard.coach.history import History
from upcard.coach.review.luck import luck_of
from upcard.coach.review.valuing import Valued, best_line, value, value_of_move
from upcard.kernels.stopping import checkpoint
from upcard.players.interface import LIGHT
from upcard.players.planning import fresh_plan
from upcard.rules import Observation, Position, shows_card
from upcard.rules.notation import Line

QUICK_SHARE = 0.7
"""Of the progress, for the quick pass."""
CLOSE = 4 * LIGHT
"""The effort that a suspect turn gets."""
CLOSE_BUDGET = 16.0
"""For all of them, in searches at full effort."""
SUSPECT = 0.03
LONG_TURN = 4
CONFIDENCE = 2.0
"""A move is blamed when it trails the best by this many standard errors."""
UNDECIDED = 0.25
"""An error this large says that a search gave no verdict."""


class Blame(NamedTuple):
    before: int
    """How many moves came before it."""
    position: Position
    played: Line
    """The move, and the rest of its turn."""
    better: Line
    cost: float


@dataclass
class _Turn:
    first: int
    end: int
    """The indexes of the positions before its first move and after its last."""
    played: Valued
    best: dict[int, Valued] = field(default_factory=dict)
    """The best plan from some of its positions, always including the first."""
    blamed: list[Blame] = field(default_factory=list)
    luck: float = 0.0

    @property
    def loss(self) -> float:
        """Negative where the moves played seem better than the plan."""
        return self._gap(self.best[self.first])

    @property
    def widest_gap(self) -> float:
        return max(map(self._gap, self.best.values()))

    def _gap(self, best: Valued) -> float:
        return best.chance - self.played.chance if self.played.error < UNDECIDED else 0.0

    @property
    def noise(self) -> float:
        return hypot(self.best[self.first].error, self.played.error)

    def drop(self, low: int, high: int) -> float:
        later = max(each.chance for index, each in self.best.items() if index >= high)
        return self.best[low].chance - later

    def chances(self) -> list[float]:
        """Before each move. A position is worth at least what the game made of it."""
        known = [self.best[self.first].chance]
        for index in range(self.first + 1, self.end):
            known.append(self.best[index].chance if index in self.best else known[-1])
        return list(accumulate(reversed(known), max, initial=self.played.chance))[:0:-1]


class Analysis:
    def __init__(self, observation: Observation) -> None:
        history = History(observation.start, observation.moves)
        self._positions, self._moves = history.positions, history.moves
        steps = enumerate(pairwise(history.positions), 1)
        self._shown = [index for index, step in steps if shows_card(*step)]
        self._turns: list[_Turn] = []
        self._last_chance: float | None = None
        self._left = CLOSE_BUDGET
        self.onward = Valued((), 0.0, 0.0)
        """The best plan from where the game stands."""

    @property
    def blamed(self) -> list[Blame]:
        return sorted(
            (each for turn in self._turns for each in turn.blamed), key=lambda b: b.before
        )

    def chances(self) -> list[float]:
        """For each position, as far as the work has got."""
        chances = [chance for turn in self._turns for chance in turn.chances()]
        return chances if self._last_chance is None else [*chances, self._last_chance]

    def luck(self) -> dict[int, float]:
        """By the place of each move that showed cards."""
        return {turn.end: turn.luck for turn in self._turns[: len(self._shown)]}

    def given_away(self) -> float:
        """What the player's choices cost. Noise is as often for them as against, and so cancels."""
        blamed = [turn for turn in self._turns if turn.blamed]
        sure = sum(max(sum(each.cost for each in turn.blamed), turn.loss) for turn in blamed)
        return sure + max(0.0, sum(turn.loss for turn in self._turns if not turn.blamed))

    def run(self, least_cost: float) -> Iterator[float]:
        """Do the work, yielding the share that is done."""
        yield from self._quick_pass()
        suspects = [turn for turn in self._turns if turn.widest_gap >= SUSPECT]
        for done, turn in enumerate(sorted(suspects, key=lambda turn: -turn.widest_gap), 1):
            if self._left <= 0:
                return
            self._look_closer(turn, least_cost)
            share = max(done / len(suspects), 1 - self._left / CLOSE_BUDGET)
            yield QUICK_SHARE + (1 - QUICK_SHARE) * min(1, share)

    def _seen(self, index: int) -> Position:
        return Observation(self._positions[index]).position

    def _quick_pass(self) -> Iterator[float]:
        last = len(self._moves)
        bounds = sorted({0, *self._shown, last})
        for done, (first, end) in enumerate(pairwise(bounds), 1):
            turn = self._measure(first, end, LIGHT)
            if end in self._shown:
                step = self._seen(end - 1), self._moves[end - 1], self._seen(end)
                turn.luck = luck_of(*step, turn.played.chance)
            self._turns.append(turn)
            yield QUICK_SHARE * done / len(bounds)
        onward = self.onward = best_line(self._seen(last), CLOSE)
        self._last_chance = onward.chance
        if self._turns and self._shown[-1:] != [last]:
            # No card has shown since the last turn was valued, so its value stands.
            played = self._turns[-1].played
            if onward.line or played.error >= UNDECIDED:
                self._last_chance = played.chance

    def _measure(self, first: int, end: int, effort: float) -> _Turn:
        checkpoint()
        position, moves = self._seen(first), self._moves[first:end]
        played = value(position, moves, effort)
        if fresh_plan(position, effort).line == moves:
            return _Turn(first, end, played, {first: played})
        # A long turn may come upon a chance that lies beyond a search from its start.
        starts = (first, end - 1) if end - first >= LONG_TURN else (first,)
        best = {index: best_line(self._seen(index), effort) for index in starts}
        return _Turn(first, end, played, best)

    def _look_closer(self, turn: _Turn, least_cost: float) -> None:
        closer = self._measure(turn.first, turn.end, CLOSE)
        turn.played, turn.best = closer.played, closer.best
        self._left -= CLOSE * len(turn.best)
        turn.best[turn.end] = turn.played
        doubtful: list[Blame] = []
        for index in self._drops(turn, least_cost):
            blame, noise = self._judge(turn, index)
            if blame.cost < least_cost or self._was_hinted(turn, index):
                continue
            (turn.blamed if blame.cost >= CONFIDENCE * noise else doubtful).append(blame)
        # Where a turn surely went wrong, but by several steps, the steepest is marked.
        if doubtful and not turn.blamed and turn.loss >= CONFIDENCE * turn.noise:
            turn.blamed.append(max(doubtful, key=lambda blame: blame.cost))

    def _drops(self, turn: _Turn, least: float) -> Iterator[int]:
        """The positions after which the chance falls, found by bisection, the steepest first."""
        stretches = list(pairwise(sorted(turn.best)))
        while stretches and self._left > 0:
            stretches.sort(key=lambda stretch: turn.drop(*stretch))
            low, high = stretches.pop()
            if turn.drop(low, high) < least:
                return
            if high == low + 1:
                yield low
            else:
                middle = (low + high) // 2
                turn.best[middle] = best_line(self._seen(middle), CLOSE)
                self._left -= CLOSE
                stretches += [(low, middle), (middle, high)]

    def _judge(self, turn: _Turn, index: int) -> tuple[Blame, float]:
        """What a move cost, and the standard error of that."""
        position, move, best = self._seen(index), self._moves[index], turn.best[index]
        played = best if best.line[0] == move else value_of_move(position, move, CLOSE)
        cost = min(turn.drop(index, index + 1), best.chance - played.chance)
        blame = Blame(index, position, self._moves[index : turn.end], best.line, cost)
        return blame, hypot(best.error, played.error)

    def _was_hinted(self, turn: _Turn, index: int) -> bool:
        """Whether the player at full strength plays the same, which outweighs a lighter search."""
        moves = self._moves[turn.first : index + 1]
        self._left -= not turn.blamed
        return fresh_plan(self._seen(turn.first), 1.0).line[: len(moves)] == moves
