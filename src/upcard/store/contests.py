"""Contests of sealed deals: their packs, their standings and the coach's games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, false, func, select

from upcard.contests import access, limits
from upcard.contests.access import Action, Actor, Role
from upcard.contests.contest import ORDER, Window
from upcard.contests.sealed import SealedContest
from upcard.rules.cards import Cards
from upcard.store import groups, players, tables
from upcard.store.codes import random_id
from upcard.store.database import Database
from upcard.store.standings import Page, Standing, by_totals, cut, ranked
from upcard.store.tables import contests, deals, entrants, members, sealed_games


class Outcome(NamedTuple):
    """A game in the standings."""

    id: str
    deal: int
    status: str
    moves: int


class CoachGame(NamedTuple):
    deal: int
    won: bool
    moves: int


def with_role(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Add to a query of contests what `read_contest` needs. It takes `viewer`, a player's id."""
    member = (members.c.group_id == contests.c.group_id) & (
        members.c.player_id == bindparam("viewer")
    )
    return (
        query.add_columns(tables.groups.c.owner_id, members.c.name.label("member_name"))
        .outerjoin(tables.groups, tables.groups.c.id == contests.c.group_id)
        .outerjoin(members, member)
    )


_CONTEST = with_role(select(contests)).where(contests.c.id == bindparam("contest_id"))
_STANDINGS = ranked(
    select(
        entrants.c.player_id,
        func.coalesce(members.c.name, tables.players.c.name).label("name"),
        *(entrants.c[name] for name in ORDER),
        entrants.c.finished,
    )
    .join_from(entrants, contests)
    .join(tables.players, tables.players.c.id == entrants.c.player_id)
    .outerjoin(
        members,
        (members.c.group_id == contests.c.group_id) & (members.c.player_id == entrants.c.player_id),
    )
    .where(
        entrants.c.contest_id == bindparam("contest_id"),
        tables.players.c.hidden == false(),
        contests.c.group_id.is_(None) | members.c.name.is_not(None),
    ),
    *by_totals(dict(entrants.c.items())),
    entrants.c.finished.desc(),
    entrants.c.entered_at,
    entrants.c.player_id,
)


class Contests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check_room(self, player_id: int | None, group_id: str | None, now: float) -> None:
        """Refuse now what `create` would, before any work goes into the deals."""
        with self._database.reading() as connection:
            _check_room(connection, player_id, group_id, now, lock=False)

    def create(
        self,
        player_id: int,
        game: str,
        packs: Sequence[Cards],
        window: Window,
        group_id: str | None = None,
        winnable: bool = False,
    ) -> SealedContest:
        id = random_id()
        row = {"id": id, "game": game, "deals": len(packs), "winnable": winnable, "replays": True}
        row |= {"group_id": group_id, "maker_id": player_id, **window._asdict()}
        dealt = [
            {"contest_id": id, "deal": deal, "cards": " ".join(pack)}
            for deal, pack in enumerate(packs, 1)
        ]
        with self._database.writing() as connection:
            # A deal is counted with its cards and the coach's moves.
            players.charge(connection, player_id, limits.ROW_BYTES * (1 + 3 * len(packs)))
            _check_room(connection, player_id, group_id, window.opens_at, lock=True)
            connection.execute(contests.insert(), row)
            connection.execute(deals.insert(), dealt)
        return SealedContest(game, len(packs), window, group_id, player_id, id, winnable)

    def read(self, contest_id: str, player_id: int | None) -> tuple[SealedContest, Actor]:
        with self._database.querying() as connection:
            return checked(connection, contest_id, player_id, Action.READ)

    def close(self, contest_id: str, player_id: int | None, now: float) -> SealedContest:
        """Bring the end of a contest forward to now."""
        with self._database.writing() as connection:
            contest, _ = checked(connection, contest_id, player_id, Action.CLOSE_CONTEST)
            if contest.has_closed(now):
                return contest
            connection.execute(contests.update().filter_by(id=contest_id).values(closes_at=now))
        return replace(contest, window=contest.window._replace(closes_at=now))

    def of_group(self, group: groups.Group, limit: int) -> list[SealedContest]:
        return self._latest(contests.c.group_id == group.id, limit)

    def of_player(self, player_id: int, limit: int) -> list[SealedContest]:
        """Those outside any group that the player has made or entered."""
        entered = select(entrants.c.contest_id).filter_by(player_id=player_id)
        made = select(contests.c.id).filter_by(maker_id=player_id).correlate(None)
        return self._latest(contests.c.id.in_(entered.union(made)) & _UNGROUPED, limit)

    def standings(
        self, contest: SealedContest, limit: int, offset: int, player_id: int | None
    ) -> Page[Standing]:
        with self._database.querying() as connection:
            values = {"contest_id": contest.id}
            return cut(connection, _STANDINGS, values, Standing, limit, offset, player_id)

    def outcomes(self, contest: SealedContest, player_ids: list[int]) -> dict[int, list[Outcome]]:
        game = sealed_games.c
        played = (
            select(game.player_id, game.id, game.deal, game.status, game["count"])
            .where(game.contest_id == contest.id, game.player_id.in_(player_ids))
            .order_by(game.deal)
        )
        found: dict[int, list[Outcome]] = {player_id: [] for player_id in player_ids}
        with self._database.querying() as connection:
            for player_id, *outcome in connection.execute(played):
                found[player_id].append(Outcome(*outcome))
        return found

    def coach_games(self, contest: SealedContest) -> list[CoachGame]:
        played = (
            select(deals.c.deal, deals.c.coach_won, deals.c.coach_count)
            .where(deals.c.contest_id == contest.id, deals.c.coach_won.is_not(None))
            .order_by(deals.c.deal)
        )
        with self._database.querying() as connection:
            return [CoachGame(*row) for row in connection.execute(played)]

    def next_for_coach(self, contest_id: str) -> tuple[int, str] | None:
        """The first deal that the coach's player has not played, and its cards."""
        waiting = select(deals.c.deal, deals.c.cards).filter_by(
            contest_id=contest_id, coach_won=None
        )
        with self._database.querying() as connection:
            row = connection.execute(waiting.order_by(deals.c.deal).limit(1)).first()
        return None if row is None else (row.deal, row.cards)

    def add_coach_game(self, contest_id: str, deal: int, won: bool, line: Sequence[str]) -> None:
        this = deals.update().filter_by(contest_id=contest_id, deal=deal)
        with self._database.writing() as connection:
            connection.execute(
                this.values(coach_won=won, coach_count=len(line), coach_moves=" ".join(line))
            )

    def drop_replays(self, before: float) -> bool:
        """Drop the moves of one contest that closed before a moment, and say if there was one."""
        old = select(contests.c.id).where(contests.c.replays, contests.c.closes_at < before)
        with self._database.writing() as connection:
            contest_id = connection.scalar(old.limit(1).with_for_update(key_share=True))
            if contest_id is None:
                return False
            freed: Counter[int] = Counter()
            sizes = select(sealed_games.c.player_id, sealed_games.c.status, _LINE_BYTES)
            for player_id, status, size in connection.execute(
                sizes.filter_by(contest_id=contest_id)
            ):
                freed[player_id] += limits.MAX_LINE_BYTES if status == "playing" else size
            players.refund(connection, freed)
            for change in (
                sealed_games.update().filter_by(contest_id=contest_id).values(moves="", draft=""),
                deals.update().filter_by(contest_id=contest_id).values(coach_moves=None),
                contests.update().filter_by(id=contest_id).values(replays=False),
            ):
                connection.execute(change)
        return True

    def _latest(self, which: ColumnElement[bool], limit: int) -> list[SealedContest]:
        latest = select(contests).where(which).order_by(contests.c.closes_at.desc()).limit(limit)
        with self._database.querying() as connection:
            return list(map(_contest, connection.execute(latest)))


_UNGROUPED = contests.c.group_id.is_(None)
_LINE_BYTES = func.length(sealed_games.c.moves)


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
        raise access.not_found()
    if row.member_name is None:
        return _contest(row), Actor(player_id)
    return _contest(row), Actor(player_id, Role.OWNER if row.owner_id == player_id else Role.MEMBER)


def withdraw(connection: Connection, player_id: int) -> None:
    """Delete the contests outside groups that would be nobody's without this player."""
    entered = select(entrants.c.contest_id).filter_by(player_id=player_id)
    theirs = (contests.c.maker_id == player_id) | (
        contests.c.maker_id.is_(None) & contests.c.id.in_(entered)
    )
    others = entrants.select().where(
        entrants.c.contest_id == contests.c.id, entrants.c.player_id != player_id
    )
    connection.execute(contests.delete().where(_UNGROUPED, theirs, ~others.exists()))


def _contest(row: Row[*tuple[Any, ...]]) -> SealedContest:
    window = Window(row.opens_at, row.closes_at)
    return SealedContest(
        row.game, row.deals, window, row.group_id, row.maker_id, row.id, row.winnable, row.replays
    )


def _check_room(
    connection: Connection, player_id: int | None, group_id: str | None, now: float, *, lock: bool
) -> None:
    still_open = select(func.count()).select_from(contests).where(contests.c.closes_at > now)
    if group_id is not None:
        groups.checked(connection, group_id, player_id, Action.MAKE_CONTEST, lock=lock)
        in_group = still_open.filter_by(group_id=group_id)
        limits.GROUP_CONTESTS.check_room(connection.execute(in_group).scalar_one())
    own = still_open.filter_by(maker_id=player_id or 0)
    limits.OWN_CONTESTS.check_room(connection.execute(own).scalar_one())
