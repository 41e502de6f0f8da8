"""Print answers for programs and for people, and show progress."""

import json
import os
import shutil
import signal
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import typer

from upcard.formats.records import Record
from upcard.rules import MoveError, find_game

Answer = dict[str, Any]
"""What `--json` prints as one line. A bad record's has an `error`."""

INTERRUPTED = 128 + signal.SIGINT
REFRESH_SECONDS = 0.1

_SHOW_CURSOR = "\x1b[?25h"


def identify(record: Record, place: int | None) -> Answer:
    """The start of an answer: the game and, where known, the deal's number and its file line."""
    keys = {"game": record.game.name, "number": record.number, "place": place}
    return {key: value for key, value in keys.items() if value is not None}


def refusal(where: str, error: Exception) -> Answer:
    answer: Answer = {"error": f"{where}: {error}"}
    if isinstance(error, MoveError) and error.at is not None:
        answer["at"] = error.at
    return answer


def report(answers: Iterable[Answer], as_json: bool, describe: Callable[[Answer], str]) -> None:
    """Print each answer as it comes. If any was an error, end with status 1."""
    failed = False
    for answer in answers:
        failed |= "error" in answer
        if as_json:
            answer.pop("place", None)  # Programs go by the order.
            sys.stdout.write(json.dumps(answer) + "\n")
            sys.stdout.flush()
        elif "error" in answer:
            typer.secho(answer["error"], fg="red", err=True)
        else:
            typer.echo(describe(answer))
    if failed:
        raise typer.Exit(1)


def heading(answer: Answer) -> str:
    """Which deal an answer is about, as in `Line 3: FreeCell, deal 617`."""
    place = f"Line {answer['place']}: " if "place" in answer else ""
    number = f", deal {answer['number']}" if "number" in answer else ""
    return typer.style(place + find_game(answer["game"]).title + number, bold=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def wrapped(words: str) -> str:
    """Moves or cards, indented and folded to the terminal. In a pipe they stay on one line."""
    if not sys.stdout.isatty():
        return f"  {words}"
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.indent(textwrap.fill(words, max(width - 2, 10), break_on_hyphens=False), "  ")


@contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the count done. Only a terminal gets a bar."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    # Refreshing by itself takes a thread, and workers are forked while the bar shows.
    bar = progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(title, total=total)
    due = 0.0

    def show(done: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            bar.update(task, completed=done, refresh=True)
            due = time.monotonic() + REFRESH_SECONDS

    with bar:
        yield show


@contextmanager
def quitting_on_interrupt(advice: str = "") -> Iterator[None]:
    """End the process at Ctrl-C. Workers follow it, and a journal is safe at any moment.

    A `KeyboardInterrupt` will not do: raised inside Numba, it is swallowed or turns into a crash.
    """

    def quit_now(*_: object) -> None:
        farewell = f"{_SHOW_CURSOR}\n" * os.isatty(2) + f"Stopped. {advice}".strip()
        with suppress(OSError):
            os.write(2, f"{farewell}\n".encode())
        os._exit(INTERRUPTED)

    previous = signal.signal(signal.SIGINT, quit_now)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
