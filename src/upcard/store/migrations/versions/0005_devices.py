"""Pairing devices, and the history that they share."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def required(name: str, *definition: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False, **options)


def part_of(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("tokens", sa.Column("name", sa.Text))
    op.add_column("tokens", sa.Column("seen_at", sa.Double))
    op.add_column("tokens", required("cursors", sa.Text, server_default=""))
    op.create_table(
        "pairings",
        required("hash", sa.LargeBinary, primary_key=True),
        required("token_hash", sa.LargeBinary, part_of("tokens.hash"), index=True),
        required("expires_at", sa.Double),
    )
    op.create_table(
        "histories",
        required("player_id", ID, part_of("players.id"), primary_key=True),
        required("id", sa.Text),
        required("serial", sa.BigInteger),
        required("stamp", sa.Text),
        required("size", sa.BigInteger),
    )
    op.create_table(
        "history_records",
        required("player_id", ID, part_of("histories.player_id"), primary_key=True),
        required("key", sa.Text, primary_key=True),
        required("serial", sa.BigInteger),
        required("size", sa.Integer),
        required("body", sa.LargeBinary),
    )
    op.create_index("ix_history_records_order", "history_records", ["player_id", "serial"])
