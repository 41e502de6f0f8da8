"""A player's devices: listing them, signing one out, and the links and codes that add one."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from upcard.contests.errors import NotFoundError
from upcard.store import histories, merging, players, tables
from upcard.store.codes import random_code, read_code
from upcard.store.database import Database
from upcard.store.players import Person, digest
from upcard.store.tables import pairings, tokens

LINK_SECONDS = 600
_LINK_LENGTH = 20
_ID_BYTES = 8


class Device(NamedTuple):
    id: str
    name: str | None
    """This and `seen_at` are None until it has shared in the history."""
    seen_at: float | None


class Devices:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_player(self, player_id: int) -> list[Device]:
        """The latest seen first."""
        theirs = select(*tokens.c["hash", "name", "seen_at"]).filter_by(player_id=player_id)
        with self._database.querying() as connection:
            found = [Device(_id(hash), *rest) for hash, *rest in connection.execute(theirs)]
        return sorted(found, key=lambda device: (-(device.seen_at or 0), device.id))

    def sign_out(self, player_id: int, device_id: str) -> None:
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            hashes = connection.scalars(select(tokens.c.hash).filter_by(player_id=player_id)).all()
            if (hash := {_id(each): each for each in hashes}.get(device_id)) is None:
                raise NotFoundError("you have no such device", "no_device")
            connection.execute(tokens.delete().filter_by(hash=hash))

    def new_link(self, player_id: int, token: str, now: float) -> str:
        """The code of a link, which goes with the device that made it if that is signed out."""
        code = random_code(_LINK_LENGTH)
        row = {"hash": digest(code), "token_hash": digest(token), "expires_at": now + LINK_SECONDS}
        with self._database.writing() as connection:
            players.lock(connection, player_id)
            histories.begin(connection, player_id)
            connection.execute(pairings.delete().where(pairings.c.expires_at <= now))
            connection.execute(pairings.insert(), row)
        return code

    def link_maker(self, code: str, now: float) -> Person:
        with self._database.reading() as connection:
            return players.read(connection, _maker_id(connection, code, now))

    def accept(self, code: str, token: str, now: float) -> tuple[Person, str]:
        """Use up a link. The answer is as `recover` gives it."""
        with self._database.writing() as connection:
            joined = _join(connection, _maker_id(connection, code, now), token, now)
            used = pairings.delete().filter_by(hash=digest(read_code(code)))
            if not connection.execute(used).rowcount:
                raise _no_link()
            return joined

    def recover(self, code: str, token: str, now: float) -> tuple[Person, str]:
        """Make a device, and any player that its token has, one with the owner of a recovery code.

        The answer is that player, and the device's token.
        """
        with self._database.writing() as connection:
            return _join(connection, players.code_owner(connection, code), token, now)

    def has_code(self, player_id: int) -> bool:
        query = select(tables.players.c.recovery_hash).filter_by(id=player_id)
        with self._database.querying() as connection:
            return connection.scalar(query) is not None


def device_id(token: str) -> str:
    return _id(digest(token))


def _id(hash: bytes) -> str:
    return hash[:_ID_BYTES].hex()


def _maker_id(connection: Connection, code: str, now: float) -> int:
    live = (pairings.c.hash == digest(read_code(code))) & (pairings.c.expires_at > now)
    player_id: int | None = connection.scalar(select(tokens.c.player_id).join(pairings).where(live))
    if player_id is None:
        raise _no_link()
    return player_id


def _no_link() -> NotFoundError:
    return NotFoundError("this link has been used, or is over ten minutes old", "no_link")


def _join(connection: Connection, player_id: int, token: str, now: float) -> tuple[Person, str]:
    other_id = connection.scalar(select(tokens.c.player_id).filter_by(hash=digest(token)))
    for each in sorted({player_id, other_id or player_id}):
        players.lock(connection, each)
    histories.begin(connection, player_id)
    if other_id is None:
        token = players.add_device(connection, player_id)
    elif other_id != player_id:
        merging.absorb(connection, player_id, other_id, now)
    return players.read(connection, player_id), token
