"""Players: known by a secret token, of which only the hash is kept."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from gettext import NullTranslations
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from upcard.contests import limits
from upcard.contests.errors import NotFoundError
from upcard.locales import ENGLISH
from upcard.store import boards
from upcard.store.codes import random_code, read_code
from upcard.store.database import Database, inserted_id
from upcard.store.names import clean_name, friendly_name, name_key
from upcard.store.tables import entrants, lobbies, members, players, results, tokens

# Twenty letters are 100 bits.
_CODE_GROUPS, _CODE_GROUP_LENGTH = 4, 5
_SEARCH_BATCH = 2000


class Person(NamedTuple):
    id: int
    name: str
    hidden: bool
    named: bool
    """Whether the name was chosen, and not made up."""


_PLAYER = select(players.c.id, players.c.name, players.c.hidden, players.c.named)
_BY_TOKENS = (
    _PLAYER.add_columns(tokens.c.hash)
    .join_from(players, tokens)
    .where(tokens.c.hash.in_(bindparam("hashes")))
)
_LOCK = _PLAYER.where(players.c.id == bindparam("id")).with_for_update(key_share=True)
_CHARGE = (
    players.update()
    .where(players.c.id == bindparam("who"))
    .values(stored_bytes=players.c.stored_bytes + bindparam("size"))
)
_CHARGE_AND_TELL = _CHARGE.returning(players.c.stored_bytes, *_PLAYER.selected_columns)


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, now: float, translations: NullTranslations = ENGLISH) -> tuple[Person, str]:
        """A new player, and the token that proves to be them."""
        name = friendly_name(translations)
        with self._database.writing() as connection:
            row = {"name": name, "hidden": False, "created_at": now}
            player_id = inserted_id(connection.execute(players.insert(), row))
            token = _new_token(connection, player_id)
        return Person(player_id, name, hidden=False, named=False), token

    def find(self, *tokens: str) -> Person | None:
        """The player of the first of a device's tokens that is known here."""
        return next(iter(self.known(*tokens).values()), None)

    def known(self, *tokens: str) -> dict[str, Person]:
        """Those of the tokens that are a player's, in their order."""
        if not tokens:
            return {}
        hashes = {digest(token): token for token in tokens}
        with self._database.querying() as connection:
            rows = connection.execute(_BY_TOKENS, {"hashes": list(hashes)})
            found = {row.hash: Person(*row[:-1]) for row in rows}
        return {token: found[hash] for hash, token in hashes.items() if hash in found}

    def named(self, text: str, limit: int) -> list[Person]:
        """The newest players whose names, on the site, in a group or in a contest, hold this text.

        Case is folded here, since SQLite does that only in ASCII, and PostgreSQL by its locale.
        """
        part = name_key(text)
        with self._database.reading() as connection:
            elsewhere = {
                player_id
                for table in (members, entrants, lobbies)
                for player_id, name in connection.execute(select(*table.c["player_id", "name"]))
                if name and part in name_key(name)
            }
            newest = _PLAYER.order_by(players.c.id.desc()).execution_options(
                yield_per=_SEARCH_BATCH
            )
            with connection.execute(newest) as rows:
                matches = (row for row in rows if row.id in elsewhere or part in name_key(row.name))
                return [Person(*row) for row in islice(matches, limit)]

    def rename(self, player_id: int, name: str) -> str:
        name = clean_name(name)
        with self._database.writing() as connection:
            _update(connection, player_id, name=name, named=True)
        return name

    def new_recovery_code(self, player_id: int) -> str:
        """A code that brings the player to another device. It replaces any earlier one."""
        groups = [random_code(_CODE_GROUP_LENGTH) for _ in range(_CODE_GROUPS)]
        with self._database.writing() as connection:
            _update(connection, player_id, recovery_hash=digest("".join(groups)))
        return "-".join(groups)

    def recover(self, code: str) -> tuple[Person, str]:
        """The player with this recovery code, however it was typed, and a further token."""
        with self._database.writing() as connection:
            player = lock(connection, code_owner(connection, code))
            return player, add_device(connection, player.id)

    def set_hidden(self, player_id: int, hidden: bool) -> None:
        """Take a player off every board, or put them back. Their results are kept."""
        with self._database.writing() as connection:
            set_hidden(connection, player_id, hidden)


def code_owner(connection: Connection, code: str) -> int:
    owner = select(players.c.id).filter_by(recovery_hash=digest(read_code(code)))
    player_id: int | None = connection.scalar(owner)
    if player_id is None:
        raise NotFoundError("no player has this recovery code: check it for a slip", "no_code")
    return player_id


def add_device(connection: Connection, player_id: int) -> str:
    """A further token for a locked player."""
    devices = select(func.count()).where(tokens.c.player_id == player_id)
    limits.DEVICES.check_room(connection.execute(devices).scalar_one())
    return _new_token(connection, player_id)


def read(connection: Connection, player_id: int) -> Person:
    return Person(*connection.execute(_PLAYER.filter_by(id=player_id)).one())


def lock(connection: Connection, player_id: int) -> Person:
    """Make all other writes for this player wait until the transaction ends."""
    row = connection.execute(_LOCK, {"id": player_id}).first()
    if row is None:
        raise _no_such_player(player_id)
    return Person(*row)


def lock_all(connection: Connection, player_ids: Collection[int]) -> None:
    these = select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
    connection.execute(these.with_for_update(key_share=True)).all()


def charge(connection: Connection, player_id: int, size: int) -> Person:
    """Lock a player and count bytes as theirs, or refuse if they have stored all that one may."""
    row = connection.execute(_CHARGE_AND_TELL, {"who": player_id, "size": size}).first()
    if row is None:
        raise _no_such_player(player_id)
    limits.STORAGE.check_room(row.stored_bytes - size)
    return Person(*row[1:])


def refund(connection: Connection, sizes: Mapping[int, int]) -> None:
    """Give back bytes, by player."""
    if sizes:
        connection.execute(_CHARGE, [{"who": who, "size": -sizes[who]} for who in sorted(sizes)])


def digest(secret: str) -> bytes:
    # Tokens and codes are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _no_such_player(player_id: int) -> NotFoundError:
    return NotFoundError(f"there is no player {player_id}", "no_player")


def _new_token(connection: Connection, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    connection.execute(tokens.insert(), {"hash": digest(token), "player_id": player_id})
    return token


def _update(connection: Connection, player_id: int, **values: object) -> None:
    lock(connection, player_id)
    connection.execute(players.update().where(players.c.id == player_id).values(values))


def set_hidden(connection: Connection, player_id: int, hidden: bool) -> None:
    _update(connection, player_id, hidden=hidden)
    won = select(results.c.game, results.c.day).where(results.c.player_id == player_id).distinct()
    boards.settle(connection, player_id, [(game, day) for game, day in connection.execute(won)])
