"""Players: known by a secret token, of which only the hash is kept."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from upcard.store import boards
from upcard.store.database import Database, inserted_id
from upcard.store.errors import NotFoundError
from upcard.store.names import clean_name, friendly_name
from upcard.store.tables import players, results, tokens

# Crockford's base 32, which survives handwriting. Twenty letters are 100 bits.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LOOKALIKES = str.maketrans("OIL", "011")
_CODE_GROUPS, _CODE_GROUP_LENGTH = 4, 5


class Player(NamedTuple):
    id: int
    name: str
    hidden: bool


_PLAYER = select(players.c.id, players.c.name, players.c.hidden)
_BY_TOKEN = _PLAYER.join_from(players, tokens).where(tokens.c.hash == bindparam("hash"))
_LOCK = _PLAYER.where(players.c.id == bindparam("id")).with_for_update()


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, now: float) -> tuple[Player, str]:
        """A new player, and the token that proves to be them."""
        name = friendly_name()
        with self._database.writing() as connection:
            row = {"name": name, "hidden": False, "created_at": now}
            player_id = inserted_id(connection.execute(players.insert(), row))
            return Player(player_id, name, hidden=False), _new_token(connection, player_id)

    def find(self, token: str) -> Player | None:
        with self._database.glancing() as connection:
            row = connection.execute(_BY_TOKEN, {"hash": digest(token)}).first()
        return None if row is None else Player(*row)

    def named(self, text: str, limit: int) -> list[Player]:
        """The newest players whose names hold this text."""
        matches = _PLAYER.where(players.c.name.icontains(text, autoescape=True))
        with self._database.reading() as connection:
            rows = connection.execute(matches.order_by(players.c.id.desc()).limit(limit))
            return [Player(*row) for row in rows]

    def rename(self, player_id: int, name: str) -> str:
        name = clean_name(name)
        with self._database.writing() as connection:
            _update(connection, player_id, name=name)
        return name

    def new_recovery_code(self, player_id: int) -> str:
        """A code that brings the player to another device. It replaces any earlier one."""
        groups = [
            "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_GROUP_LENGTH))
            for _ in range(_CODE_GROUPS)
        ]
        with self._database.writing() as connection:
            _update(connection, player_id, recovery_hash=digest("".join(groups)))
        return "-".join(groups)

    def recover(self, code: str) -> tuple[Player, str]:
        """The player with this recovery code, however it was typed, and a further token."""
        letters = "".join(filter(str.isalnum, code)).upper().translate(_CODE_LOOKALIKES)
        owner = _PLAYER.where(players.c.recovery_hash == digest(letters)).with_for_update()
        with self._database.writing() as connection:
            row = connection.execute(owner).first()
            if row is None:
                raise NotFoundError("no player has this recovery code: check it for a slip")
            return Player(*row), _new_token(connection, row.id)

    def set_hidden(self, player_id: int, hidden: bool) -> None:
        """Take a player off every board, or put them back. Their results are kept."""
        with self._database.writing() as connection:
            _set_hidden(connection, player_id, hidden)

    def delete(self, player_id: int) -> None:
        """Remove a player and everything of theirs."""
        with self._database.writing() as connection:
            _set_hidden(connection, player_id, hidden=True)
            connection.execute(players.delete().where(players.c.id == player_id))


def lock(connection: Connection, player_id: int) -> Player:
    """Make all other writes for this player wait until the transaction ends."""
    row = connection.execute(_LOCK, {"id": player_id}).first()
    if row is None:
        raise NotFoundError(f"there is no player {player_id}")
    return Player(*row)


def digest(secret: str) -> bytes:
    # Tokens and codes are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _new_token(connection: Connection, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    connection.execute(tokens.insert(), {"hash": digest(token), "player_id": player_id})
    return token


def _update(connection: Connection, player_id: int, **values: object) -> None:
    lock(connection, player_id)
    connection.execute(players.update().where(players.c.id == player_id).values(values))


def _set_hidden(connection: Connection, player_id: int, hidden: bool) -> None:
    _update(connection, player_id, hidden=hidden)
    won = select(results.c.game, results.c.day).where(results.c.player_id == player_id).distinct()
    boards.settle(connection, player_id, [(game, day) for game, day in connection.execute(won)])
