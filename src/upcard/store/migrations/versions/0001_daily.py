"""Players, attempts, results and boards."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def required(name: str, *definition: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False, **options)


def owner(**options: Any) -> sa.Column[Any]:
    return required("player_id", ID, sa.ForeignKey("players.id", ondelete="CASCADE"), **options)


def daily_played() -> list[sa.Column[Any]]:
    return [
        required("game", sa.Text),
        required("day", sa.Date),
        required("number", sa.BigInteger),
        required("first_try", sa.Boolean),
    ]


def upgrade() -> None:
    op.create_table(
        "players",
        required("id", ID, primary_key=True),
        required("name", sa.Text),
        required("hidden", sa.Boolean),
        sa.Column("recovery_hash", sa.LargeBinary, unique=True),
        required("created_at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_table("tokens", required("hash", sa.LargeBinary, primary_key=True), owner(index=True))
    op.create_table(
        "visits",
        owner(primary_key=True),
        required("game", sa.Text, primary_key=True),
        required("day", sa.Date, primary_key=True),
        required("tried", sa.Boolean),
        required("coached", sa.Boolean),
    )
    op.create_table(
        "attempts",
        required("id", sa.Text, primary_key=True),
        owner(index=True),
        *daily_played(),
        required("started_at", sa.Double, index=True),
    )
    op.create_table(
        "results",
        required("id", ID, primary_key=True),
        required("attempt_id", sa.Text, unique=True),
        owner(),
        *daily_played(),
        required("moves", sa.Integer),
        sa.Column("score", sa.Integer),
        required("ms", sa.BigInteger),
        required("finished_at", sa.Double),
        sa.Column("unranked", sa.Text),
        sa.Column("rank", sa.Integer),
        sa.Column("total", sa.Integer),
        required("improved", sa.Boolean),
        required("events", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_results_player_daily", "results", ["player_id", "day", "game"])
    op.create_table(
        "entries",
        required("player_id", ID, sa.ForeignKey("players.id"), primary_key=True),
        required("board", sa.Text, primary_key=True),
        required("sort_key", sa.BigInteger),
        required("result_id", ID),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_entries_order",
        "entries",
        ["board", "sort_key", "result_id"],
        sqlite_where=sa.text("result_id > 0"),
        postgresql_where=sa.text("result_id > 0"),
    )
    op.create_table(
        "tallies",
        required("board", sa.Text, primary_key=True),
        required("shift", sa.SmallInteger, primary_key=True),
        required("bucket", sa.BigInteger, primary_key=True),
        required("size", sa.Integer),
        sqlite_with_rowid=False,
    )
