"""The list of commands. Each lives in its own file, and imports what is heavy only when it runs."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from upcard.cli import (
    admin,
    advise,
    autoplay,
    backup,
    deal,
    pool,
    prepare,
    puzzles,
    rate,
    read,
    replay,
    review,
    serve,
    solve,
)


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _unlabel_flags(self, ctx)
        return super().parse_args(ctx, args)


def _unlabel_flags(command: Any, context: Any) -> None:
    """Typer's help puts `<bool>` beside a flag, as if it took a value."""
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _unlabel_flags(subcommand, context)


app = typer.Typer(
    name="upcard",
    cls=_Commands,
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
app.command()(read.read)
app.command()(advise.advise)
app.command()(review.review)
app.command()(rate.rate)
app.command()(autoplay.autoplay)
app.command()(replay.replay)
app.add_typer(pool.app, name="pool")
app.add_typer(puzzles.app, name="puzzles")
app.command()(prepare.prepare)
app.command()(backup.backup)
app.add_typer(admin.app, name="admin")
