"""What a player is given and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from upcard.rules import Game, Observation, Position
from upcard.rules.notation import Line


class Plan(NamedTuple):
    line: Line
    """Legal moves up to the first that shows a new card, or to the win. Empty to give up."""
    chance: float


class Estimate(NamedTuple):
    chance: float
    error: float
    """The standard error of `chance`, for comparing moves from one position; 0 if proven."""


class Player(Protocol):
    """What a player's module provides. Every function is safe to call from several threads.

    A player counts its work and never reads the clock, so the same arguments give the same answer.
    `effort` is a share of its usual work. Its chances need only rise with the true ones, because
    `calibration` corrects them; it keeps exactly 0 and 1 for what it is sure of.
    """

    def warm_up(self, game: Game) -> None:
        """Compile or load every kernel that `plan` and `weigh` need."""

    def plan(self, observation: Observation, effort: float) -> Plan:
        """What to do in a position that is not won."""

    def weigh(
        self, observation: Observation, moves: Sequence[str], effort: float
    ) -> list[Estimate]:
        """The chance after each of some legal moves, before any card that it shows is seen."""

    def modest_wins(self, start: Position, seeds: range) -> int:
        """How many games a weak, erratic and fast setting wins, playing blind once a seed."""
