"""Verified wins: stored once, entered on the boards, and kept for replay."""

import json
import zlib
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, select

from upcard.rules import deal
from upcard.store import attempts, boards, players, ranking, tables
from upcard.store.attempts import KEPT_FOR, Attempt
from upcard.store.database import Database, inserted_id
from upcard.store.errors import NotFoundError
from upcard.store.tables import results
from upcard.store.verification import Event, Win, verify

_EVENTS_FORMAT = b"\x01"
"""Deflated JSON."""


class Result(NamedTuple):
    id: int
    game: str
    day: date
    number: int
    first_try: bool
    moves: int
    score: int | None
    ms: int
    unranked: str | None
    """A value of `Unranked`."""
    rank: int | None
    """The player's place on the board, of `total`, just after this win."""
    total: int | None
    improved: bool
    """Whether this win became the player's best."""


class Replay(NamedTuple):
    result: Result
    name: str
    events: list[Event]


_RESULT = select(*(results.c[field] for field in Result._fields))
_BY_ATTEMPT = _RESULT.where(
    results.c.attempt_id == bindparam("attempt_id"), results.c.player_id == bindparam("player_id")
)
_ADD = results.insert()
_KEEP_ANSWER = results.update().where(results.c.id == bindparam("result_id"))


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def submit(
        self, player_id: int, attempt_id: str, events: Sequence[Event], now: float
    ) -> Result:
        """Verify and store the win of an attempt. A repeat gets the stored result."""
        with self._database.glancing() as connection:
            # In this order, an attempt that is won meanwhile is found as one or the other.
            attempt = attempts.find_open(connection, attempt_id, player_id)
            if attempt is None:
                return _stored(connection, attempt_id, player_id)
        # The replay is the slow part, so it runs while nothing is locked.
        server_ms = max(0, round((now - attempt.started_at) * 1000))
        win = verify(deal(attempt.game, attempt.number), events, server_ms)
        with self._database.writing() as connection:
            player = players.lock(connection, player_id)
            if attempts.close(connection, attempt):
                return _add(connection, player, attempt, win, now)
            return _stored(connection, attempt_id, player_id)

    def replay(self, result_id: int) -> Replay:
        """A result that stands on a board, with its events. All others are private."""
        shown = (
            _RESULT.add_columns(results.c.player_id, tables.players.c.name, results.c.events)
            .join_from(results, tables.players)
            .where(results.c.id == result_id, tables.players.c.hidden == false())
        )
        with self._database.reading() as connection:
            if row := connection.execute(shown).first():
                result = Result(*row[: len(Result._fields)])
                for first_try in (False, True):
                    board = ranking.board_name(result.game, result.day, first_try=first_try)
                    place = ranking.place_of(connection, board, row.player_id)
                    if place and place.result_id == result_id:
                        return Replay(result, row.name, unpack_events(row.events))
        raise NotFoundError(f"no leaderboard has a game {result_id}")

    def remove(self, result_id: int) -> None:
        """Delete a result. The player's next best, if any, takes its place."""
        this = results.c.id == result_id
        with self._database.writing() as connection:
            owner = select(results.c.player_id, results.c.game, results.c.day).where(this)
            row = connection.execute(owner).first()
            if row is None:
                raise NotFoundError(f"there is no result {result_id}")
            players.lock(connection, row.player_id)
            connection.execute(results.delete().where(this))
            boards.settle(connection, row.player_id, [(row.game, row.day)])


def pack_events(events: Sequence[Event]) -> bytes:
    return _EVENTS_FORMAT + zlib.compress(json.dumps(events, separators=(",", ":")).encode())


def unpack_events(packed: bytes) -> list[Event]:
    text = zlib.decompress(packed.removeprefix(_EVENTS_FORMAT))
    return [(ms, action) for ms, action in json.loads(text)]


def _stored(connection: Connection, attempt_id: str, player_id: int) -> Result:
    key = {"attempt_id": attempt_id, "player_id": player_id}
    if row := connection.execute(_BY_ATTEMPT, key).first():
        return Result(*row)
    raise no_such_attempt()


def no_such_attempt() -> NotFoundError:
    return NotFoundError(
        f"you have no such attempt: it is another player's, or more than {KEPT_FOR.days} days old"
    )


def _add(
    connection: Connection, player: players.Player, attempt: Attempt, win: Win, now: float
) -> Result:
    unranked = attempts.why_unranked(connection, attempt, player)
    result = Result(
        id=0,
        game=attempt.game,
        day=attempt.day,
        number=attempt.number,
        first_try=attempt.first_try,
        moves=win.moves,
        score=win.score,
        ms=win.ms,
        unranked=unranked and unranked.value,
        rank=None,
        total=None,
        improved=False,
    )
    row = result._asdict() | {
        "attempt_id": attempt.id,
        "player_id": player.id,
        "finished_at": now,
        "events": pack_events(win.events),
    }
    del row["id"]
    result_id = inserted_id(connection.execute(_ADD, row))
    board = ranking.board_name(attempt.game, attempt.day)
    best = (
        None
        if unranked
        else boards.settle(connection, player.id, [(attempt.game, attempt.day)])[board]
    )
    if best is None:
        return result._replace(id=result_id)
    rank, total = ranking.rank_and_total(connection, board, best)
    improved = best.result_id == result_id
    answer = {"result_id": result_id, "rank": rank, "total": total, "improved": improved}
    connection.execute(_KEEP_ANSWER, answer)
    return result._replace(id=result_id, rank=rank, total=total, improved=improved)
