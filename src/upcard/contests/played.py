"""A played game: a daily's win, a sealed game, or the coach's game in a contest."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from upcard.rules import Position, game_named, shows_card
from upcard.rules.notation import Line

UNDO, REDO = "undo", "redo"

Event = tuple[int, str]
"""Milliseconds since the start, and a move, `undo` or `redo`."""


class Ending(StrEnum):
    """The values are stored."""

    WON = "won"
    LOST = "lost"
    GIVEN_UP = "given_up"


class HelpKind(StrEnum):
    """The values are stored."""

    COACH = "coach"
    REPLAY = "replay"
    EARLIER = "earlier"
    """Either of those, with this deal, before this game began."""


class Help(NamedTuple):
    kind: HelpKind
    from_move: int = 0
    """How many moves were made without it."""


@dataclass(frozen=True, slots=True)
class PlayedGame:
    game: str
    start: int | str
    """The deal's number, or its cards."""
    events: tuple[Event, ...] = ()
    """Where nobody timed a move, its time is 0."""
    ending: Ending | None = None
    help: Help | None = None
    player_id: int | None = None
    """None for the coach, who also has no clock."""
    started_at: float | None = None
    finished_at: float | None = None

    @property
    def line(self) -> Line:
        """The moves that stand at the end."""
        line: list[str] = []
        for move in self._steps():
            if move is None:
                line.pop()
            else:
                line.append(move)
        return tuple(line)

    def take_backs(self) -> list[int]:
        """For each undo that took back a card just shown, how many moves it left standing."""
        if all(action != UNDO for _, action in self.events):
            return []
        positions: list[Position] = [game_named(self.game).deal(self.start)]
        found = []
        for move in self._steps():
            if move is not None:
                positions.append(positions[-1].play(move))
            elif shows_card(positions[-2], positions.pop()):
                found.append(len(positions) - 1)
        return found

    def _steps(self) -> Iterator[str | None]:
        """Each move as it is made or made again, and None for each undo."""
        made: list[str] = []
        undone: list[str] = []
        for _, action in self.events:
            if action == UNDO:
                undone.append(made.pop())
                yield None
            else:
                made.append(undone.pop() if action == REDO else action)
                yield made[-1]
