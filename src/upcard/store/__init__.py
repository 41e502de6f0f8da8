"""What the site remembers: players and their devices, dailies, groups, contests and jobs."""

from sqlalchemy import select

from upcard.contests.errors import NotFoundError, RefusedError
from upcard.store.attempts import Attempts
from upcard.store.boards import Boards
from upcard.store.calendars import Calendars
from upcard.store.contests import Contests, withdraw
from upcard.store.database import open_database
from upcard.store.devices import Devices
from upcard.store.entrants import Entrants
from upcard.store.errors import (
    NewerDatabaseError,
    UnavailableError,
    UnusableDatabaseError,
)
from upcard.store.groups import Groups, part_with
from upcard.store.histories import Histories
from upcard.store.jobs import Jobs
from upcard.store.lobbies import Lobbies
from upcard.store.players import Person, Players, set_hidden
from upcard.store.results import Results
from upcard.store.sealed import SealedGames
from upcard.store.seasons import Seasons
from upcard.store.sequels import Sequels
from upcard.store.stamps import Stamps
from upcard.store.tables import players as _players
from upcard.store.totals import Totals

__all__ = [
    "NewerDatabaseError",
    "NotFoundError",
    "Person",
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
        self.devices = Devices(self.database)
        self.histories = Histories(self.database)
        self.attempts = Attempts(self.database)
        self.results = Results(self.database)
        self.boards = Boards(self.database)
        self.calendars = Calendars(self.database)
        self.groups = Groups(self.database)
        self.contests = Contests(self.database)
        self.totals = Totals(self.database)
        self.entrants = Entrants(self.database)
        self.lobbies = Lobbies(self.database)
        self.sequels = Sequels(self.database)
        self.seasons = Seasons(self.database)
        self.stamps = Stamps(self.database)
        self.jobs = Jobs(self.database)
        self.games = SealedGames(self.database)

    def delete_player(self, player_id: int) -> None:
        """Remove a player and everything of theirs. What others share stays with the others."""
        with self.database.writing() as connection:
            set_hidden(connection, player_id, hidden=True)
            part_with(connection, player_id)
            withdraw(connection, player_id)
            connection.execute(_players.delete().where(_players.c.id == player_id))

    def is_up(self) -> bool:
        try:
            with self.database.reading() as connection:
                connection.execute(select(_players.c.id).limit(1)).all()
        except UnavailableError:
            return False
        return True

    def close(self) -> None:
        self.database.close()
