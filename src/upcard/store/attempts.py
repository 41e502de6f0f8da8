"""Attempts at a daily, from the start of the server's clock until they are won or abandoned."""

import hashlib
import secrets
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from upcard.contests.daily import ATTEMPT_LIFE, Daily, Unranked, utc_day
from upcard.contests.limits import ROW_BYTES
from upcard.store import players
from upcard.store.database import Database
from upcard.store.tables import attempts, results, visits

_CLEANING_BATCH = 1000


class Attempt(NamedTuple):
    id: str
    player_id: int
    game: str
    day: date
    number: int
    first_try: bool
    started_at: float


class _Visit(NamedTuple):
    tried: bool = False
    coached: bool = False


_THIS_VISIT = (
    (visits.c.player_id == bindparam("who"))
    & (visits.c.game == bindparam("which"))
    & (visits.c.day == bindparam("when"))
)
_VISIT = select(visits.c.tried, visits.c.coached).where(_THIS_VISIT)
_REVISIT = visits.update().where(_THIS_VISIT)
_OWN = select(attempts).where(
    attempts.c.id == bindparam("id"), attempts.c.player_id == bindparam("player_id")
)
_CLOSE = attempts.delete().where(attempts.c.id == bindparam("id"))


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(
        self, player_id: int, daily: Daily, now: float, key: str | None = None
    ) -> tuple[Attempt, Unranked | None]:
        """Open an attempt, and say why a win would not be ranked, if it would not.

        A repeat with the same `key` gets the same attempt, for as long as that is open.
        """
        game, day, number = daily.game, daily.day, daily.number
        with self._database.writing() as connection:
            player = players.lock(connection, player_id)
            attempt_id = _new_id(connection, key and f"{player_id} {game} {day} {key}")
            attempt = find_open(connection, attempt_id, player_id)
            if attempt is None:
                players.charge(connection, player_id, ROW_BYTES)
                first_try = not _mark(connection, player_id, game, day, tried=True).tried
                attempt = Attempt(attempt_id, player_id, game, day, number, first_try, now)
                connection.execute(attempts.insert(), attempt._asdict())
            return attempt, why_unranked(connection, attempt, player)

    def why_next_unranked(
        self, player: players.Player | None, daily: Daily, now: float
    ) -> Unranked | None:
        """Why an attempt begun now would not be ranked, if it would not."""
        with self._database.reading() as connection:
            return _why_unranked(connection, player, daily, now)

    def mark_coached(self, player_id: int, game: str, day: date) -> None:
        """From now on, this player's wins of this daily are stored but not ranked."""
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            _mark(connection, player_id, game, day, coached=True)

    def coached(self, player_id: int, game: str, day: date) -> bool:
        with self._database.reading() as connection:
            return (_visit(connection, player_id, game, day) or _Visit()).coached

    def can_still_rank(self, player_id: int, game: str, day: date) -> bool:
        """Whether the player has an open attempt at this daily that began on its day."""
        starts = select(attempts.c.started_at).filter_by(player_id=player_id, game=game, day=day)
        with self._database.reading() as connection:
            return day in map(utc_day, connection.scalars(starts).all())

    def clean(self, now: float) -> int:
        """Forget a batch of abandoned attempts, and return its size. Repeat until that is 0."""
        abandoned = attempts.c.started_at < now - ATTEMPT_LIFE.total_seconds()
        batch = select(attempts.c.id).where(abandoned).limit(_CLEANING_BATCH)
        with self._database.writing() as connection:
            return connection.execute(attempts.delete().where(attempts.c.id.in_(batch))).rowcount


def find_open(connection: Connection, attempt_id: str, player_id: int) -> Attempt | None:
    row = connection.execute(_OWN, {"id": attempt_id, "player_id": player_id}).first()
    return None if row is None else Attempt(*row)


def close(connection: Connection, attempt: Attempt) -> bool:
    """Close an attempt, and say whether it was still open."""
    return connection.execute(_CLOSE, {"id": attempt.id}).rowcount == 1


def why_unranked(
    connection: Connection, attempt: Attempt, player: players.Player
) -> Unranked | None:
    daily = Daily.of(attempt.game, attempt.day)
    return _why_unranked(connection, player, daily, attempt.started_at)


def _why_unranked(
    connection: Connection, player: players.Player | None, daily: Daily, started_at: float
) -> Unranked | None:
    visit = player and _visit(connection, player.id, daily.game, daily.day)
    coached, hidden = bool(visit and visit.coached), bool(player and player.hidden)
    return daily.why_unranked(started_at, coached=coached, hidden=hidden)


def _new_id(connection: Connection, seed: str | None) -> str:
    """The same for the same seed, until a win has used it up."""
    if seed:
        derived = hashlib.sha256(seed.encode()).hexdigest()[:32]
        if connection.scalar(select(results.c.id).filter_by(attempt_id=derived)) is None:
            return derived
    return secrets.token_urlsafe(16)


def _visit(connection: Connection, player_id: int, game: str, day: date) -> _Visit | None:
    row = connection.execute(_VISIT, {"who": player_id, "which": game, "when": day}).first()
    return None if row is None else _Visit(*row)


def _mark(connection: Connection, player_id: int, game: str, day: date, **marks: bool) -> _Visit:
    """Note something of a locked player's visit, and return the visit as it was before."""
    before = _visit(connection, player_id, game, day)
    if before is None:
        key = {"player_id": player_id, "game": game, "day": day}
        connection.execute(visits.insert(), key | _Visit(**marks)._asdict())
        return _Visit()
    connection.execute(_REVISIT, {"who": player_id, "which": game, "when": day} | marks)
    return before
