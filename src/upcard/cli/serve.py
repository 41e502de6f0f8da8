"""`upcard serve`: the whole site, from one command."""

import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from upcard.cli.database import DatabaseOption, fail


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Address to listen on: 0.0.0.0 for all.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="Port to listen on: 0 for any free one.", show_default="8000")
    ] = None,
    database: DatabaseOption = None,
    workers: Annotated[
        int | None, typer.Option(help="How many processes serve.", show_default="1")
    ] = None,
    open_browser: Annotated[
        bool | None,
        typer.Option("--open/--no-open", help="Open a browser.", show_default="from a terminal"),
    ] = None,
) -> None:
    """Serve the site. Every setting is also an UPCARD_* variable."""
    from upcard.web import server
    from upcard.web.settings import load_settings

    settings = load_settings(host=host, port=port, database=database, workers=workers)
    if open_browser is None:
        open_browser = settings.open_browser and sys.stdout.isatty() and _has_desktop()
    try:
        with suppress(KeyboardInterrupt):
            server.run(settings, _announce, open_browser=open_browser)
    except server.StartError as error:
        fail(error)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, signs))


def _announce(url: str, on_the_network: str | None) -> None:
    others = f" and for other devices at {on_the_network}" if on_the_network else ""
    typer.echo(f"Upcard is serving at {url}{others} (Ctrl-C stops it)")
