"""The list of commands. Each lives in its own file, and imports what is heavy only when it runs."""

from importlib.metadata import version
from typing import Annotated

import typer

from upcard.cli import admin, backup, deal, pool, replay, serve, solve

app = typer.Typer(
    name="upcard",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True)
def upcard(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Solitaire to host, play and solve. With no command, serves the site."""
    if show_version:
        typer.echo(f"upcard {version('upcard')}")
        raise typer.Exit


# Commands, in the order that the help lists them.
app.command()(serve.serve)
app.command()(deal.deal)
app.command()(solve.solve)
app.command()(replay.replay)
app.add_typer(pool.app, name="pool")
app.command()(backup.backup)
app.add_typer(admin.app, name="admin")
