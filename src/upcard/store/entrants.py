"""Who has played in a contest, under what name, and how they stand."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, func, select

from upcard.contests import limits
from upcard.contests.contest import ORDER
from upcard.contests.played import Ending
from upcard.contests.sealed import GameStatus, SealedContest, status_of
from upcard.store.database import Database
from upcard.store.standings import Page, by_totals, cut, ranked
from upcard.store.tables import contest_games, contests, entrants, members, played_games, players


class Entrant(NamedTuple):
    rank: int
    player_id: int
    name: str
    wins: int
    moves: int
    ms: int
    finished: int
    left: bool
    """Whether they are no longer in the contest's group."""


class ListedGame(NamedTuple):
    """A game in the standings."""

    id: str
    deal: int
    status: GameStatus
    moves: int


_MEMBER = (members.c.group_id == contests.c.group_id) & (
    members.c.player_id == entrants.c.player_id
)
_IN_GROUP = contests.c.group_id.is_not(None)
_LISTED = (
    select(
        entrants.c.player_id,
        func.coalesce(members.c.name, entrants.c.name, players.c.name).label("name"),
    )
    .join_from(entrants, contests)
    .join(players, players.c.id == entrants.c.player_id)
    .outerjoin(members, _MEMBER)
    .where(
        entrants.c.contest_id == bindparam("contest_id"),
        players.c.hidden == false(),
        ~_IN_GROUP | entrants.c.name.is_not(None) | (members.c.joined_at <= contests.c.closes_at),
    )
)
_STANDINGS = ranked(
    _LISTED.add_columns(
        *(entrants.c[name] for name in ORDER),
        entrants.c.finished,
        (_IN_GROUP & members.c.name.is_(None)).label("has_left"),
    ),
    *by_totals(dict(entrants.c.items())),
    entrants.c.finished.desc(),
    entrants.c.entered_at,
    entrants.c.player_id,
)
_ONE = _LISTED.where(entrants.c.player_id == bindparam("player_id"))
_GAMES = (
    select(*contest_games.c["player_id", "id", "deal", "final"], *played_games.c["ending", "moves"])
    .join_from(contest_games, played_games)
    .where(contest_games.c.contest_id == bindparam("contest_id"))
    .order_by(contest_games.c.deal)
)
_PLAYERS_GAMES = _GAMES.where(contest_games.c.player_id.in_(bindparam("player_ids")))
_COACHS_GAMES = _GAMES.where(contest_games.c.player_id.is_(None))
_ADD_TO_TOTALS = (
    entrants.update()
    .where(entrants.c.contest_id == bindparam("which"), entrants.c.player_id == bindparam("who"))
    .values(
        finished=entrants.c.finished + 1,
        **{name: entrants.c[name] + bindparam(f"more_{name}") for name in ORDER},
    )
)


class Entrants:
    def __init__(self, database: Database) -> None:
        self._database = database

    def standings(
        self, contest: SealedContest, limit: int, offset: int, player_id: int | None
    ) -> Page[Entrant]:
        with self._database.querying() as connection:
            values = {"contest_id": contest.id}
            return cut(connection, _STANDINGS, values, Entrant, limit, offset, player_id)

    def outcomes(
        self, contest: SealedContest, player_ids: list[int], now: float
    ) -> dict[int | None, list[ListedGame]]:
        """The games of these players, and under None the coach's."""
        found: dict[int | None, list[ListedGame]] = {each: [] for each in (None, *player_ids)}
        values = {"contest_id": contest.id, "player_ids": player_ids}
        with self._database.querying() as connection:
            for query in (_PLAYERS_GAMES, _COACHS_GAMES):
                for row in connection.execute(query, values):
                    status = status_of(row.ending and Ending(row.ending), contest, now)
                    moves = row.final if status is GameStatus.PLAYING else row.moves
                    found[row.player_id].append(ListedGame(row.id, row.deal, status, moves))
        return found


def enter(
    connection: Connection, contest_id: str, player_id: int, name: str | None, now: float
) -> None:
    # This also makes other newcomers wait, so that the count below holds.
    this = contests.update().filter_by(id=contest_id)
    connection.execute(this.values(entered=contests.c.entered + 1))
    present = select(func.count()).where(entrants.c.contest_id == contest_id)
    limits.ENTRANTS.check_room(connection.execute(present).scalar_one())
    row = {"contest_id": contest_id, "player_id": player_id, "name": name, "entered_at": now}
    connection.execute(entrants.insert(), row | dict.fromkeys(("finished", *ORDER), 0))


def count_game(
    connection: Connection, contest_id: str, player_id: int, won: bool, moves: int, ms: int
) -> None:
    more = {"more_wins": int(won), "more_moves": won * moves, "more_ms": won * ms}
    connection.execute(_ADD_TO_TOTALS, {"which": contest_id, "who": player_id} | more)


def listed_name(connection: Connection, contest_id: str, player_id: int) -> str | None:
    """The player's name in the standings, if they are in them."""
    row = connection.execute(_ONE, {"contest_id": contest_id, "player_id": player_id}).first()
    return None if row is None else str(row.name)


def keep_places(
    connection: Connection, group_id: str, player_id: int, now: float, *, removed: bool
) -> None:
    """Before a member goes, leave their name in the standings of the group's contests.

    One who is removed stays only in those that have closed.
    """
    key = {"group_id": group_id, "player_id": player_id}
    name, joined_at = connection.execute(
        select(*members.c["name", "joined_at"]).filter_by(**key)
    ).one()
    since = select(contests.c.id).filter_by(group_id=group_id)
    theirs = entrants.update().filter_by(player_id=player_id)
    listed = entrants.c.contest_id.in_(since.where(contests.c.closes_at >= joined_at))
    connection.execute(theirs.where(listed).values(name=name))
    if removed:
        still_open = entrants.c.contest_id.in_(since.where(contests.c.closes_at > now))
        connection.execute(theirs.where(still_open).values(name=None))
