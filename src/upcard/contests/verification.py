"""Replaying a daily's events, and holding their times against the server's clock."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.contests.errors import RefusedError
from upcard.contests.played import REDO, UNDO, Event
from upcard.rules import MoveError, Position
from upcard.rules.notation import HOME, parse_move

MAX_EVENTS = 20_000
MAX_MOVES_A_SECOND = 10
CLOCK_TOLERANCE_MS = 2000
"""How much longer than the server saw a timeline may be."""
NETWORK_ALLOWANCE_MS = 3000
"""How much of the server's own time is put down to the network."""


class VerifiedWin(NamedTuple):
    moves: int
    score: int | None
    ms: int
    undos: int
    events: list[Event]
    """With every move in its standard spelling."""


class _Replayed(NamedTuple):
    end: Position
    by_hand: int
    """The moves played, even if undone later, but for those home, which a table makes itself."""
    spelled: list[Event]


def verify(start: Position, events: Sequence[Event], server_ms: int) -> VerifiedWin:
    """The figures of a won game, or a `RefusedError` with the reason."""
    claimed_ms = _check_times(events, server_ms)
    end, by_hand, spelled = _replay(start, events)
    if not end.won:
        raise RefusedError(f"the game is not won after these {end.count} moves", "not_won")
    if by_hand * 1000 > claimed_ms * MAX_MOVES_A_SECOND:
        raise RefusedError(
            f"too fast: {by_hand} moves in {claimed_ms / 1000:.1f} s is more than "
            f"{MAX_MOVES_A_SECOND} moves a second",
            "too_fast",
        )
    ms = max(claimed_ms, server_ms - NETWORK_ALLOWANCE_MS)
    undos = sum(action == UNDO for _, action in spelled)
    return VerifiedWin(end.count, end.figures().get("score"), ms, undos, spelled)


def _check_times(events: Sequence[Event], server_ms: int) -> int:
    latest = 0
    for at, (ms, _) in enumerate(events, 1):
        if ms < latest:
            detail = f"event {at}: time runs backwards, from {latest} ms to {ms} ms"
            raise RefusedError(detail, "bad_times")
        latest = ms
    if latest > server_ms + CLOCK_TOLERANCE_MS:
        raise RefusedError(
            f"the timeline is too long: its times run to {latest} ms, "
            f"but the server saw the attempt start {server_ms} ms ago",
            "bad_times",
        )
    return latest


def _replay(start: Position, events: Sequence[Event]) -> _Replayed:
    steps = [start]
    undone: list[Position] = []
    by_hand = 0
    spelled: list[Event] = []
    for at, (ms, action) in enumerate(events, 1):
        if action == UNDO:
            if len(steps) == 1:
                raise RefusedError(f"event {at}: there is no move to undo", "bad_move", at=at)
            undone.append(steps.pop())
        elif action == REDO:
            if not undone:
                raise RefusedError(f"event {at}: there is no move to redo", "bad_move", at=at)
            steps.append(undone.pop())
        else:
            try:
                move = parse_move(action)
                steps.append(steps[-1].play(action))
            except MoveError as error:
                raise RefusedError(f"event {at}: illegal {error}", "bad_move", at=at) from None
            undone.clear()
            by_hand += move.target != HOME
            action = move.text
        spelled.append((ms, action))
    return _Replayed(steps[-1], by_hand, spelled)
