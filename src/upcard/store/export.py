"""All that is stored about a player, as JSON in pieces, so that its size costs no memory."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Select, bindparam, select

from upcard.store import played
from upcard.store.database import Database
from upcard.store.devices import Devices
from upcard.store.histories import Histories
from upcard.store.sealed import SealedGames
from upcard.store.tables import (
    attempts,
    contests,
    entrants,
    groups,
    lobbies,
    members,
    played_games,
    players,
    removals,
    results,
    season_winners,
    visits,
)

VERSION = 1
_BATCH = 100
_PIECE_BYTES = 2**16
_NOT_EXPORTED = frozenset(
    {"player_id", "maker_id", "recovery_hash", "named", "stored_bytes", "played_id"}
)
_PLAYED = select(*played.COLUMNS).where(played_games.c.id == bindparam("id"))


def export(database: Database, player_id: int, now: float) -> Iterator[bytes]:
    """Secrets and unseen cards are left out. No connection is held between the pieces."""
    piece = bytearray()
    for text in _document(database, player_id, now):
        piece += text.encode()
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)


def _document(database: Database, player_id: int, now: float) -> Iterator[str]:
    def rows(query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
        with database.querying() as connection:
            return [row._asdict() for row in connection.execute(query)]

    def in_batches(query: Select[*tuple[Any, ...]], key: Column[Any]) -> Iterator[dict[str, Any]]:
        query = query.order_by(key).limit(_BATCH)
        batch = rows(query)
        while batch:
            yield from batch
            batch = rows(query.where(key > batch[-1][key.name]))

    def wins() -> Iterator[dict[str, Any]]:
        for result in in_batches(results.select().filter_by(player_id=player_id), results.c.id):
            with database.querying() as connection:
                row = connection.execute(_PLAYED, {"id": result["played_id"]}).first()
            game = None if row is None else played.read(row)
            yield result | {
                "events": game and game.events,
                "take_backs": game and game.take_backs(),
                **played.help_columns(game.help if game else None),
            }

    def sealed_games() -> Iterator[dict[str, Any]]:
        last = ""
        while batch := SealedGames(database).seen_by(player_id, last, _BATCH, now):
            yield from (game.record() for game in batch)
            last = batch[-1].id

    memberships = select(
        groups.c.id,
        groups.c.name,
        members.c.name.label("member_name"),
        (groups.c.owner_id == player_id).label("owner"),
        members.c.joined_at,
    ).join_from(groups, members)
    lists: dict[str, Iterable[dict[str, Any]]] = {
        "results": wins(),
        "open_attempts": in_batches(
            attempts.select().filter_by(player_id=player_id), attempts.c.id
        ),
        "dailies_visited": rows(
            visits.select().filter_by(player_id=player_id).order_by(visits.c.day, visits.c.game)
        ),
        "groups": rows(memberships.where(members.c.player_id == player_id)),
        "removed_from": rows(removals.select().filter_by(player_id=player_id)),
        "contests_made": in_batches(contests.select().filter_by(maker_id=player_id), contests.c.id),
        "contests_entered": in_batches(
            entrants.select().filter_by(player_id=player_id), entrants.c.contest_id
        ),
        "lobbies": in_batches(
            lobbies.select().filter_by(player_id=player_id), lobbies.c.contest_id
        ),
        "seasons_won": rows(season_winners.select().filter_by(player_id=player_id)),
        "sealed_games": sealed_games(),
        "devices": (device._asdict() for device in Devices(database).of_player(player_id)),
    }
    player = next(map(_as_json, rows(players.select().filter_by(id=player_id))), "null")
    yield f'{{"version":{VERSION},"player":{player}'
    for name, items in lists.items():
        yield f',"{name}":['
        for at, item in enumerate(items):
            yield f",{_as_json(item)}" if at else _as_json(item)
        yield "]"
    yield ',"history":{'
    for at, (key, record) in enumerate(Histories(database).read_all(player_id)):
        yield f'{"," if at else ""}"{key}":{record.decode()}'
    yield "}}"


def _as_json(row: dict[str, Any]) -> str:
    fields = (f'"{name}":{_value(name, row[name])}' for name in row if name not in _NOT_EXPORTED)
    return f"{{{','.join(fields)}}}"


def _value(name: str, value: Any) -> str:
    if name.endswith("_at") and value is not None:
        value = datetime.fromtimestamp(value, UTC).isoformat(timespec="milliseconds")
    return json.dumps(value, default=str, separators=(",", ":"))
