"""What a player is given and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from upcard.rules import Game, Observation, Position
from upcard.rules.notation import Line

LIGHT = 1 / 16
"""The effort with which other moves are weighed, and with which a review goes through a game."""


class Plan(NamedTuple):
    line: Line
    """Legal moves up to the first that shows a new card, or to the win. Empty to give up."""
    chance: float


class Estimate(NamedTuple):
    chance: float
    error: float = 0.0
    """The standard error of `chance`, for comparing moves from one position; 0 if proven."""


class Player(Protocol):
    """What a player's module provides. Every function is safe to call from several threads.

    A player counts its work in nodes or shuffles and never reads the clock, so the same arguments
    give the same answer. `effort` is a share of its usual work. Its chances need only rise with the
    true ones, and its errors be those of sampling, because its `Model` corrects both. It keeps
    exactly 0 and 1 for what it is sure of.
    """

    def warm_up(self, game: Game) -> None:
        """Compile or load every kernel that the others need."""

    def plan(self, observation: Observation, effort: float) -> Plan:
        """What to do in a position that is not won."""

    def value(self, position: Position, effort: float) -> float:
        """The chance from a position that is not won, and whose unseen cards are unknown."""

    def weigh(
        self, observation: Observation, moves: Sequence[str], effort: float
    ) -> list[Estimate]:
        """The chance after each of some legal moves, before any card that it shows is seen."""

    def foresee(self, position: Position, effort: float) -> Line:
        """The play that `value` counts on, past any card that it turns up but with no new draw.

        Empty where the player does not look beyond a new card.
        """

    def quick_wins(self, start: Position, seeds: range, careful: bool) -> int:
        """How many fast, blind games it wins, one for each seed.

        They are weak and erratic, or if `careful` strong, and differ only where moves are close.
        """
