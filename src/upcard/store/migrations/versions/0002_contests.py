"""Groups, contests and sealed games; each win's undos, and the boards of wins with none."""

import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
BATCH = 2000

# The first release made up a name from one word of each list.
MOODS = (
    "Agile Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Coral Cosy Daring Dapper Deft "
    "Eager Gentle Golden Hardy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Noble Patient "
    "Plucky Quick Quiet Silver Snug Spry Steady Sunny Swift Velvet Witty"
)
ANIMALS = (
    "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Kestrel "
    "Koala Lark Lemur Lynx Magpie Marmot Marten Moose Newt Ocelot Orca Otter Owl Panda Pelican "
    "Penguin Puffin Quail Raven Robin Seal Sparrow Stoat Tapir Walrus Wren"
)

NO_UNDO_ENTRIES = """
INSERT INTO entries (player_id, board, sort_key, result_id)
SELECT player_id, board, sort_key, id FROM (
    SELECT *, row_number() OVER (PARTITION BY player_id, board ORDER BY sort_key, id) AS place
    FROM (
        SELECT results.id, player_id, CAST(day AS TEXT) || '/' || game || '/no-undo' AS board,
            (CAST(moves AS BIGINT) << 32) | (CASE WHEN ms < 4294967295 THEN ms ELSE 4294967295 END)
                AS sort_key
        FROM results JOIN players ON players.id = player_id
        WHERE undos = 0 AND NOT hidden AND (unranked IS NULL OR unranked = 'hidden')
    ) AS wins
) AS placed WHERE place = 1
"""
NO_UNDO_TALLIES = """
INSERT INTO tallies (board, shift, bucket, size)
SELECT board, {shift}, sort_key >> {shift}, count(*) FROM entries
WHERE board LIKE '%/no-undo' GROUP BY 1, 3
"""
STORED_BYTES = """
UPDATE players SET stored_bytes = (
    SELECT coalesce(sum(400 + length(events)), 0) FROM results WHERE player_id = players.id
)
"""


def required(name: str, *definition: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False, **options)


def owner(**options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey("players.id", ondelete="CASCADE")
    return required("player_id", ID, key, index=True, **options)


def part_of(table: str, name: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    create_groups()
    create_contests()
    op.add_column("players", required("named", sa.Boolean, server_default=sa.false()))
    op.add_column("players", required("stored_bytes", sa.BigInteger, server_default="0"))
    op.add_column("results", required("undos", sa.Integer, server_default="0"))
    count_undos()
    op.execute(NO_UNDO_ENTRIES)
    for shift in (32, 16, 8):
        op.execute(NO_UNDO_TALLIES.format(shift=shift))
    op.execute(STORED_BYTES)
    players = sa.table("players", sa.column("name", sa.Text), sa.column("named", sa.Boolean))
    made_up = [f"{mood} {animal}" for mood in MOODS.split() for animal in ANIMALS.split()]
    op.execute(players.update().where(players.c.name.not_in(made_up)).values(named=True))


def count_undos() -> None:
    connection, last = op.get_bind(), 0
    batch = sa.text(f"SELECT id, events FROM results WHERE id > :last ORDER BY id LIMIT {BATCH}")
    while rows := connection.execute(batch, {"last": last}).all():
        counts = ((id, zlib.decompress(events[1:]).count(b'"undo"')) for id, events in rows)
        if changes := [{"id": id, "undos": undos} for id, undos in counts if undos]:
            connection.execute(sa.text("UPDATE results SET undos = :undos WHERE id = :id"), changes)
        last = rows[-1].id


def create_groups() -> None:
    op.create_table(
        "groups",
        required("id", sa.Text, primary_key=True),
        required("name", sa.Text),
        required("owner_id", ID, sa.ForeignKey("players.id"), index=True),
        required("invite", sa.Text, unique=True),
        required("zone", sa.Text),
        required("games", sa.Text),
        required("created_at", sa.Double),
    )
    op.create_table(
        "members",
        part_of("groups", "group_id", primary_key=True),
        owner(primary_key=True),
        required("name", sa.Text),
        required("name_key", sa.Text),
        required("joined_at", sa.Double),
        sa.UniqueConstraint("group_id", "name_key"),
    )
    op.create_table(
        "removals", part_of("groups", "group_id", primary_key=True), owner(primary_key=True)
    )


def create_contests() -> None:
    op.create_table(
        "contests",
        required("id", sa.Text, primary_key=True),
        part_of("groups", "group_id", index=True),
        sa.Column("maker_id", ID, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True),
        required("game", sa.Text),
        required("deals", sa.Integer),
        required("winnable", sa.Boolean),
        required("opens_at", sa.Double),
        required("closes_at", sa.Double),
        required("replays", sa.Boolean),
    )
    op.create_table(
        "deals",
        part_of("contests", "contest_id", primary_key=True),
        required("deal", sa.Integer, primary_key=True, autoincrement=False),
        required("cards", sa.Text),
        sa.Column("coach_won", sa.Boolean),
        sa.Column("coach_count", sa.Integer),
        sa.Column("coach_moves", sa.Text),
    )
    op.create_table(
        "entrants",
        part_of("contests", "contest_id", primary_key=True),
        owner(primary_key=True),
        required("finished", sa.Integer),
        required("wins", sa.Integer),
        required("moves", sa.Integer),
        required("ms", sa.BigInteger),
        required("entered_at", sa.Double),
    )
    op.create_table(
        "sealed_games",
        required("id", sa.Text, primary_key=True),
        part_of("contests", "contest_id", nullable=False),
        owner(),
        required("deal", sa.Integer),
        required("status", sa.Text),
        required("count", sa.Integer),
        required("moves", sa.Text),
        required("draft", sa.Text),
        required("started_at", sa.Double),
        sa.Column("finished_at", sa.Double),
        sa.UniqueConstraint("contest_id", "player_id", "deal"),
    )
