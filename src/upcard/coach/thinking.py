"""Calling the solvers within a time budget, and remembering what they said."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from upcard.coach.history import History
from upcard.rules import Game, Position
from upcard.solvers import Budget, Solution, Verdict, prepare, search

POLISH = 0.05
"""Enough effort for a line that makes sense to a person, in about 50 ms."""
REMEMBERED_POSITIONS = 10_000
WALL_TIME_SHARE = 0.1


def effort_clock() -> float:
    """This thread's CPU time, plus a little wall time.

    A busy machine thus gives the same answers later rather than worse ones, and a starved thread
    still stops.
    """
    return time.thread_time() + WALL_TIME_SHARE * time.monotonic()


class Finding(NamedTuple):
    solution: Solution
    polished: bool
    """False for a search that took its first verdict: its line may wander."""
    cut_after: float
    """The seconds after which a deadline ended the search; infinite if it ran its course."""

    @property
    def wins(self) -> bool:
        return self.solution.verdict is Verdict.WINNABLE

    @property
    def loses(self) -> bool:
        return self.solution.verdict is Verdict.UNWINNABLE

    @property
    def repeatable(self) -> bool:
        """Whether this is a polished win that every process would find alike."""
        return self.wins and self.polished and self.cut_after == math.inf

    def answers(self, polished: bool, seconds: float) -> bool:
        """Whether such a search would add nothing to this finding."""
        if self.wins and not (polished and self.polished):
            return not polished
        # Deadlines are never quite equal, and a little more time seldom helps.
        return self.loses or self.cut_after * 1.5 >= seconds


class Memory:
    """The findings for the positions asked about most recently. Threads may share one."""

    def __init__(self, size: int = REMEMBERED_POSITIONS) -> None:
        self._size = size
        self._findings: OrderedDict[Position, Finding] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._findings)

    def recall(self, position: Position) -> Finding | None:
        with self._lock:
            finding = self._findings.get(position)
            if finding is not None:
                self._findings.move_to_end(position)
            return finding

    def keep(self, position: Position, finding: Finding) -> None:
        with self._lock:
            self._findings[position] = finding
            if len(self._findings) > self._size:
                self._findings.popitem(last=False)


class Thinker:
    """The searches for one answer, which share `seconds`. Make and use it in one thread."""

    def __init__(
        self, game: Game, memory: Memory, seconds: float, clock: Callable[[], float] = effort_clock
    ) -> None:
        prepare(game)
        self.seconds = seconds
        self._memory = memory
        self._clock = clock
        self._started = clock()
        # Kept apart from the memory, which may drop any finding at any moment.
        self._own: dict[Position, Finding] = {}

    @property
    def spent(self) -> float:
        return self._clock() - self._started

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def recall(self, position: Position) -> Finding | None:
        return self._own.get(position) or self._memory.recall(position)

    def findings(self, history: History) -> dict[int, Finding]:
        """What is known of a game's positions, in order, by the index of their last visit."""
        indexes = sorted(history.last_visit.values())
        recalled = ((index, self.recall(history.positions[index])) for index in indexes)
        return {index: finding for index, finding in recalled if finding is not None}

    def solve(self, position: Position, seconds: float, *, polished: bool = True) -> Finding:
        """Search for at most `seconds` of the time left, unless the answer is known."""
        seconds = min(seconds, self.left)
        finding = self.recall(position)
        if finding is None or not finding.answers(polished, seconds):
            fresh = self._search(position, seconds, polished)
            if finding is None or fresh.wins or not finding.wins:
                finding = fresh
                self._memory.keep(position, finding)
        self._own[position] = finding
        return finding

    def _search(self, position: Position, seconds: float, polished: bool) -> Finding:
        budget = Budget(POLISH if polished else 0, self._clock() + seconds, self._clock)
        solution = search(position, budget)
        cut_after = seconds if budget.expired and not solution.shortest else math.inf
        line = History(position, solution.line).without_loops()
        return Finding(replace(solution, line=line), polished or solution.shortest, cut_after)
