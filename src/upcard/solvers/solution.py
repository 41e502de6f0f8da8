"""What a solver is given and what it answers."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from upcard.kernels.stopping import checkpoint


class Verdict(StrEnum):
    WINNABLE = "winnable"
    """The rules have replayed a winning line."""
    UNWINNABLE = "unwinnable"
    """A complete search found none."""
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[str, ...] = ()
    """When winnable, the moves that win from the position that was solved."""
    shortest: bool = False
    """True only with proof that no shorter line wins."""


UNWINNABLE = Solution(Verdict.UNWINNABLE)
UNKNOWN = Solution(Verdict.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Budget:
    """How hard to search.

    Solvers limit themselves by counting states, so without a deadline the same position and
    budget always give the same answer. A deadline only cuts that work short.
    """

    polish: float = 1.0
    """The share of the default effort to spend on a short line; 0 takes the first verdict."""
    deadline: float | None = None
    """When to stop and answer with what is known, as a reading of `clock`."""
    clock: Callable[[], float] = time.monotonic
    thorough: bool = True
    """Whether to try the largest searches, which take seconds and decide few positions."""
    effort: float = 1.0
    """The share of each solver's states to spend on a verdict, at most 1."""

    def share_of(self, most: int) -> int:
        """How many states a search may keep, of the `most` that it has at the default effort."""
        return max(1, round(most * min(self.effort, 1) / (1 if self.thorough else 8)))

    @property
    def expired(self) -> bool:
        """Solvers ask between kernels, so this is also where unwanted work stops."""
        checkpoint()
        return self.deadline is not None and self.clock() >= self.deadline
