"""The history that a player's devices share: JSON records by key, which only the devices read.

Each write takes the next serials, so a cursor says what a device has yet to hear of. A device may
write only once it has heard of everything, and so has merged it. A cursor also holds a random
stamp, since a restored backup gives out the same serials again for other records.
"""

import json
import secrets
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from upcard.contests import limits
from upcard.contests.errors import ConflictError, RefusedError
from upcard.store import players
from upcard.store.database import Database
from upcard.store.tables import histories, history_records, pairings, tokens

PAGE_BYTES = 2_000_000
PAGE_RECORDS = 2000
ROW_BYTES = 100
"""What a record counts towards `limits.HISTORY`, besides its JSON."""

_CURSORS_KEPT = 8
"""For each device, whose tabs may ask at once and whose answers may be lost."""
_SEEN_EVERY_SECONDS = 3600


class Packed(NamedTuple):
    size: int
    body: bytes


class Write(NamedTuple):
    records: Mapping[str, Packed]
    stamp: str | None = None
    after: str | None = None
    """The stamp of an earlier write by the same page, which closes before it hears the answer."""


class News(NamedTuple):
    cursor: str
    records: Mapping[str, bytes]
    """As JSON, in the order that they were written."""
    more: bool = False
    stored: bool = False
    """Whether the records that were sent have been taken."""


_DEVICE = (
    select(histories, *tokens.c["hash", "seen_at", "cursors"])
    .join_from(tokens, histories, histories.c.player_id == tokens.c.player_id)
    .where(tokens.c.hash == bindparam("hash"))
)
_OWN = history_records.c.player_id == bindparam("who")
_LATER = _OWN & (history_records.c.serial > bindparam("after"))
_SIZES = (
    select(*history_records.c["serial", "size"])
    .where(_LATER)
    .order_by(history_records.c.serial)
    .limit(PAGE_RECORDS)
)
_BODIES = (
    select(*history_records.c["key", "body"])
    .where(_LATER, history_records.c.serial <= bindparam("last"))
    .order_by(history_records.c.serial)
)
_REPLACED = (
    history_records.delete()
    .where(_OWN, history_records.c.key.in_(bindparam("keys")))
    .returning(history_records.c.size)
)


class Histories:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, player_id: int) -> None:
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            begin(connection, player_id)

    def end(self, player_id: int) -> None:
        """Delete the history, and the links that would begin another."""
        own = select(tokens.c.hash).filter_by(player_id=player_id)
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            connection.execute(pairings.delete().where(pairings.c.token_hash.in_(own)))
            connection.execute(histories.delete().filter_by(player_id=player_id))

    def size(self, player_id: int) -> int | None:
        """In bytes, as the limit counts them. None for a player who keeps no history here."""
        query = select(histories.c.size).filter_by(player_id=player_id)
        with self._database.querying() as connection:
            size: int | None = connection.scalar(query)
        return size

    def exchange(
        self, token: str, cursor: str, write: Write, name: str | None, now: float
    ) -> News | None:
        """Take a device's records if it is up to date, and otherwise give it a page of news.

        The answer is None if its player keeps no history here.
        """
        this = {"hash": players.digest(token)}
        with self._database.querying() as connection:
            device = connection.execute(_DEVICE, this).first()
        if device and write.records and _is_up_to_date(device, cursor, write):
            with self._database.writing() as connection:
                players.lock_all(connection, [device.player_id])
                locked = connection.execute(_DEVICE, this).first()
                if locked and _is_up_to_date(locked, cursor, write):
                    news = News(_store(connection, locked, write), {}, stored=True)
                    _note(connection, locked, [news.cursor, _cursor(locked)], name, now)
                    return news
            device = locked
        if device is None:
            return None
        news = self._news(device, cursor)
        if news.cursor != cursor or abs(now - (device.seen_at or 0)) > _SEEN_EVERY_SECONDS:
            with self._database.writing_in_haste() as connection:
                _note(connection, device, [cursor, news.cursor], name, now)
        return news

    def read_all(self, player_id: int) -> Iterator[tuple[str, bytes]]:
        """A record that changes meanwhile comes again."""
        after = 0
        while True:
            with self._database.querying() as connection:
                records, last = _page(connection, player_id, after)
            if last is None:
                return
            yield from records.items()
            after = last

    def _news(self, device: Row[*tuple[Any, ...]], cursor: str) -> News:
        if cursor == _cursor(device):
            return News(cursor, {})
        if cursor and not (cursor in device.cursors.split() and cursor.startswith(device.id)):
            detail = "this history never gave this device that cursor: send an empty one"
            raise ConflictError(detail, "start_over")
        after = int(cursor.split(".")[1]) if cursor else 0
        with self._database.reading() as connection:
            records, last = _page(connection, device.player_id, after)
        # What has been written since the device's row was read comes again, under its own stamp.
        reached = min(last or device.serial, device.serial)
        return News(_cursor(device, reached), records, more=reached < device.serial)


def pack(key: str, record: object) -> Packed:
    try:
        text = json.dumps(record, allow_nan=False, separators=(",", ":")).encode()
    except (ValueError, RecursionError):
        detail = f"the record {key} is nested too deeply, or has a number that JSON lacks"
        raise RefusedError(detail, "bad_record") from None
    return Packed(len(text) + ROW_BYTES, zlib.compress(text))


def begin(connection: Connection, player_id: int) -> None:
    """Let a locked player keep a history here, if they do not yet."""
    if connection.execute(histories.select().filter_by(player_id=player_id)).first() is None:
        row = {"player_id": player_id, "id": _stamp(), "serial": 0, "stamp": _stamp(), "size": 0}
        connection.execute(histories.insert(), row)


def absorb(connection: Connection, player_id: int, other_id: int) -> None:
    """Add another's records to a player's. Where both have one, the other's devices merge them."""
    begin(connection, player_id)
    both = histories.select().where(histories.c.player_id.in_([player_id, other_id]))
    found = {row.player_id: row for row in connection.execute(both)}
    if other_id not in found:
        return
    own, other = found[player_id], found[other_id]
    held = history_records.alias()
    theirs = history_records.c.player_id == other_id
    twins = theirs & history_records.c.key.in_(select(held.c.key).filter_by(player_id=player_id))
    dropped = history_records.delete().where(twins).returning(history_records.c.size)
    size = own.size + other.size - sum(connection.scalars(dropped))
    limits.HISTORY.check_room(size - 1)
    moved = {"player_id": player_id, "serial": history_records.c.serial + own.serial}
    connection.execute(history_records.update().where(theirs).values(moved))
    _advance(connection, player_id, own.serial + other.serial, size, _stamp())


def _page(
    connection: Connection, player_id: int, after: int
) -> tuple[dict[str, bytes], int | None]:
    """Some of the records after a serial, and the last one's."""
    values, room, last = {"who": player_id, "after": after}, PAGE_BYTES, None
    for serial, size in connection.execute(_SIZES, values).all():
        if room > 0:
            room, last = room - size, serial
    rows = connection.execute(_BODIES, values | {"last": last or after})
    return {key: zlib.decompress(body) for key, body in rows}, last


def _is_up_to_date(history: Row[*tuple[Any, ...]], cursor: str, write: Write) -> bool:
    return cursor == _cursor(history) or write.after == history.stamp


def _store(connection: Connection, history: Row[*tuple[Any, ...]], write: Write) -> str:
    records, stamp = write.records, write.stamp or _stamp()
    freed = sum(connection.scalars(_REPLACED, {"who": history.player_id, "keys": list(records)}))
    size = history.size - freed + sum(record.size for record in records.values())
    limits.HISTORY.check_room(size - 1)
    rows = [
        {"player_id": history.player_id, "key": key, "serial": serial, **record._asdict()}
        for serial, (key, record) in enumerate(records.items(), history.serial + 1)
    ]
    connection.execute(history_records.insert(), rows)
    return _cursor(_advance(connection, history.player_id, history.serial + len(rows), size, stamp))


def _advance(
    connection: Connection, player_id: int, serial: int, size: int, stamp: str
) -> Row[*tuple[Any, ...]]:
    change = histories.update().filter_by(player_id=player_id).returning(histories)
    return connection.execute(change.values(serial=serial, stamp=stamp, size=size)).one()


def _note(
    connection: Connection,
    device: Row[*tuple[Any, ...]],
    cursors: list[str],
    name: str | None,
    now: float,
) -> None:
    latest = list(dict.fromkeys(filter(None, [*cursors, *device.cursors.split()])))
    values = {"cursors": " ".join(latest[:_CURSORS_KEPT]), "name": name, "seen_at": now}
    connection.execute(tokens.update().filter_by(hash=device.hash).values(values))


def _cursor(history: Row[*tuple[Any, ...]], serial: int | None = None) -> str:
    return f"{history.id}.{history.serial if serial is None else serial}.{history.stamp}"


def _stamp() -> str:
    return secrets.token_hex(8)
