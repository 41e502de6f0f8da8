"""Contests of sealed deals: making one, its packs, its close, and deleting it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, false, func, select

from upcard.contests import access, limits
from upcard.contests.access import Action, Actor, Role
from upcard.contests.contest import Phase, Window
from upcard.contests.errors import ConflictError, NotYoursError
from upcard.contests.periods import week_later
from upcard.contests.played import Ending, PlayedGame
from upcard.contests.sealed import Order, SealedContest, Terms, coach_game_id
from upcard.rules.cards import Cards
from upcard.store import entrants, jobs, membership, played, players, tables
from upcard.store.codes import random_id
from upcard.store.database import Database
from upcard.store.errors import DiskFullError
from upcard.store.jobs import JobKind
from upcard.store.tables import (
    contest_games,
    contests,
    deals,
    groups,
    lobbies,
    members,
    played_games,
    seasons,
)

Packs = Sequence[Cards | None]
"""As `new_packs` gives them."""

_DROPPING_BATCH = 200


def with_role(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Add to a query of contests what `read_contest` needs. It takes `viewer`, a player's id."""
    member = (members.c.group_id == contests.c.group_id) & (
        members.c.player_id == bindparam("viewer")
    )
    return (
        query.add_columns(groups.c.owner_id, members.c.name.label("member_name"))
        .outerjoin(groups, groups.c.id == contests.c.group_id)
        .outerjoin(members, member)
    )


_THIS = contests.c.id == bindparam("contest_id")
_CONTEST = with_role(select(contests)).where(_THIS)
# Any number of moves share this lock. The close waits for them all, and they for it.
_HOLD = select(contests.c.settled).where(_THIS).with_for_update(read=True, key_share=True)
_HOLD_ALONE = select(contests).where(_THIS).with_for_update()
_PACK = select(deals.c.cards).where(
    deals.c.contest_id == bindparam("contest_id"), deals.c.deal == bindparam("deal")
)
_UNGROUPED = contests.c.group_id.is_(None)
_ADD_GAME = contest_games.insert()
_PLAIN = Terms()


class Contests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check_room(self, player_id: int | None, group_id: str | None, now: float) -> None:
        """Refuse now what `create` would, before a player is made for it."""
        with self._database.reading() as connection:
            check_room(connection, player_id, group_id, now, lock=False)

    def create(
        self,
        player_id: int,
        game: str,
        packs: Packs,
        window: Window,
        group_id: str | None = None,
        terms: Terms = _PLAIN,
        now: float | None = None,
    ) -> SealedContest:
        """`now` is needed for one that starts later."""
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            check_room(connection, player_id, group_id, now or window.opens_at, lock=True)
            return add(connection, player_id, game, packs, window, group_id, terms)

    def read(
        self, contest_id: str, player_id: int | None, now: float
    ) -> tuple[SealedContest, Actor]:
        """If it has closed, all that is read of it from now on is final."""
        with self._database.querying() as connection:
            contest, actor = checked(connection, contest_id, player_id, Action.READ)
        settle_if_due(self._database, contest, now)
        return contest, actor

    def check(
        self, contest_id: str, player_id: int | None, action: Action, now: float
    ) -> SealedContest:
        """Refuse now what the action would, before a player is made for it."""
        with self._database.querying() as connection:
            return checked(connection, contest_id, player_id, action, now)[0]

    def start(self, contest_id: str, player_id: int | None, now: float, at: float) -> SealedContest:
        """Bring the start of a contest forward, and its end with it."""
        with self._database.writing() as connection:
            checked(connection, contest_id, player_id, Action.RUN_CONTEST)
            contest = as_contest(hold_alone(connection, contest_id))
            waiting = contest.phase(now) is Phase.LOBBY and not contest.entered
            if waiting and at < contest.window.opens_at:
                contest = replace(contest, window=Window(at, at + contest.seconds))
                change(connection, contest_id, **contest.window._asdict())
        return contest

    def close(self, contest_id: str, player_id: int | None, now: float) -> SealedContest:
        """Bring the end of a contest forward to now."""
        with self._database.writing() as connection:
            contest, _ = checked(connection, contest_id, player_id, Action.RUN_CONTEST)
            return settle(connection, contest.id, contest.group_id, now)

    def current(self, group_id: str, now: float) -> list[SealedContest]:
        """Those of a group that are open or to come, in the order of their starts."""
        query = select(contests).where(contests.c.group_id == group_id, not_closed(now))
        with self._database.querying() as connection:
            rows = connection.execute(query.order_by(contests.c.opens_at, contests.c.id))
            return list(map(as_contest, rows))

    def of_group(self, group_id: str, limit: int) -> list[SealedContest]:
        return self._latest(contests.c.group_id == group_id, limit)

    def of_player(self, player_id: int, limit: int) -> list[SealedContest]:
        """Those outside any group that the player has made or entered, and their rematches."""
        entered = select(tables.entrants.c.contest_id).filter_by(player_id=player_id)
        made = select(contests.c.id).filter_by(maker_id=player_id).correlate(None)
        offered = select(contests.c.rematch_id).where(contests.c.id.in_(entered)).correlate(None)
        return self._latest(contests.c.id.in_(entered.union(made, offered)) & _UNGROUPED, limit)

    def find(self, contest_id: str) -> SealedContest | None:
        """For a job, which may see any contest."""
        return next(iter(self._latest(contests.c.id == contest_id, 1)), None)

    def look(self, contest_id: str, now: float) -> SealedContest | None:
        """As `read`, for streams, whose caller asks `access` for each."""
        contest = self.find(contest_id)
        if contest:
            settle_if_due(self._database, contest, now)
        return contest

    def pack(self, contest_id: str, deal: int) -> str | None:
        """For a job. None until a pack has been found."""
        with self._database.querying() as connection:
            return pack_of(connection, contest_id, deal)

    def add_pack(self, contest_id: str, deal: int, pack: Cards) -> None:
        """The first pack that is found stands."""
        with self._database.writing() as connection:
            if _lock(connection, contest_id) and not pack_of(connection, contest_id, deal):
                _add_pack(connection, contest_id, deal, pack)

    def add_coach_game(self, contest_id: str, deal: int, won: bool, line: Sequence[str]) -> None:
        """The first game that is played stands."""
        id = coach_game_id(contest_id, deal)
        with self._database.writing() as connection:
            game = _lock(connection, contest_id)
            cards = pack_of(connection, contest_id, deal)
            if (
                game
                and cards
                and not connection.scalar(select(contest_games.c.id).filter_by(id=id))
            ):
                events = tuple((0, move) for move in line)
                record = PlayedGame(game, cards, events, Ending.WON if won else Ending.GIVEN_UP)
                add_game(connection, id, contest_id, deal, record)

    def drop_replays(self, before: float) -> bool:
        """Drop the moves of a batch of games that closed before a moment. Repeat while True."""
        due = contests.c.replays & (contests.c.closes_at < before)
        old = select(contests.c.id).where(due)
        game, size = played_games.c, func.length(played_games.c.events)
        kept = (
            select(game.id, game.player_id, game.ending, size.label("size"))
            .join_from(contest_games, played_games)
            .where(contest_games.c.contest_id.in_(old), size > 0)
        )
        with self._database.querying() as connection:
            rows = {row.id: row for row in connection.execute(kept.limit(_DROPPING_BATCH))}
        with self._database.writing() as connection:
            players.lock_all(connection, {row.player_id for row in rows.values()} - {None})
            if len(rows) < _DROPPING_BATCH:
                connection.execute(contests.update().where(due).values(replays=False))
            # Another server may be at the same rows, and only one of them refunds each.
            drop = played_games.update().where(game.id.in_(rows), size > 0).values(events=b"")
            freed: Counter[int] = Counter()
            for row in (rows[id] for id in connection.scalars(drop.returning(game.id)).all()):
                if row.player_id is not None:
                    freed[row.player_id] += row.size if row.ending else limits.MAX_LINE_BYTES
            players.refund(connection, freed)
        return bool(rows)

    def _latest(self, which: ColumnElement[bool], limit: int) -> list[SealedContest]:
        latest = select(contests).where(which).order_by(contests.c.closes_at.desc()).limit(limit)
        with self._database.querying() as connection:
            return list(map(as_contest, connection.execute(latest)))


def add(
    connection: Connection,
    maker_id: int,
    game: str,
    packs: Packs,
    window: Window,
    group_id: str | None,
    terms: Terms,
) -> SealedContest:
    id, winnable, seconds = random_id(), None in packs, window.closes_at - window.opens_at
    row = {"id": id, "game": game, "deals": len(packs), "winnable": winnable, "replays": True}
    row |= {"group_id": group_id, "maker_id": maker_id, "seconds": seconds, **window._asdict()}
    row |= {"name": terms.name, "ranked_by": terms.order.value, "duel": terms.duel}
    # A deal is counted with its cards and the coach's moves.
    players.charge(connection, maker_id, limits.ROW_BYTES * (1 + 3 * len(packs)))
    if terms.weekly:
        zone = connection.execute(select(groups.c.zone).filter_by(id=group_id)).scalar_one()
        row["repeats_at"] = week_later(window.opens_at, zone)
        jobs.add(connection, JobKind.REPEAT, id, due_at=window.closes_at)
    connection.execute(contests.insert(), row)
    for deal, pack in enumerate(packs, 1):
        if pack is None:
            jobs.add(connection, JobKind.WINNABLE_DEAL, id, deal)
        else:
            _add_pack(connection, id, deal, pack)
    return SealedContest(game, len(packs), window, group_id, maker_id, id, winnable, terms, seconds)


def checked(
    connection: Connection, contest_id: str, player_id: int | None, action: Action, now: float = 0
) -> tuple[SealedContest, Actor]:
    """A contest in which the player may do this."""
    row = connection.execute(_CONTEST, {"contest_id": contest_id, "viewer": player_id or 0}).first()
    contest, actor = read_contest(row, player_id)
    access.require(actor, action, contest, now=now)
    return contest, actor


def read_contest(
    row: Row[*tuple[Any, ...]] | None, player_id: int | None
) -> tuple[SealedContest, Actor]:
    if row is None:
        raise NotYoursError()
    if row.member_name is None:
        return as_contest(row), Actor(player_id)
    return as_contest(row), Actor(
        player_id, Role.OWNER if row.owner_id == player_id else Role.MEMBER
    )


def hold_open(connection: Connection, contest_id: str) -> None:
    """Keep a contest from being settled until the transaction ends, or refuse if it has been."""
    settled = connection.scalar(_HOLD, {"contest_id": contest_id})
    if settled is None:
        raise NotYoursError()
    if settled:
        raise ConflictError("this contest has closed", "closed")


def settle_if_due(database: Database, contest: SealedContest, now: float) -> bool:
    """Before a contest is first shown as closed, wait for the moves in flight and bar all others.

    A move may have read the clock just before the close, or on a server whose clock is behind.
    The answer is whether that had yet to be done.
    """
    if contest.settled or not contest.has_closed(now):
        return False
    settle_alone(database, contest.id, contest.group_id, now)
    return True


def settle_alone(database: Database, contest_id: str, group_id: str | None, now: float) -> None:
    """For a reader, who is served even while the disk is full: no move is taken then either."""
    with suppress(DiskFullError, NotYoursError), database.writing() as connection:
        settle(connection, contest_id, group_id, now)


def pack_of(connection: Connection, contest_id: str, deal: int) -> str | None:
    cards: str | None = connection.scalar(_PACK, {"contest_id": contest_id, "deal": deal})
    return cards


def add_game(connection: Connection, id: str, contest_id: str, deal: int, game: PlayedGame) -> int:
    """Returns the id of the played game."""
    played_id = played.add(connection, played.as_row(game))
    row = {"id": id, "contest_id": contest_id, "deal": deal, "player_id": game.player_id}
    connection.execute(
        _ADD_GAME, row | {"played_id": played_id, "final": len(game.events), "revision": 0}
    )
    return played_id


def withdraw(connection: Connection, player_id: int) -> None:
    """Delete the contests outside groups that would be nobody's without this player."""
    entered = select(tables.entrants.c.contest_id).filter_by(player_id=player_id)
    theirs = (contests.c.maker_id == player_id) | (
        contests.c.maker_id.is_(None) & contests.c.id.in_(entered)
    )
    others = tables.entrants.select().where(
        tables.entrants.c.contest_id == contests.c.id, tables.entrants.c.player_id != player_id
    )
    delete(connection, _UNGROUPED & theirs & ~others.exists())


def delete(connection: Connection, which: ColumnElement[bool]) -> None:
    """Delete contests, with their jobs and the games that were played in them."""
    these = select(contests.c.id).where(which).order_by(contests.c.id).with_for_update()
    for contest_id in connection.scalars(these).all():
        games = select(contest_games.c.played_id).filter_by(contest_id=contest_id)
        connection.execute(played_games.delete().where(played_games.c.id.in_(games)))
        connection.execute(contests.delete().filter_by(id=contest_id))
        jobs.cancel(connection, [contest_id])


def settle(
    connection: Connection, contest_id: str, group_id: str | None, now: float
) -> SealedContest:
    """Close a contest for good, and count it in its group's present season. Once is enough."""
    if group_id:
        membership.lock_groups(connection, groups.c.id == group_id)
    row = hold_alone(connection, contest_id)
    closes_at = row.closes_at if row.settled else min(now, row.closes_at)
    window = Window(min(row.opens_at, closes_at), closes_at)
    contest = replace(as_contest(row), window=window, settled=True)
    change(connection, contest_id, **window._asdict(), settled=True)
    connection.execute(lobbies.delete().filter_by(contest_id=contest_id))
    if group_id and row.season is None:
        entrants.give_points(connection, contest)
        change(connection, contest_id, season=present_season(connection, group_id))
    if contest.terms.weekly:
        jobs.hasten(connection, JobKind.REPEAT, contest_id)
    return contest


def close_duel_if_done(connection: Connection, duel: SealedContest, now: float) -> None:
    """No move can be in flight once both have finished, so this waits for none."""
    _lock(connection, duel.id)
    if entrants.count_finishers(connection, duel) == 2:
        change(connection, duel.id, closes_at=now, settled=True)


def present_season(connection: Connection, group_id: str) -> int:
    ended = select(func.count()).where(seasons.c.group_id == group_id)
    return connection.execute(ended).scalar_one() + 1


def not_closed(now: float) -> ColumnElement[bool]:
    return (contests.c.closes_at > now) & (contests.c.settled == false())


def hold_alone(connection: Connection, contest_id: str) -> Row[*tuple[Any, ...]]:
    row = connection.execute(_HOLD_ALONE, {"contest_id": contest_id}).first()
    if row is None:
        raise NotYoursError()
    return row


def change(connection: Connection, contest_id: str, **values: object) -> None:
    connection.execute(contests.update().filter_by(id=contest_id).values(values))


def _lock(connection: Connection, contest_id: str) -> str | None:
    """Keep other jobs out of a contest. The answer is its game, or None if it is gone."""
    this = select(contests.c.game).filter_by(id=contest_id)
    game: str | None = connection.scalar(this.with_for_update(key_share=True))
    return game


def _add_pack(connection: Connection, contest_id: str, deal: int, pack: Cards) -> None:
    connection.execute(
        deals.insert(), {"contest_id": contest_id, "deal": deal, "cards": " ".join(pack)}
    )
    jobs.add(connection, JobKind.COACH_GAME, contest_id, deal)


def as_contest(row: Row[*tuple[Any, ...]]) -> SealedContest:
    window = Window(row.opens_at, row.closes_at)
    terms = Terms(row.name, Order(row.ranked_by), row.duel, row.repeats_at is not None)
    made = (row.id, row.winnable, terms, row.seconds)
    since = (row.replays, row.settled, row.entered, row.counts_progress, row.rematch_id)
    return SealedContest(row.game, row.deals, window, row.group_id, row.maker_id, *made, *since)


def check_room(
    connection: Connection, player_id: int | None, group_id: str | None, now: float, *, lock: bool
) -> None:
    still_open = select(func.count()).select_from(contests).where(contests.c.closes_at > now)
    if group_id is not None:
        membership.checked(connection, group_id, player_id, Action.MAKE_CONTEST, lock=lock)
        in_group = still_open.filter_by(group_id=group_id)
        limits.GROUP_CONTESTS.check_room(connection.execute(in_group).scalar_one())
    own = still_open.filter_by(maker_id=player_id or 0)
    limits.OWN_CONTESTS.check_room(connection.execute(own).scalar_one())
