"""One table of played games; jobs; the totals of groups' weeks and months."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
ENDINGS = {"playing": None, "won": "won", "stuck": "lost", "resigned": "given_up"}

# A win's game takes the number of its result. Nobody noted at which move help began.
WON_DAILIES = """
INSERT INTO played_games (
    id, player_id, game, number, events, moves, ending, help, helped_from, started_at, finished_at
)
SELECT id, player_id, game, number, events, moves, 'won',
    CASE WHEN unranked = 'coached' THEN 'coach' END, CASE WHEN unranked = 'coached' THEN 0 END,
    finished_at - ms / 1000.0, finished_at
FROM results WHERE length(events) > 0
"""
HELPED_ATTEMPTS = """
UPDATE attempts SET help = 'coach', helped_from = 0 WHERE EXISTS (
    SELECT 1 FROM visits WHERE coached AND visits.player_id = attempts.player_id
        AND visits.game = attempts.game AND visits.day = attempts.day
)
"""
SEALED_GAMES = """
SELECT sealed_games.*, game, cards, replays
FROM sealed_games JOIN deals USING (contest_id, deal) JOIN contests ON contests.id = contest_id
WHERE contest_id = :contest
"""
COACH_GAMES = """
SELECT deals.*, game FROM deals JOIN contests ON contests.id = contest_id
WHERE contest_id = :contest AND coach_won IS NOT NULL
"""
COACH_JOBS = """
INSERT INTO jobs (kind, subject, step, tries, due_at)
SELECT 'coach-game', contest_id, deal, 0, 0 FROM deals JOIN contests ON contests.id = contest_id
WHERE coach_won IS NULL AND replays ORDER BY closes_at DESC
"""
ENTERED = "UPDATE contests SET entered = (SELECT count(*) FROM entrants WHERE contest_id = id)"
RANKED_WINS = """
SELECT id, game, day, moves, ms, finished_at FROM results
WHERE player_id = :player AND (unranked IS NULL OR unranked = 'hidden') ORDER BY moves, ms, id
"""


def required(name: str, *definition: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False, **options)


def cascade(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    played_games, contest_games, totals = create_tables()
    add_columns()
    for statement in (
        WON_DAILIES,
        "UPDATE results SET played_id = id WHERE length(events) > 0",
        HELPED_ATTEMPTS,
        COACH_JOBS,
        ENTERED,
    ):
        op.execute(statement)
    op.create_index("ix_results_played_id", "results", ["played_id"])
    hidden = sa.text("hidden")
    op.create_index(
        "ix_players_hidden", "players", ["id"], sqlite_where=hidden, postgresql_where=hidden
    )
    move_contest_games(played_games, contest_games)
    count_totals(totals)
    op.drop_table("sealed_games")
    op.execute("ALTER TABLE results DROP COLUMN events")
    for column in ("coach_won", "coach_count", "coach_moves"):
        op.execute(f"ALTER TABLE deals DROP COLUMN {column}")


def create_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    played_games = op.create_table(
        "played_games",
        required("id", ID, primary_key=True),
        sa.Column("player_id", ID, cascade("players"), index=True),
        required("game", sa.Text),
        sa.Column("number", sa.BigInteger),
        sa.Column("cards", sa.Text),
        required("events", sa.LargeBinary),
        required("moves", sa.Integer),
        sa.Column("ending", sa.Text),
        sa.Column("help", sa.Text),
        sa.Column("helped_from", sa.Integer),
        sa.Column("started_at", sa.Double),
        sa.Column("finished_at", sa.Double),
        sqlite_autoincrement=True,
    )
    contest_games = op.create_table(
        "contest_games",
        required("id", sa.Text, primary_key=True),
        required("contest_id", sa.Text, cascade("contests")),
        sa.Column("player_id", ID, cascade("players"), index=True),
        required("deal", sa.Integer),
        required("played_id", ID, cascade("played_games"), index=True),
        required("final", sa.Integer),
        required("revision", sa.Integer),
        sa.UniqueConstraint("contest_id", "player_id", "deal"),
    )
    totals = op.create_table(
        "totals",
        required("group_id", sa.Text, cascade("groups"), primary_key=True),
        required("span", sa.Text, primary_key=True),
        required("first_day", sa.Date, primary_key=True),
        required("player_id", ID, cascade("players"), primary_key=True, index=True),
        required("name", sa.Text),
        required("wins", sa.Integer),
        required("moves", sa.Integer),
        required("ms", sa.BigInteger),
        required("last_result_id", ID),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "jobs",
        required("id", ID, primary_key=True),
        required("kind", sa.Text),
        required("subject", sa.Text, index=True),
        required("step", sa.Integer),
        required("tries", sa.Integer),
        required("due_at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_jobs_order", "jobs", ["kind", "step", "id"])
    return played_games, contest_games, totals


def add_columns() -> None:
    # Alembic would add the key as a constraint of its own, which SQLite cannot do.
    op.execute(
        f"ALTER TABLE results ADD COLUMN played_id {ID.compile(op.get_bind().dialect)} "
        "REFERENCES played_games (id)"
    )
    op.add_column("attempts", sa.Column("help", sa.Text))
    op.add_column("attempts", sa.Column("helped_from", sa.Integer))
    op.add_column("contests", required("settled", sa.Boolean, server_default=sa.false()))
    op.add_column("contests", required("entered", sa.Integer, server_default="0"))
    op.add_column("entrants", sa.Column("name", sa.Text))


def move_contest_games(played_games: sa.Table, contest_games: sa.Table) -> None:
    connection = op.get_bind()
    last_id = connection.scalar(sa.text("SELECT coalesce(max(id), 0) FROM played_games"))
    charge = sa.text("UPDATE players SET stored_bytes = stored_bytes + :more WHERE id = :player")
    for contest in connection.scalars(sa.text("SELECT id FROM contests ORDER BY opens_at")).all():
        games, links, charges = [], [], []
        for game, link, more in (*sealed_games(contest), *coach_games(contest)):
            last_id += 1
            games.append(game | {"id": last_id})
            links.append(link | {"played_id": last_id, "player_id": game["player_id"]})
            charges.append({"player": game["player_id"] or 0, "more": more})
        if games:
            connection.execute(played_games.insert(), games)
            connection.execute(contest_games.insert().values(contest_id=contest, revision=0), links)
            connection.execute(charge, charges)
    if last_id and connection.dialect.name == "postgresql":
        op.execute(f"SELECT setval(pg_get_serial_sequence('played_games', 'id'), {last_id})")


Moved = tuple[dict[str, Any], dict[str, Any], int]
"""A played game, its row in a contest, and how many more bytes its player now stores."""


def sealed_games(contest: str) -> Iterator[Moved]:
    for row in op.get_bind().execute(sa.text(SEALED_GAMES), {"contest": contest}).mappings():
        events = packed(f"{row['moves']} {row['draft']}") if row["replays"] else b""
        kept = ("player_id", "game", "cards", "started_at", "finished_at")
        game = {name: row[name] for name in kept} | {
            "events": events,
            "moves": row["count"] + len(row["draft"].split()),
            "ending": ENDINGS[row["status"]],
        }
        # A game that is under way is counted as the longest that there can be.
        more = len(events) - len(row["moves"]) if game["ending"] else 0
        yield game, {"id": row["id"], "deal": row["deal"], "final": row["count"]}, more


def coach_games(contest: str) -> Iterator[Moved]:
    for row in op.get_bind().execute(sa.text(COACH_GAMES), {"contest": contest}):
        game = dict.fromkeys(("player_id", "started_at", "finished_at")) | {
            "game": row.game,
            "cards": row.cards,
            "events": b"" if row.coach_moves is None else packed(row.coach_moves),
            "moves": row.coach_count,
            "ending": "won" if row.coach_won else "given_up",
        }
        yield game, {"id": f"{contest}-{row.deal}", "deal": row.deal, "final": row.coach_count}, 0


def packed(moves: str) -> bytes:
    events = [(0, move) for move in moves.split()]
    return b"\x01" + zlib.compress(json.dumps(events, separators=(",", ":")).encode())


def count_totals(totals: sa.Table) -> None:
    """Every past week and month of each group, for its present members and games."""
    connection = op.get_bind()
    memberships = sa.text(
        "SELECT group_id, player_id, members.name, zone, games "
        "FROM members JOIN groups ON groups.id = group_id"
    )
    for member in connection.execute(memberships).all():
        zone, games = ZoneInfo(member.zone), member.games.split()
        best: defaultdict[tuple[str, date], dict[object, Any]] = defaultdict(dict)
        for win in connection.execute(sa.text(RANKED_WINS), {"player": member.player_id}).all():
            id, game, daily_day, moves, ms, finished_at = win
            if game in games:
                day = datetime.fromtimestamp(finished_at - ms / 1000, zone).date()
                monday = day - timedelta(day.weekday())
                for period in (("week", monday), ("month", day.replace(day=1))):
                    best[period].setdefault((game, daily_day), (id, moves, ms))
        key = {"group_id": member.group_id, "player_id": member.player_id, "name": member.name}
        rows = []
        for (span, first_day), wins in best.items():
            ids, all_moves, all_ms = zip(*wins.values(), strict=True)
            sums = {"wins": len(ids), "moves": sum(all_moves), "ms": sum(all_ms)}
            period_key = {"span": span, "first_day": first_day}
            rows.append(key | period_key | sums | {"last_result_id": max(ids)})
        if rows:
            connection.execute(totals.insert(), rows)
