"""`upcard admin`: keeping the leaderboards in order, while the site runs."""

import time
from datetime import datetime
from typing import Annotated

import typer

from upcard.cli.database import DatabaseOption, existing_store
from upcard.rules import find_game

app = typer.Typer(help="Look after players and results.", no_args_is_help=True)

_MAX_ID = 2**63 - 1

PlayerId = Annotated[int, typer.Argument(min=1, max=_MAX_ID, help="From `board` or `players`.")]
Limit = Annotated[int, typer.Option(min=1, max=100_000, help="How many rows to show.")]


@app.command()
def board(
    game: str,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], show_default="today, in UTC")
    ] = None,
    first_try: Annotated[bool, typer.Option("--first-try", help="Rank first tries alone.")] = False,
    limit: Limit = 50,
    offset: Annotated[int, typer.Option(min=0, help="How many rows to skip.")] = 0,
    database: DatabaseOption = None,
) -> None:
    """Show a leaderboard, with the numbers of its players and results."""
    from upcard.store.attempts import utc_day

    name, day = find_game(game).name, date.date() if date else utc_day(time.time())
    with existing_store(database) as store:
        page = store.boards.page(name, day, limit=limit, offset=offset, first_try=first_try)
    _row("Rank", "Result", "Player", "Moves", "Seconds", name="Name")
    for entry in page.entries:
        seconds = f"{entry.ms / 1000:.1f}"
        _row(entry.rank, entry.result_id, entry.player_id, entry.moves, seconds, name=entry.name)
    typer.echo(f"{page.total} on the {name} board of {day}")


@app.command()
def players(
    name: Annotated[str, typer.Argument(help="Any part of a name.")] = "",
    limit: Limit = 50,
    database: DatabaseOption = None,
) -> None:
    """Find players by name, newest first."""
    with existing_store(database) as store:
        found = store.players.named(name.encode(errors="replace").decode(), limit)
    _row("Player", "Hidden", name="Name")
    for player in found:
        _row(player.id, "yes" if player.hidden else "no", name=player.name)


@app.command()
def rename(player: PlayerId, name: str, database: DatabaseOption = None) -> None:
    """Give a player another name."""
    with existing_store(database) as store:
        typer.echo(f"Player {player} is now {store.players.rename(player, name)}")


@app.command()
def hide(player: PlayerId, database: DatabaseOption = None) -> None:
    """Keep a player off every leaderboard. Their results stay stored."""
    with existing_store(database) as store:
        store.players.set_hidden(player, hidden=True)
    typer.echo(f"Player {player} is hidden")


@app.command()
def unhide(player: PlayerId, database: DatabaseOption = None) -> None:
    """Put a hidden player back on the leaderboards."""
    with existing_store(database) as store:
        store.players.set_hidden(player, hidden=False)
    typer.echo(f"Player {player} is shown")


@app.command()
def remove(
    result: Annotated[int, typer.Argument(min=1, max=_MAX_ID, help="From `board`.")],
    database: DatabaseOption = None,
) -> None:
    """Delete a result. The player's next best takes its place."""
    with existing_store(database) as store:
        store.results.remove(result)
    typer.echo(f"Result {result} is removed")


def _row(*figures: object, name: str) -> None:
    typer.echo("".join(f"{figure:>8}  " for figure in figures) + name)
