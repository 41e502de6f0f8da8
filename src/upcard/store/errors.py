"""What the store raises. Every message is fit to show."""

from upcard.rules import UpcardError


class UnavailableError(Exception):
    """The database is down, full or busy. The same call may succeed later."""


class UnusableDatabaseError(UnavailableError):
    """No wait will help: the address leads to something that must be left alone."""


class NewerDatabaseError(UnusableDatabaseError):
    """A later release of Upcard wrote this database, so this one leaves it alone."""


class NotFoundError(LookupError):
    """There is no such player, attempt or result."""


class RefusedError(UpcardError):
    """A name, a result or a database address that cannot be accepted."""
