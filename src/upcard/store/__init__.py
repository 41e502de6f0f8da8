"""What the site remembers: players, their attempts at dailies, verified wins and the boards."""

from sqlalchemy import select

from upcard.store.attempts import Attempts
from upcard.store.boards import Boards
from upcard.store.database import open_database
from upcard.store.errors import (
    NewerDatabaseError,
    NotFoundError,
    RefusedError,
    UnavailableError,
    UnusableDatabaseError,
)
from upcard.store.history import History
from upcard.store.players import Player, Players
from upcard.store.results import Results
from upcard.store.tables import players as _players

__all__ = [
    "NewerDatabaseError",
    "NotFoundError",
    "Player",
    "RefusedError",
    "Store",
    "UnavailableError",
    "UnusableDatabaseError",
]


class Store:
    """Every call is one transaction, safe from any thread or process, and blocks until it ends."""

    def __init__(self, address: str) -> None:
        self.database = open_database(address)
        self.players = Players(self.database)
        self.attempts = Attempts(self.database)
        self.results = Results(self.database)
        self.boards = Boards(self.database)
        self.history = History(self.database)

    def is_up(self) -> bool:
        try:
            with self.database.reading() as connection:
                connection.execute(select(_players.c.id).limit(1)).all()
        except UnavailableError:
            return False
        return True

    def close(self) -> None:
        self.database.close()
