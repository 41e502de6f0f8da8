"""Sealed games in play. No pack leaves this file whole before its contest has closed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, false, select

from upcard.contests import access, limits, progress, sealed
from upcard.contests.access import Action, Actor
from upcard.contests.errors import (
    CodedError,
    ConflictError,
    NotDealtError,
    NotFoundError,
    NotYoursError,
)
from upcard.contests.played import Ending, PlayedGame
from upcard.contests.progress import Progress
from upcard.contests.sealed import Course, GameStatus, Order, SealedContest
from upcard.rules import Position
from upcard.rules.notation import Line
from upcard.store import contests, entrants, jobs, lobbies, played, players, tables
from upcard.store.codes import random_id
from upcard.store.database import Database
from upcard.store.jobs import JobKind
from upcard.store.tables import contest_games, played_games


@dataclass(frozen=True, slots=True)
class GameView:
    """What someone may know of a game."""

    id: str
    contest: SealedContest
    deal: int
    cards: str
    moves: str
    count: int
    status: GameStatus
    draft: str
    ms: int | None
    """None for the coach, who plays with no clock."""
    name: str | None = None
    """The player's, when it is someone else who looks."""

    def record(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        return own | {"contest": self.contest.id, "game": self.contest.game}


class _Stored(NamedTuple):
    id: str
    contest: SealedContest
    deal: int
    revision: int
    counted: Progress
    """As its player's entry counts it."""
    played_id: int
    played: PlayedGame
    course: Course
    """As far as the moves that are final."""

    @property
    def draft(self) -> Line:
        return self.played.line[len(self.course.line) :]

    def ms(self, now: float) -> int | None:
        if self.played.started_at is None:
            return None
        end = self.played.finished_at or min(now, self.contest.window.closes_at)
        return max(0, round((end - self.played.started_at) * 1000))

    def view(self, now: float) -> GameView:
        """With the cards that its player has seen. Once it is over, its draft is part of it."""
        line, status = self.played.line, sealed.status_of(self.played.ending, self.contest, now)
        count = len(self.course.line if status is GameStatus.PLAYING else line)
        known = (self.course.seen, " ".join(line[:count]), count, status, " ".join(line[count:]))
        return GameView(self.id, self.contest, self.deal, *known, self.ms(now))

    def whole(self, now: float) -> GameView:
        return replace(self.view(now), cards=" ".join(self.course.pack))

    def going_on(self, course: Course, draft: Line, ending: Ending | None, now: float) -> "_Stored":
        events = sealed.timed(self.played.events, course.line + draft, self.ms(now) or 0)
        game = replace(
            self.played, events=events, ending=ending, finished_at=now if ending else None
        )
        return self._replace(played=game, course=course)


_GAMES = contests.with_role(
    select(tables.contests, contest_games.c.id.label("game_id"), *played.COLUMNS)
    .add_columns(*contest_games.c["deal", "final", "revision", "cleared", "turned"])
    .join_from(contest_games, tables.contests)
    .join(played_games, played_games.c.id == contest_games.c.played_id)
)
_BY_ID = _GAMES.where(contest_games.c.id == bindparam("game_id"))
_OWN = _GAMES.where(contest_games.c.player_id == bindparam("viewer"))
_LATEST = (
    _OWN.where(contest_games.c.contest_id == bindparam("contest_id"))
    .order_by(contest_games.c.deal.desc())
    .limit(1)
)
_ORDER = select(tables.contests.c.ranked_by).filter_by(id=bindparam("contest_id"))
_STILL_SEALED = (
    _OWN.where(
        tables.contests.c.game.in_(bindparam("games")),
        tables.contests.c.closes_at > bindparam("now"),
        tables.contests.c.settled == false(),
    )
    .order_by(played_games.c.ending.is_not(None), played_games.c.id.desc())
    .limit(limits.MAX_DEALS)
)
# A game is read and replayed while nothing is locked, and written only if it is still as read.
_SWAP = contest_games.update().where(
    contest_games.c.id == bindparam("game_id"), contest_games.c.revision == bindparam("as_read")
)


class SealedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(
        self,
        contest_id: str,
        player_id: int,
        now: float,
        *,
        deal: int | None = None,
        name: str | None = None,
    ) -> tuple[GameView, bool]:
        """The player's game under way, or else their next, and whether it is new.

        It must be of `deal`, if that is given. A newcomer's `name` is for this contest alone.
        """
        key = {"contest_id": contest_id, "viewer": player_id}
        with self._database.querying() as connection:
            is_race = connection.scalar(_ORDER, key) == Order.TIME
        # A crowd takes a race's deal in turn, too many for each to wait for the disk. Taking it
        # again would give the same cards on the same clock.
        database = self._database
        with database.writing_in_haste() if is_race else database.writing() as connection:
            players.lock(connection, player_id)
            contest, _ = contests.checked(connection, contest_id, player_id, Action.TAKE_DEAL, now)
            row = connection.execute(_LATEST, key).first()
            is_new = row is None or row.played_ending is not None
            due = (row.deal if row else 0) + is_new
            sealed.check_turn(contest, due, deal)
            dealt = _deal(connection, contest, player_id, due, name, now) if is_new else None
        return (dealt or _stored(row, player_id)[0]).view(now), is_new

    def read(self, game_id: str, player_id: int | None, now: float) -> GameView:
        """One's own game as far as it has been seen; after its contest, anyone's whole."""
        game, actor = self._find(game_id, player_id)
        owner_id = game.played.player_id
        if not access.allowed(actor, Action.WATCH, game.contest, now=now):
            _require_own(game, actor, Action.READ, now)
            return game.view(now)
        if contests.settle_if_due(self._database, game.contest, now):
            game, _ = self._find(game_id, player_id)
        name = None
        if owner_id is not None and owner_id != player_id:
            # The game of a player who is not in the standings is private.
            with self._database.querying() as connection:
                if (name := entrants.listed_name(connection, game.contest.id, owner_id)) is None:
                    raise NotYoursError()
        _check_replays(game.contest)
        return replace(game.whole(now), name=name)

    def move(
        self,
        game_id: str,
        player_id: int | None,
        start: int,
        moves: str,
        now: float,
        replaces: str | None = None,
    ) -> GameView:
        """Take the moves that follow the first `start`. They are on disk when this returns."""
        while True:
            game, actor = self._find(game_id, player_id)
            _require_own(game, actor, Action.READ, now)
            # A repeat is answered even after the end, since the first answer may have been lost.
            if not (new := sealed.unsent(game.course.line, start, moves)):
                return game.view(now)
            _check_playable(game, actor, now)
            sealed.check_draft_known(game.course.line, game.draft, new, replaces)
            course = sealed.advance(game.course, new)
            after = game.going_on(course, (), course.ending, now)
            if self._swap(after, course.position, now):
                return after.view(now)

    def keep_draft(
        self,
        game_id: str,
        player_id: int | None,
        start: int,
        moves: str,
        now: float,
        replaces: str | None = None,
    ) -> None:
        """Keep the moves that may yet be undone."""
        while True:
            game, actor = self._find(game_id, player_id)
            _check_playable(game, actor, now)
            new = sealed.unsent(game.course.line, start, moves)
            sealed.check_draft_known(game.course.line, game.draft, new, replaces)
            end = sealed.after_draft(game.course, new)
            if self._swap(game.going_on(game.course, new, None, now), end, now):
                return

    def resign(self, game_id: str, player_id: int | None, now: float) -> GameView:
        while True:
            game, actor = self._find(game_id, player_id)
            _require_own(game, actor, Action.RESIGN, now)
            if game.played.ending is Ending.WON:
                raise ConflictError("this game is already won", "over")
            if game.played.ending or game.contest.has_closed(now):
                return game.view(now)
            course = sealed.advance(game.course, game.draft)
            after = game.going_on(course, (), Ending.GIVEN_UP, now)
            if self._swap(after, course.position, now):
                return after.view(now)

    def seen_by(self, player_id: int, after_id: str, limit: int, now: float) -> list[GameView]:
        """A batch of the player's games in order of id, with only the cards that they have seen."""
        batch = _OWN.where(contest_games.c.id > after_id).order_by(contest_games.c.id).limit(limit)
        with self._database.querying() as connection:
            rows = connection.execute(batch, {"viewer": player_id}).all()
        return [_stored(row, player_id)[0].view(now) for row in rows]

    def still_sealed(self, player_id: int, games: Collection[str], now: float) -> list[GameView]:
        """The player's latest games of these kinds in contests that are open, as they saw them."""
        values = {"viewer": player_id, "games": list(games), "now": now}
        with self._database.querying() as connection:
            rows = connection.execute(_STILL_SEALED, values).all()
        return [_stored(row, player_id)[0].view(now) for row in rows]

    def of_deal(
        self, contest_id: str, player_id: int | None, deal: int, now: float, *, of: Collection[int]
    ) -> dict[int | None, GameView]:
        """Some players' whole games of one deal, by player, once the contest has closed."""
        theirs = _GAMES.where(
            contest_games.c.contest_id == contest_id,
            contest_games.c.deal == deal,
            contest_games.c.player_id.in_(of),
        )
        with self._database.querying() as connection:
            contest, _ = contests.checked(connection, contest_id, player_id, Action.WATCH, now)
            _check_replays(contest)
            rows = connection.execute(theirs, {"viewer": player_id or 0}).all()
        games = (_stored(row, player_id)[0] for row in rows)
        return {game.played.player_id: game.whole(now) for game in games}

    def count_progress(self, contest_id: str, after_id: str, now: float) -> str | None:
        """For a job: credit a game begun under an earlier release. Returns the next `after_id`."""
        following = _GAMES.where(
            contest_games.c.contest_id == contest_id,
            contest_games.c.player_id.is_not(None),
            contest_games.c.id > after_id,
            contests.not_closed(now),
        ).order_by(contest_games.c.id)
        with self._database.querying() as connection:
            row = connection.execute(following.limit(1), {"viewer": 0}).first()
        if row is None:
            return None
        game, _ = _stored(row, None)
        end = game.course.position.replay(game.draft)
        # If a move comes first, that has counted it.
        with suppress(CodedError), self._database.writing() as connection:
            _turn(connection, game, end, now)
        return game.id

    def _find(self, game_id: str, player_id: int | None) -> tuple[_Stored, Actor]:
        with self._database.querying() as connection:
            row = connection.execute(_BY_ID, {"game_id": game_id, "viewer": player_id or 0}).first()
        return _stored(row, player_id)

    def _swap(self, game: _Stored, end: Position, now: float) -> bool:
        """Store a game's next state. False means that another request came first."""
        player_id, ending = game.played.player_id, game.played.ending
        assert player_id is not None
        with self._database.writing() as connection:
            if not _turn(connection, game, end, now):
                return False
            size = played.rewrite(connection, game.played_id, game.played)
            if ending:
                figures = (ending is Ending.WON, len(game.course.line), game.ms(now) or 0)
                entrants.count_game(connection, game.contest, player_id, *figures)
                players.refund(connection, {player_id: limits.MAX_LINE_BYTES - size})
                if game.contest.terms.duel:
                    contests.close_duel_if_done(connection, game.contest, now)
        return True


def _turn(connection: Connection, game: _Stored, end: Position, now: float) -> bool:
    """Give a game its next revision, and its player credit for the position at its `end`."""
    player_id, reached = game.played.player_id, progress.of(end)
    assert player_id is not None
    if game.played.ending or reached != game.counted:
        players.lock(connection, player_id)
    contests.hold_open(connection, game.contest.id)
    turn = {"game_id": game.id, "as_read": game.revision, "revision": game.revision + 1}
    turn |= {"final": len(game.course.line), **reached._asdict()}
    if not connection.execute(_SWAP, turn).rowcount:
        return False
    if reached != game.counted:
        entrants.count_progress(connection, game.contest.id, player_id, game.counted, reached, now)
    return True


def _stored(row: Row[*tuple[Any, ...]] | None, player_id: int | None) -> tuple[_Stored, Actor]:
    contest, actor = contests.read_contest(row, player_id)
    assert row is not None
    game = played.read(row)
    course = Course.of(game.game, row.played_cards, game.line[: row.final])
    kept = (row.deal, row.revision, Progress(row.cleared, row.turned), row.played_id)
    return _Stored(row.game_id, contest, *kept, game, course), actor


def _check_replays(contest: SealedContest) -> None:
    if not contest.replays:
        raise NotFoundError("the moves of this contest are no longer kept", "no_replay")


def _require_own(game: _Stored, actor: Actor, action: Action, now: float) -> None:
    if game.played.player_id is None:
        raise NotYoursError()
    access.require(actor, action, game.contest, now=now, subject_id=game.played.player_id)


def _check_playable(game: _Stored, actor: Actor, now: float) -> None:
    _require_own(game, actor, Action.PLAY, now)
    if game.played.ending:
        status = sealed.status_of(game.played.ending, game.contest, now)
        raise ConflictError(f"this game is over: {status}", "over")


def _deal(
    connection: Connection,
    contest: SealedContest,
    player_id: int,
    deal: int,
    name: str | None,
    now: float,
) -> _Stored:
    contests.hold_open(connection, contest.id)
    cards = contests.pack_of(connection, contest.id, deal) or _late_pack(connection, contest, deal)
    # Room for the longest game is set aside, and what is not used comes back at the end.
    players.charge(connection, player_id, limits.ROW_BYTES + limits.MAX_LINE_BYTES)
    if deal == 1:
        own = (
            None
            if contest.group_id
            else name or lobbies.name_given(connection, contest.id, player_id)
        )
        entrants.enter(connection, contest, player_id, own, now)
    started_at = contest.window.opens_at if contest.is_race else now
    id, game = (
        random_id(),
        PlayedGame(contest.game, cards, player_id=player_id, started_at=started_at),
    )
    played_id = contests.add_game(connection, id, contest.id, deal, game)
    return _Stored(
        id, contest, deal, 0, Progress(), played_id, game, Course.of(contest.game, cards, ())
    )


def _late_pack(connection: Connection, contest: SealedContest, deal: int) -> str:
    # In this order, a pack that is found meanwhile is seen as one or the other.
    if jobs.waits(connection, JobKind.WINNABLE_DEAL, contest.id, deal):
        raise NotDealtError(deal)
    if cards := contests.pack_of(connection, contest.id, deal):
        return cards
    raise ConflictError("the solver found no winnable deal: make a new contest", "none_winnable")
