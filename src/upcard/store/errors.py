"""Trouble with the database itself. Every message is fit to show."""


class UnavailableError(Exception):
    """The database is down, full or busy. The same call may succeed later."""

    code = "database_down"


class DiskFullError(UnavailableError):
    """Nothing can be written until the operator makes room."""

    code = "disk_full"


class UnusableDatabaseError(UnavailableError):
    """No wait will help: the address leads to something that must be left alone."""


class NewerDatabaseError(UnusableDatabaseError):
    """A later release of Upcard wrote this database, so this one leaves it alone."""
