"""Played games as rows. A result or a contest's game points at one."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, bindparam

from upcard.contests.played import Ending, Event, Help, HelpKind, PlayedGame
from upcard.store.database import inserted_id
from upcard.store.tables import played_games

_EVENTS_FORMAT = b"\x01"
"""Deflated JSON."""

COLUMNS = [column.label(f"played_{column.name}") for column in played_games.c]
"""What a query must select for `read`."""

_ADD = played_games.insert()
_REWRITE = played_games.update().where(played_games.c.id == bindparam("played_id"))


def as_row(played: PlayedGame) -> dict[str, Any]:
    numbered = isinstance(played.start, int)
    return {
        "player_id": played.player_id,
        "game": played.game,
        "number": played.start if numbered else None,
        "cards": None if numbered else played.start,
        "started_at": played.started_at,
        **_changing(played),
    }


def add(connection: Connection, row: dict[str, Any]) -> int:
    return inserted_id(connection.execute(_ADD, row))


def rewrite(connection: Connection, played_id: int, played: PlayedGame) -> int:
    """Store how a game has gone on, and return the bytes of its events."""
    values = _changing(played)
    connection.execute(_REWRITE, values | {"played_id": played_id})
    return len(values["events"])


def read(row: Row[*tuple[Any, ...]]) -> PlayedGame:
    return PlayedGame(
        game=row.played_game,
        start=row.played_cards or row.played_number,
        events=_unpack(row.played_events),
        ending=row.played_ending and Ending(row.played_ending),
        help=read_help(row.played_help, row.played_helped_from),
        player_id=row.played_player_id,
        started_at=row.played_started_at,
        finished_at=row.played_finished_at,
    )


def read_help(kind: str | None, from_move: int) -> Help | None:
    return None if kind is None else Help(HelpKind(kind), from_move)


def help_columns(help: Help | None) -> dict[str, Any]:
    return {"help": help and help.kind.value, "helped_from": help and help.from_move}


def pack_events(events: Iterable[Event]) -> bytes:
    return _EVENTS_FORMAT + zlib.compress(json.dumps(list(events), separators=(",", ":")).encode())


def _unpack(packed: bytes) -> tuple[Event, ...]:
    if not packed:
        return ()
    return tuple(map(tuple, json.loads(zlib.decompress(packed.removeprefix(_EVENTS_FORMAT)))))


def _changing(played: PlayedGame) -> dict[str, Any]:
    return {
        "events": pack_events(played.events),
        "moves": len(played.line),
        "ending": played.ending and played.ending.value,
        "finished_at": played.finished_at,
        **help_columns(played.help),
    }
