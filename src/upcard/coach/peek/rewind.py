"""Finding the move that gave the win away.

Every position before a winnable one is winnable, since the game leads there, and every position
after a lost one is lost. So the turning point can be found by bisection.
"""

from collections.abc import Callable
from dataclasses import dataclass

from upcard.coach.history import History
from upcard.coach.peek.searching import Searcher, SearchResult
from upcard.solvers import Solution, Verdict


@dataclass
class Frontier:
    """What is known of a game's positions, by their index: those in between are unknown."""

    last_winnable: int
    """-1 when none is known to be winnable."""
    first_lost: int
    """One past the end when none is proven lost."""

    @property
    def sharp(self) -> bool:
        return self.first_lost == self.last_winnable + 1

    def verdict(self, index: int) -> Verdict:
        if index <= self.last_winnable:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if index >= self.first_lost else Verdict.UNKNOWN

    def learn(self, history: History, index: int, result: SearchResult) -> None:
        if result.wins:
            index += history.followed(index, result.solution.line)
            self.last_winnable = max(self.last_winnable, history.reach[index])
        elif result.loses:
            self.first_lost = min(self.first_lost, index)


def known_frontier(history: History, searcher: Searcher, stored: Solution | None) -> Frontier:
    """The frontier as far as it is known without a search. `stored` wins from the start."""
    frontier = Frontier(-1, len(history.positions))
    if stored is not None:
        on_line = History(history.start, stored.line).positions
        met = max(history.last_visit.get(each, 0) for each in on_line)
        frontier.last_winnable = history.reach[met]
    for index, result in searcher.results(history).items():
        frontier.learn(history, index, result)
    return frontier


def narrow(
    frontier: Frontier,
    history: History,
    searcher: Searcher,
    seconds: float,
    searched: Callable[[], None] = lambda: None,
) -> None:
    """Bring the frontier's two sides together for up to `seconds`."""
    until = searcher.spent + min(seconds, searcher.left)
    # A position with no verdict is most often lost, so the search goes on before it.
    doubtful = len(history.positions)
    while (left := until - searcher.spent) > 0:
        if doubtful <= frontier.last_winnable:
            doubtful = len(history.positions)
        low, high = frontier.last_winnable, min(doubtful, frontier.first_lost)
        if high == low + 1:
            break
        index = (low + high) // 2
        result = searcher.solve(history.positions[index], left / 3, polished=False)
        frontier.learn(history, index, result)
        if not result.wins:
            doubtful = index
        searched()
    if not frontier.sharp and left > 0:
        index = frontier.last_winnable + 1
        result = searcher.solve(history.positions[index], left, polished=False)
        frontier.learn(history, index, result)
        if result.wins:
            narrow(frontier, history, searcher, until - searcher.spent, searched)
