"""Sealed games in play. No pack leaves this file whole before its contest has closed."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from upcard.contests import access, limits, sealed
from upcard.contests.access import Action, Actor
from upcard.contests.errors import ConflictError, NotFoundError
from upcard.contests.sealed import GameStatus, Progress, SealedContest
from upcard.store import players, tables
from upcard.store.codes import random_id
from upcard.store.contests import checked, read_contest, with_role
from upcard.store.database import Database
from upcard.store.tables import contests, deals, entrants, members, sealed_games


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
    draft: str = ""
    ms: int | None = None
    """None for the coach, who plays with no clock."""
    name: str | None = None
    """The player's, when it is someone else who looks."""

    def record(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        return own | {"contest": self.contest.id, "game": self.contest.game}


class _Stored(NamedTuple):
    id: str
    contest: SealedContest
    player_id: int
    deal: int
    progress: Progress
    status: GameStatus
    draft: str
    started_at: float
    finished_at: float | None

    def ms(self, now: float) -> int:
        end = self.finished_at or min(now, self.contest.window.closes_at)
        return max(0, round((end - self.started_at) * 1000))

    def view(self, now: float) -> GameView:
        """With the cards that its player has seen."""
        line, status = self.progress.line, shown_status(self.status, self.contest, now)
        known = (self.progress.seen, " ".join(line), len(line), status, self.draft)
        return GameView(self.id, self.contest, self.deal, *known, self.ms(now))


_GAMES = with_role(
    select(contests, deals.c.cards, sealed_games.c.id.label("game_id"))
    .add_columns(*(column for column in sealed_games.c if column.name != "id"))
    .join_from(sealed_games, contests)
    .join(deals, (deals.c.contest_id == contests.c.id) & (deals.c.deal == sealed_games.c.deal))
)
_BY_ID = _GAMES.where(sealed_games.c.id == bindparam("game_id"))
_OWN = _GAMES.where(sealed_games.c.player_id == bindparam("viewer"))
_LATEST = (
    _OWN.where(sealed_games.c.contest_id == bindparam("contest_id"))
    .order_by(sealed_games.c.deal.desc())
    .limit(1)
)
# A game is read and replayed while nothing is locked, and written only if it is still as read.
_SWAP = sealed_games.update().where(
    sealed_games.c.id == bindparam("game_id"),
    sealed_games.c["count"] == bindparam("old_count"),
    sealed_games.c.status == bindparam("old_status"),
)
_ADD_TO_TOTALS = (
    entrants.update()
    .where(entrants.c.contest_id == bindparam("which"), entrants.c.player_id == bindparam("who"))
    .values(
        finished=entrants.c.finished + 1,
        **{name: entrants.c[name] + bindparam(f"more_{name}") for name in ("wins", "moves", "ms")},
    )
)


class SealedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, contest_id: str, player_id: int, now: float) -> tuple[GameView, bool]:
        """The player's game under way, or else their next, and whether it is new."""
        key = {"contest_id": contest_id, "viewer": player_id}
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            contest, _ = checked(connection, contest_id, player_id, Action.PLAY, now)
            row = connection.execute(_LATEST, key).first()
            is_new = row is None or row.status != GameStatus.PLAYING
            if is_new:
                _deal(connection, contest, player_id, row.deal + 1 if row else 1, now)
                row = connection.execute(_LATEST, key).one()
        return _stored(row, player_id)[0].view(now), is_new

    def read(self, game_id: str, player_id: int | None, now: float) -> GameView:
        """One's own game as far as it has been seen; after its contest, anyone's whole."""
        game, actor = self._find(game_id, player_id)
        if not access.allowed(actor, Action.WATCH, game.contest, now=now):
            access.require(actor, Action.READ, game.contest, subject_id=game.player_id)
            return game.view(now)
        name = None if game.player_id == player_id else self._shown_name(game)
        _check_kept(game.contest)
        return replace(game.view(now), cards=" ".join(game.progress.pack), name=name)

    def read_coach(self, contest_id: str, deal: int, player_id: int | None, now: float) -> GameView:
        with self._database.querying() as connection:
            contest, _ = checked(connection, contest_id, player_id, Action.WATCH, now)
            row = connection.execute(
                deals.select().filter_by(contest_id=contest_id, deal=deal)
            ).first()
        _check_kept(contest)
        if row is None or row.coach_won is None:
            raise access.not_found()
        status = GameStatus.WON if row.coach_won else GameStatus.RESIGNED
        played = (row.cards, row.coach_moves, row.coach_count, status)
        return GameView(coach_game_id(contest, deal), contest, deal, *played)

    def move(
        self, game_id: str, player_id: int | None, start: int, moves: str, now: float
    ) -> GameView:
        """Take the moves that follow the first `start`. They are on disk when this returns."""
        while True:
            game, actor = self._find(game_id, player_id)
            access.require(actor, Action.READ, game.contest, subject_id=game.player_id)
            # A repeat is answered even after the end, since the first answer may have been lost.
            if not (new := sealed.unsent(game.progress.line, start, moves)):
                return game.view(now)
            _check_playable(game, actor, now)
            progress = sealed.advance(game.progress, new)
            after = game._replace(progress=progress, status=progress.status, draft="")
            if stored := self._swap(game, after, now):
                return stored.view(now)

    def keep_draft(
        self, game_id: str, player_id: int | None, start: int, moves: str, now: float
    ) -> None:
        """Keep the moves that may yet be undone, for the player's other devices."""
        while True:
            game, actor = self._find(game_id, player_id)
            _check_playable(game, actor, now)
            new = sealed.unsent(game.progress.line, start, moves)
            draft = " ".join(sealed.checked_draft(game.progress, new))
            if self._swap(game, game._replace(draft=draft), now):
                return

    def resign(self, game_id: str, player_id: int | None, now: float) -> GameView:
        while True:
            game, actor = self._find(game_id, player_id)
            access.require(actor, Action.RESIGN, game.contest, subject_id=game.player_id)
            if game.status is GameStatus.WON:
                raise ConflictError("this game is already won", "over")
            if game.contest.has_closed(now):
                return game.view(now)
            if stored := self._swap(game, game._replace(status=GameStatus.RESIGNED, draft=""), now):
                return stored.view(now)

    def seen_by(self, player_id: int, after_id: str, limit: int, now: float) -> list[GameView]:
        """A batch of the player's games in order of id, with only the cards that they have seen."""
        batch = _OWN.where(sealed_games.c.id > after_id).order_by(sealed_games.c.id).limit(limit)
        with self._database.querying() as connection:
            rows = connection.execute(batch, {"viewer": player_id}).all()
        return [_stored(row, player_id)[0].view(now) for row in rows]

    def _find(self, game_id: str, player_id: int | None) -> tuple[_Stored, Actor]:
        with self._database.querying() as connection:
            row = connection.execute(_BY_ID, {"game_id": game_id, "viewer": player_id or 0}).first()
        return _stored(row, player_id)

    def _swap(self, before: _Stored, after: _Stored, now: float) -> _Stored | None:
        """Store a game's next state. None means that another request came first."""
        ends = before.status is GameStatus.PLAYING and after.status is not GameStatus.PLAYING
        after = after._replace(finished_at=now) if ends else after
        line = after.progress.line
        values = {
            "game_id": before.id,
            "old_count": len(before.progress.line),
            "old_status": before.status.value,
            "count": len(line),
            "moves": (moves := " ".join(line)),
            "draft": after.draft,
            "status": after.status.value,
            "finished_at": after.finished_at,
        }
        with self._database.writing() as connection:
            if ends:
                players.lock(connection, before.player_id)
            if not connection.execute(_SWAP, values).rowcount:
                return None
            if ends:
                won = int(after.status is GameStatus.WON)
                more = {"more_wins": won, "more_moves": won * len(line)}
                more["more_ms"] = won * after.ms(now)
                key = {"which": after.contest.id, "who": after.player_id}
                connection.execute(_ADD_TO_TOTALS, key | more)
                players.refund(connection, {after.player_id: limits.MAX_LINE_BYTES - len(moves)})
        return after

    def _shown_name(self, game: _Stored) -> str:
        """The name in the standings. The game of a player who is not in them is private."""
        name = select(tables.players.c.name).filter_by(id=game.player_id, hidden=False)
        if (group_id := game.contest.group_id) is not None:
            name = name.join(members).filter_by(group_id=group_id).with_only_columns(members.c.name)
        with self._database.querying() as connection:
            if (found := connection.scalar(name)) is None:
                raise access.not_found()
        return str(found)


def coach_game_id(contest: SealedContest, deal: int) -> str:
    return f"{contest.id}-{deal}"


def shown_status(stored: str, contest: SealedContest, now: float) -> GameStatus:
    expired = stored == GameStatus.PLAYING and contest.has_closed(now)
    return GameStatus.EXPIRED if expired else GameStatus(stored)


def _stored(row: Row[*tuple[Any, ...]] | None, player_id: int | None) -> tuple[_Stored, Actor]:
    contest, actor = read_contest(row, player_id)
    assert row is not None
    progress = Progress.of(row.game, row.cards, row.moves)
    state = (GameStatus(row.status), row.draft, row.started_at, row.finished_at)
    return _Stored(row.game_id, contest, row.player_id, row.deal, progress, *state), actor


def _check_playable(game: _Stored, actor: Actor, now: float) -> None:
    access.require(actor, Action.PLAY, game.contest, now=now, subject_id=game.player_id)
    if game.status is not GameStatus.PLAYING:
        raise ConflictError(f"this game is over: {game.status}", "over")


def _check_kept(contest: SealedContest) -> None:
    if not contest.replays:
        raise NotFoundError("the moves of this contest are no longer kept", "no_replay")


def _deal(
    connection: Connection, contest: SealedContest, player_id: int, deal: int, now: float
) -> None:
    if deal > contest.deals:
        raise ConflictError("you have played every deal of this contest", "none_left")
    key = {"contest_id": contest.id, "player_id": player_id}
    # Room for the longest game is set aside, and what is not used comes back at the end.
    players.charge(connection, player_id, limits.ROW_BYTES + limits.MAX_LINE_BYTES)
    if deal == 1:
        this = select(contests.c.id).filter_by(id=contest.id).with_for_update(key_share=True)
        if connection.scalar(this) is None:
            raise access.not_found()
        entered = select(func.count()).where(entrants.c.contest_id == contest.id)
        limits.ENTRANTS.check_room(connection.execute(entered).scalar_one())
        totals = dict.fromkeys(("finished", "wins", "moves", "ms"), 0)
        connection.execute(entrants.insert(), key | totals | {"entered_at": now})
    game = {"id": random_id(), "deal": deal, "status": GameStatus.PLAYING.value, "started_at": now}
    connection.execute(sealed_games.insert(), key | game | {"count": 0, "moves": "", "draft": ""})
