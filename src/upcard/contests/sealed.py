"""Sealed games: the server holds the pack, and tells a card only once it has been seen.

Whether moves are refused, and in what words, is decided on a position whose unseen cards are
unknown. So no refusal can tell of a card, and no move can be a guess at one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import takewhile
from random import SystemRandom
from typing import NamedTuple

from upcard.contests.contest import Contest
from upcard.contests.errors import ConflictError, RefusedError
from upcard.contests.limits import MAX_MOVES
from upcard.contests.played import Ending, Event
from upcard.rules import (
    Game,
    MoveError,
    Observation,
    Position,
    Status,
    game_named,
    seen_pack,
    shows_card,
)
from upcard.rules.cards import Cards, parse_cards
from upcard.rules.notation import Line, parse_move, split_line


class Order(StrEnum):
    """What ranks equal wins and progress. The values are stored."""

    MOVES = "moves"
    TIME = "time"
    """A race: every clock runs from the contest's start."""


class Terms(NamedTuple):
    """What a contest's maker may choose, besides its deals, its window and its audience."""

    name: str | None = None
    order: Order = Order.MOVES
    duel: bool = False
    """For its maker and one other. It closes when both have finished."""
    weekly: bool = False


@dataclass(frozen=True, slots=True)
class SealedContest(Contest):
    id: str
    winnable: bool
    """Whether the solver has won every deal."""
    terms: Terms
    seconds: float
    """Its length as it was made, however early it has closed."""
    replays: bool = True
    """False once the operator's limit on their age has dropped the moves."""
    settled: bool = False
    """Whether it has been shown as closed. It then takes no move, whatever a clock says."""
    entered: int = 0
    """How many have ever taken a deal, with those who are no longer in its standings."""
    counts_progress: bool = True
    """False if it closed under a release that gave no credit for a game that was not won."""
    rematch_id: str | None = None

    @property
    def is_race(self) -> bool:
        return self.terms.order is Order.TIME

    def has_closed(self, now: float) -> bool:
        return self.settled or now >= self.window.closes_at


class GameStatus(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    RESIGNED = "resigned"
    EXPIRED = "expired"
    """Still being played when the contest closed."""


_STATUS_OF = {
    Ending.WON: GameStatus.WON,
    Ending.LOST: GameStatus.STUCK,
    Ending.GIVEN_UP: GameStatus.RESIGNED,
}


class Course(NamedTuple):
    """A pack, the moves taken, and where they lead."""

    pack: Cards
    line: Line
    position: Position

    @classmethod
    def of(cls, game: str, cards: str, moves: str | Line) -> "Course":
        (pack, start), line = _opening(game, cards), split_line(moves)
        return cls(pack, line, start.replay(line))

    @property
    def seen(self) -> str:
        """The pack with `??` for each card that has not been face up."""
        return " ".join(seen_pack(self.pack, self.position))

    @property
    def ending(self) -> Ending | None:
        return {Status.WON: Ending.WON, Status.STUCK: Ending.LOST}.get(_blind(self.position).status)


def status_of(ending: Ending | None, contest: SealedContest, now: float) -> GameStatus:
    if ending:
        return _STATUS_OF[ending]
    return GameStatus.EXPIRED if contest.has_closed(now) else GameStatus.PLAYING


def coach_game_id(contest_id: str, deal: int) -> str:
    return f"{contest_id}-{deal}"


def check_turn(contest: SealedContest, due: int, expected: int | None) -> None:
    """Refuse to give a player their next deal, if there is none or they meant another."""
    if due > contest.deals:
        raise ConflictError("you have played every deal of this contest", "none_left")
    if expected not in (None, due):
        raise ConflictError(f"you are at deal {due}, not {expected}", "moved_on", deal=due)


def shuffled(game: Game) -> Cards:
    """From the system's randomness: any order can come, and no card follows from the others."""
    return tuple(SystemRandom().sample(game.pack, len(game.pack)))


def new_packs(game: str, deals: int, winnable: bool) -> list[Cards | None]:
    """In place of each None, a job will find a pack that can be won."""
    return [None if winnable else shuffled(game_named(game)) for _ in range(deals)]


def unsent(taken: Line, start: int, moves: str) -> Line:
    """Those of the moves, which follow the first `start`, that have not been taken yet."""
    words = split_line(moves)
    if start + len(words) > MAX_MOVES:
        raise RefusedError(f"a game has at most {MAX_MOVES:,} moves", "too_long", most=MAX_MOVES)
    line = tuple(_spelled(word, at) for at, word in enumerate(words, start + 1))
    repeated = taken[start : start + len(line)]
    if start > len(taken) or line[: len(repeated)] != repeated:
        detail = f"these moves do not follow from the {len(taken)} that the server has"
        raise ConflictError(detail, "out_of_step", count=len(taken))
    return line[len(repeated) :]


def check_draft_known(taken: Line, draft: Line, new: Line, replaces: str | None) -> None:
    """Refuse moves that would wipe out a draft of which their sender has not heard."""
    if replaces is not None and draft not in (split_line(replaces), new[: len(draft)]):
        detail = "this game has gone on elsewhere: read it again"
        raise ConflictError(detail, "out_of_step", count=len(taken), draft=" ".join(draft))


def timed(events: Sequence[Event], line: Line, ms: int) -> tuple[Event, ...]:
    """A line's events. The moves that it shares with earlier events keep their times."""
    shared = takewhile(lambda pair: pair[0][1] == pair[1], zip(events, line, strict=False))
    kept = tuple(event for event, _ in shared)
    return kept + tuple((ms, move) for move in line[len(kept) :])


def advance(course: Course, moves: Sequence[str]) -> Course:
    """Play moves that are legal by the cards seen so far, or raise `RefusedError`."""
    _play_blind(course, moves)
    pack, line, position = course
    for move in moves:
        try:
            position = position.play(move)
        except MoveError:
            # A card that an earlier move showed has finished a run, which has left the table.
            # To refuse would tell of that card for nothing, so the moves before this one stand.
            break
        line += (move,)
    return Course(pack, line, position)


def after_draft(course: Course, moves: Line) -> Position:
    """Where moves lead that the player may yet undo. They must be legal, and show no card."""
    if shows_card(course.position, end := _play_blind(course, moves)):
        raise RefusedError("a draft holds no move that shows a card", "final_move")
    return end


@lru_cache(maxsize=1024)
def _opening(game: str, cards: str) -> tuple[Cards, Position]:
    pack = parse_cards(cards)
    return pack, game_named(game).lay_out(pack)


def _play_blind(course: Course, moves: Sequence[str]) -> Position:
    try:
        return _blind(course.position).replay(moves)
    except MoveError as error:
        raise _illegal(error.placed(len(course.line) + (error.at or 1))) from None


def _blind(position: Position) -> Position:
    return Observation(position).position


def _spelled(move: str, at: int) -> str:
    try:
        return parse_move(move).text
    except MoveError as error:
        raise _illegal(error.placed(at)) from None


def _illegal(error: MoveError) -> RefusedError:
    return RefusedError(f"illegal {error}", "bad_move", at=error.at)
