"""`upcard backup`: a safe copy of a SQLite database that is in use."""

from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.database import DatabaseOption, existing_store


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    database: DatabaseOption = None,
) -> None:
    """Copy the site's SQLite database, even while the site runs."""
    from upcard.store import RefusedError
    from upcard.store.database import SQLite

    with existing_store(database) as store:
        if not isinstance(store.database, SQLite):
            detail = "this command copies SQLite: back up PostgreSQL with pg_dump"
            raise RefusedError(detail, "bad_database")
        store.database.back_up(file)
        typer.echo(f"Copied {store.database.path} to {file}")
