"""What the commands that use the site's database share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from upcard.store import Store

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME.",
        show_default="a SQLite file in your data folder",
    ),
]


def fail(error: Exception) -> NoReturn:
    typer.echo(f"upcard: {error}", err=True)
    raise typer.Exit(1)


@contextmanager
def existing_store(address: str | None) -> Iterator["Store"]:
    """The store of a site that has run. A slip in its address must not make a new, empty one."""
    from upcard.store import NotFoundError, Store, UnavailableError
    from upcard.store.database import SQLite
    from upcard.web.settings import load_settings

    # The command says what went wrong itself.
    logging.getLogger("upcard.store").addHandler(logging.NullHandler())
    store = Store(load_settings(database=address).database)
    store.database.may_create = False
    try:
        if isinstance(store.database, SQLite) and not store.database.path.is_file():
            raise NotFoundError(f"there is no database at {store.database.path}", "no_database")
        yield store
    except (NotFoundError, UnavailableError) as error:
        fail(error)
    finally:
        store.close()
