"""Attempts at a daily, from the start of the server's clock until they are won or abandoned."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from upcard.contests.daily import ATTEMPT_LIFE, Daily, Unranked, utc_day
from upcard.contests.limits import ROW_BYTES
from upcard.contests.played import Help, HelpKind
from upcard.store import played, players
from upcard.store.database import Database
from upcard.store.tables import attempts, results, visits

_CLEANING_BATCH = 1000
_PRACTICE_WATCHED = 10
"""At how many of the latest dailies help is noted on open attempts that cannot rank anyway."""


class Attempt(NamedTuple):
    id: str
    player_id: int
    game: str
    day: date
    number: int
    first_try: bool
    started_at: float
    help: Help | None


class OpenDaily(NamedTuple):
    """A daily at which a player has an attempt open, and has had no help so far."""

    game: str
    day: date
    can_rank: bool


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
_HELPED = visits.select().where(
    visits.c.player_id == attempts.c.player_id,
    visits.c.game == attempts.c.game,
    visits.c.day == attempts.c.day,
    visits.c.coached,
)
_OPEN_DAILIES = (
    select(attempts.c.game, attempts.c.day, func.min(attempts.c.started_at))
    .where(
        attempts.c.player_id == bindparam("player_id"),
        attempts.c.game.in_(bindparam("games")),
        ~_HELPED.exists(),
    )
    .group_by(attempts.c.game, attempts.c.day)
    .order_by(func.max(attempts.c.started_at).desc())
)
_CLOSE = attempts.delete().where(attempts.c.id == bindparam("id")).returning(attempts)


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
                before = _mark(connection, player_id, game, day, tried=True)
                help = Help(HelpKind.EARLIER) if before.coached else None
                facts = (player_id, game, day, number, not before.tried, now, help)
                attempt = Attempt(attempt_id, *facts)
                connection.execute(attempts.insert(), attempt._asdict() | played.help_columns(help))
            return attempt, why_unranked(connection, attempt, player)

    def why_next_unranked(
        self, player: players.Person | None, daily: Daily, now: float
    ) -> Unranked | None:
        """Why an attempt begun now would not be ranked, if it would not."""
        with self._database.reading() as connection:
            return _why_unranked(connection, player, daily, now)

    def note_help(self, player_id: int, game: str, day: date, help: Help) -> None:
        """From now on, this player's wins of this daily are stored but not ranked."""
        theirs = attempts.update().filter_by(player_id=player_id, game=game, day=day, help=None)
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            _mark(connection, player_id, game, day, coached=True)
            connection.execute(theirs.values(played.help_columns(help)))

    def had_help(self, player_id: int, game: str, day: date) -> bool:
        with self._database.querying() as connection:
            return (_visit(connection, player_id, game, day) or _Visit()).coached

    def open_dailies(self, player_id: int, games: Collection[str]) -> list[OpenDaily]:
        """Of these games, however old."""
        with self._database.querying() as connection:
            rows = connection.execute(_OPEN_DAILIES, {"player_id": player_id, "games": list(games)})
            found = [OpenDaily(game, day, utc_day(first) == day) for game, day, first in rows]
        practice = [each for each in found if not each.can_rank]
        return [each for each in found if each.can_rank] + practice[:_PRACTICE_WATCHED]

    def clean(self, now: float) -> int:
        """Forget a batch of abandoned attempts, and return its size. Repeat until that is 0."""
        abandoned = attempts.c.started_at < now - ATTEMPT_LIFE.total_seconds()
        batch = select(attempts.c.id).where(abandoned).limit(_CLEANING_BATCH)
        with self._database.writing() as connection:
            return connection.execute(attempts.delete().where(attempts.c.id.in_(batch))).rowcount


def find_open(connection: Connection, attempt_id: str, player_id: int) -> Attempt | None:
    row = connection.execute(_OWN, {"id": attempt_id, "player_id": player_id}).first()
    return None if row is None else _attempt(row)


def close(connection: Connection, attempt: Attempt) -> Attempt | None:
    """Close an attempt, and return it as it stood, if it was still open."""
    row = connection.execute(_CLOSE, {"id": attempt.id}).first()
    return None if row is None else _attempt(row)


def why_unranked(
    connection: Connection, attempt: Attempt, player: players.Person
) -> Unranked | None:
    daily = Daily.of(attempt.game, attempt.day)
    return _why_unranked(connection, player, daily, attempt.started_at)


def _why_unranked(
    connection: Connection, player: players.Person | None, daily: Daily, started_at: float
) -> Unranked | None:
    visit = player and _visit(connection, player.id, daily.game, daily.day)
    coached, hidden = bool(visit and visit.coached), bool(player and player.hidden)
    return daily.why_unranked(started_at, coached=coached, hidden=hidden)


def _attempt(row: Row[*tuple[Any, ...]]) -> Attempt:
    return Attempt._make((*row[:-2], played.read_help(row.help, row.helped_from)))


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
