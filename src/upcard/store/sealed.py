"""Sealed games in play. No pack leaves this file whole before its contest has closed."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, false, select

from upcard.contests import access, limits, sealed
from upcard.contests.access import Action, Actor
from upcard.contests.errors import ConflictError, NotDealtError, NotFoundError, NotYoursError
from upcard.contests.played import Ending, PlayedGame
from upcard.contests.sealed import GameStatus, Progress, SealedContest
from upcard.rules.notation import Line
from upcard.store import contests, entrants, jobs, played, players, tables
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
    played_id: int
    played: PlayedGame
    progress: Progress
    """As far as the moves that are final."""

    @property
    def draft(self) -> Line:
        return self.played.line[len(self.progress.line) :]

    def ms(self, now: float) -> int | None:
        if self.played.started_at is None:
            return None
        end = self.played.finished_at or min(now, self.contest.window.closes_at)
        return max(0, round((end - self.played.started_at) * 1000))

    def view(self, now: float) -> GameView:
        """With the cards that its player has seen. Once it is over, its draft is part of it."""
        line, status = self.played.line, sealed.status_of(self.played.ending, self.contest, now)
        count = len(self.progress.line if status is GameStatus.PLAYING else line)
        known = (self.progress.seen, " ".join(line[:count]), count, status, " ".join(line[count:]))
        return GameView(self.id, self.contest, self.deal, *known, self.ms(now))

    def going_on(
        self, progress: Progress, draft: Line, ending: Ending | None, now: float
    ) -> "_Stored":
        events = sealed.timed(self.played.events, progress.line + draft, self.ms(now) or 0)
        game = replace(
            self.played, events=events, ending=ending, finished_at=now if ending else None
        )
        return self._replace(played=game, progress=progress)


_GAMES = contests.with_role(
    select(tables.contests, contest_games.c.id.label("game_id"), *played.COLUMNS)
    .add_columns(*contest_games.c["deal", "final", "revision"])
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
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            contest, _ = contests.checked(connection, contest_id, player_id, Action.PLAY, now)
            row = connection.execute(_LATEST, key).first()
            is_new = row is None or row.played_ending is not None
            due = (row.deal if row else 0) + is_new
            sealed.check_turn(contest, due, deal)
            if is_new:
                _deal(connection, contest, player_id, due, name, now)
                row = connection.execute(_LATEST, key).one()
        return _stored(row, player_id)[0].view(now), is_new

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
        if not game.contest.replays:
            raise NotFoundError("the moves of this contest are no longer kept", "no_replay")
        return replace(game.view(now), cards=" ".join(game.progress.pack), name=name)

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
            if not (new := sealed.unsent(game.progress.line, start, moves)):
                return game.view(now)
            _check_playable(game, actor, now)
            sealed.check_draft_known(game.progress.line, game.draft, new, replaces)
            progress = sealed.advance(game.progress, new)
            if self._swap(after := game.going_on(progress, (), progress.ending, now), now):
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
            new = sealed.unsent(game.progress.line, start, moves)
            sealed.check_draft_known(game.progress.line, game.draft, new, replaces)
            draft = sealed.checked_draft(game.progress, new)
            if self._swap(game.going_on(game.progress, draft, None, now), now):
                return

    def resign(self, game_id: str, player_id: int | None, now: float) -> GameView:
        while True:
            game, actor = self._find(game_id, player_id)
            _require_own(game, actor, Action.RESIGN, now)
            if game.played.ending is Ending.WON:
                raise ConflictError("this game is already won", "over")
            if game.played.ending or game.contest.has_closed(now):
                return game.view(now)
            progress = sealed.advance(game.progress, game.draft)
            if self._swap(after := game.going_on(progress, (), Ending.GIVEN_UP, now), now):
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

    def _find(self, game_id: str, player_id: int | None) -> tuple[_Stored, Actor]:
        with self._database.querying() as connection:
            row = connection.execute(_BY_ID, {"game_id": game_id, "viewer": player_id or 0}).first()
        return _stored(row, player_id)

    def _swap(self, game: _Stored, now: float) -> bool:
        """Store a game's next state. False means that another request came first."""
        player_id, ending, count = (
            game.played.player_id,
            game.played.ending,
            len(game.progress.line),
        )
        assert player_id is not None
        turn = {"game_id": game.id, "as_read": game.revision, "revision": game.revision + 1}
        with self._database.writing() as connection:
            if ending:
                players.lock(connection, player_id)
            contests.hold_open(connection, game.contest.id)
            if not connection.execute(_SWAP, turn | {"final": count}).rowcount:
                return False
            size = played.rewrite(connection, game.played_id, game.played)
            if ending:
                figures = (ending is Ending.WON, count, game.ms(now) or 0)
                entrants.count_game(connection, game.contest.id, player_id, *figures)
                players.refund(connection, {player_id: limits.MAX_LINE_BYTES - size})
        return True


def _stored(row: Row[*tuple[Any, ...]] | None, player_id: int | None) -> tuple[_Stored, Actor]:
    contest, actor = contests.read_contest(row, player_id)
    assert row is not None
    game = played.read(row)
    progress = Progress.of(game.game, row.played_cards, game.line[: row.final])
    return _Stored(
        row.game_id, contest, row.deal, row.revision, row.played_id, game, progress
    ), actor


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
) -> None:
    contests.hold_open(connection, contest.id)
    # In this order, a pack that is found meanwhile is seen as one or the other.
    coming = contest.winnable and jobs.waits(connection, JobKind.WINNABLE_DEAL, contest.id, deal)
    cards = contests.pack_of(connection, contest.id, deal)
    if cards is None and coming:
        raise NotDealtError(deal)
    if cards is None:
        raise ConflictError(
            "the solver found no winnable deal: make a new contest", "none_winnable"
        )
    # Room for the longest game is set aside, and what is not used comes back at the end.
    players.charge(connection, player_id, limits.ROW_BYTES + limits.MAX_LINE_BYTES)
    if deal == 1:
        entrants.enter(connection, contest.id, player_id, None if contest.group_id else name, now)
    game = PlayedGame(contest.game, cards, player_id=player_id, started_at=now)
    contests.add_game(connection, random_id(), contest.id, deal, game)
