"""Verified wins: stored once, entered on the boards, and kept for replay."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, func, select

from upcard.contests.daily import ATTEMPT_LIFE, Unranked, View
from upcard.contests.errors import NotFoundError
from upcard.contests.played import Ending, Event, PlayedGame
from upcard.contests.verification import VerifiedWin, verify
from upcard.rules import deal
from upcard.store import attempts, boards, played, players, ranking, tables, totals
from upcard.store.attempts import Attempt
from upcard.store.database import Database, inserted_id
from upcard.store.tables import played_games, results

_DROPPING_BATCH = 1000


class Result(NamedTuple):
    id: int
    game: str
    day: date
    number: int
    first_try: bool
    moves: int
    score: int | None
    ms: int
    undos: int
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
    played: PlayedGame


_RESULT = select(*(results.c[field] for field in Result._fields))
_BY_ATTEMPT = _RESULT.where(
    results.c.attempt_id == bindparam("attempt_id"), results.c.player_id == bindparam("player_id")
)
_SIZE = func.coalesce(func.length(played_games.c.events), 0).label("size")
_WITH_GAME = results.outerjoin(played_games)
_ADD = results.insert()
_KEEP_ANSWER = (
    results.update()
    .where(results.c.id == bindparam("new_id"))
    .values(rank=ranking.RANK, total=ranking.TOTAL)
    .returning(results.c.rank, results.c.total)
)


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def submit(
        self, player_id: int, attempt_id: str, events: Sequence[Event], now: float
    ) -> Result:
        """Verify and store the win of an attempt. A repeat gets the stored result."""
        with self._database.querying() as connection:
            # In this order, an attempt that is won meanwhile is found as one or the other.
            attempt = attempts.find_open(connection, attempt_id, player_id)
            if attempt is None:
                return _stored(connection, attempt_id, player_id)
        # The replay is the slow part, so it runs while nothing is locked.
        server_ms = max(0, round((now - attempt.started_at) * 1000))
        win = verify(deal(attempt.game, attempt.number), events, server_ms)
        ended = (tuple(win.events), Ending.WON, None, player_id, attempt.started_at, now)
        row = played.as_row(PlayedGame(attempt.game, attempt.number, *ended))
        with self._database.writing() as connection:
            player = players.charge(connection, player_id, len(row["events"]))
            if closed := attempts.close(connection, attempt):
                played_id = played.add(connection, row | played.help_columns(closed.help))
                result = _add(connection, player, closed, win, played_id, now)
                if result.unranked in (None, Unranked.HIDDEN):
                    totals.count_win(connection, player_id, now - win.ms / 1000, now)
                return result
            players.refund(connection, {player_id: len(row["events"])})
            return _stored(connection, attempt_id, player_id)

    def replay(self, result_id: int) -> Replay:
        """A result that stands on a board, with its events. All others are private."""
        shown = (
            _RESULT.add_columns(results.c.player_id, tables.players.c.name, *played.COLUMNS)
            .join_from(results, tables.players)
            .join(played_games, played_games.c.id == results.c.played_id)
            .where(results.c.id == result_id, tables.players.c.hidden == false())
        )
        with self._database.reading() as connection:
            if row := connection.execute(shown).first():
                result = Result(*row[: len(Result._fields)])
                names = (ranking.board_name(result.game, result.day, view) for view in View)
                places = ranking.places_of(connection, names, row.player_id).values()
                if any(place.result_id == result_id for place in places):
                    return Replay(result, row.name, played.read(row))
        raise NotFoundError(f"no leaderboard has a replay numbered {result_id}", "no_replay")

    def remove(self, result_id: int) -> None:
        """Delete a result. The player's next best, if any, takes its place."""
        this = select(results, _SIZE).select_from(_WITH_GAME).where(results.c.id == result_id)
        with self._database.writing() as connection:
            row = connection.execute(this).first()
            if row is None:
                raise NotFoundError(f"there is no result {result_id}", "no_result")
            players.lock(connection, row.player_id)
            players.refund(connection, {row.player_id: row.size})
            connection.execute(results.delete().filter_by(id=result_id))
            connection.execute(played_games.delete().filter_by(id=row.played_id))
            boards.settle(connection, row.player_id, [(row.game, row.day)])
            # As of when it was won, so that the operator can mend a finished week too.
            begun_at = row.finished_at - row.ms / 1000
            totals.count_win(connection, row.player_id, begun_at, row.finished_at)

    def drop_replays(self, before: float, after_id: int) -> int:
        """Drop the games of a batch of wins from before a moment. Their figures and ranks stay.

        The answer is the `after_id` of the next call, and the same once no such win is left.
        """
        batch = (
            select(*results.c["id", "player_id", "finished_at", "played_id"], _SIZE)
            .select_from(_WITH_GAME)
            .where(results.c.id > after_id)
            .order_by(results.c.id)
            .limit(_DROPPING_BATCH)
        )
        with self._database.querying() as connection:
            rows = connection.execute(batch).all()
        old = list(takewhile(lambda row: row.finished_at < before, rows))
        if kept := {row.played_id: row for row in old if row.played_id}:
            # Another server may be at the same rows, and only one of them refunds each.
            drop = played_games.delete().where(played_games.c.id.in_(kept))
            with self._database.writing() as connection:
                players.lock_all(connection, {row.player_id for row in kept.values()})
                unlink = results.update().where(results.c.played_id.in_(kept))
                connection.execute(unlink.values(played_id=None))
                freed: Counter[int] = Counter()
                for played_id in connection.scalars(drop.returning(played_games.c.id)).all():
                    freed[kept[played_id].player_id] += kept[played_id].size
                players.refund(connection, freed)
        return old[-1].id if old else after_id


def _stored(connection: Connection, attempt_id: str, player_id: int) -> Result:
    key = {"attempt_id": attempt_id, "player_id": player_id}
    if row := connection.execute(_BY_ATTEMPT, key).first():
        return Result(*row)
    raise no_such_attempt()


def no_such_attempt() -> NotFoundError:
    days = ATTEMPT_LIFE.days
    detail = f"you have no such attempt: it is another player's, or more than {days} days old"
    return NotFoundError(detail, "no_attempt")


def _add(
    connection: Connection,
    player: players.Person,
    attempt: Attempt,
    win: VerifiedWin,
    played_id: int,
    now: float,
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
        undos=win.undos,
        unranked=unranked and unranked.value,
        rank=None,
        total=None,
        improved=False,
    )
    row = result._asdict() | {
        "attempt_id": attempt.id,
        "player_id": player.id,
        "finished_at": now,
        "played_id": played_id,
    }
    del row["id"]
    result_id = inserted_id(connection.execute(_ADD, row))
    if unranked:
        return result._replace(id=result_id)
    views = (view for view in View if view.admits(first_try=attempt.first_try, undos=win.undos))
    names = [ranking.board_name(attempt.game, attempt.day, view) for view in views]
    place = ranking.BoardPlace(ranking.sort_key(win.moves, win.ms), result_id)
    board = ranking.board_name(attempt.game, attempt.day)
    best = ranking.improve(connection, player.id, names, place)[board]
    improved = best.result_id == result_id
    answer = {"new_id": result_id, "improved": improved, "board": board, **best._asdict()}
    rank, total = connection.execute(_KEEP_ANSWER, answer).one()
    return result._replace(id=result_id, rank=rank, total=total, improved=improved)
