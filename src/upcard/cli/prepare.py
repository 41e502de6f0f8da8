"""`upcard prepare`."""

import time

import typer

from upcard.cli.output import quitting_on_interrupt


def prepare() -> None:
    """Compile every solver and player now, so that nothing waits for that later."""
    from upcard.players import needs

    with quitting_on_interrupt():
        for name in needs.every_kernel():
            started = time.monotonic()
            needs.load(name)
            typer.echo(f"{name}: ready in {time.monotonic() - started:.1f} s")
