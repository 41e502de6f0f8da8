"""`upcard prepare`."""

import time

import typer

from upcard.cli.output import quitting_on_interrupt


def prepare() -> None:
    """Compile every solver and player now, so that nothing waits for that later."""
    from upcard.coach import kernels

    with quitting_on_interrupt():
        for name in kernels.every_kernel():
            started = time.monotonic()
            kernels.load(name)
            typer.echo(f"{name}: ready in {time.monotonic() - started:.1f} s")
