"""`upcard solve`."""

import math
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import dataclass
from typing import Annotated

import typer

from upcard import solvers
from upcard.cli import options
from upcard.cli.layout import draw
from upcard.cli.lines import SourceLine, read_file
from upcard.cli.options import UsageError
from upcard.cli.output import (
    Answer,
    counted,
    heading,
    identify,
    quitting_on_interrupt,
    refusal,
    report,
    wrapped,
)
from upcard.cli.summary import describe_summary, summarise
from upcard.formats.records import Record, parse_record, read_record
from upcard.pools.workers import Workers
from upcard.rules import Game, UpcardError
from upcard.solvers import SolverError, Verdict

WARM_UP_RECORDS = 200
"""How far to look for the games whose kernels the workers should inherit."""

Source = int | SourceLine
"""A deal to solve: a number from the command, or a line of a file."""


def solve(
    name: options.OptionalGameName = None,
    deals: Annotated[
        str | None, typer.Argument(metavar="DEALS", help="A deal NUMBER, or a range FIRST-LAST.")
    ] = None,
    file: options.OptionalFile = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Take the first verdict, however long its line.")
    ] = False,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Spend at most S seconds on a deal.")
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Only count the verdicts, with a 95% interval.")
    ] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Find out whether deals can be won, and how."""
    game = options.optional_game(name)
    if seconds is not None and not 0 < seconds < math.inf:
        raise UsageError("--seconds takes a number above 0")
    # Seeking a shorter line never changes a verdict, so a summary has no use for it.
    task = _Task(game, quick or summary, seconds)
    workers = Workers(jobs, scheduler)
    total = None
    if file is not None and deals is None:
        answers = workers.map(task.answer, read_file(file), task.warm_up)
    elif file is None and deals is not None and game is not None:
        numbers = options.parse_range(game, deals)
        total = len(numbers)
        if total == 1 and not (as_json or summary):
            typer.echo(draw(game.deal(numbers[0])) + "\n")
        answers = workers.map(task.answer, [numbers], task.warm_up)
    else:
        raise UsageError("say what to solve: GAME NUMBER, GAME FIRST-LAST, or [GAME] --file FILE")
    with quitting_on_interrupt(), _explaining_a_compile(), closing(answers):
        if summary:
            report(summarise(answers, total), as_json, describe_summary)
        else:
            report(answers, as_json, _describe)


def _explaining_a_compile() -> AbstractContextManager[None]:
    if not sys.stderr.isatty():
        return nullcontext()
    from upcard.coach.compiling import on_first_compile

    notice = "Compiling the solver. This happens once for each game, and can take a minute."
    return on_first_compile(lambda: print(notice, file=sys.stderr))


@dataclass(frozen=True, slots=True)
class _Task:
    """What a worker needs to answer a source. Reading records there keeps the parent free."""

    game: Game | None
    quick: bool
    seconds: float | None

    def answer(self, source: Source) -> Answer:
        place = None if isinstance(source, int) else source.place
        try:
            record = self._read(source)
            solution = solvers.solve(record.play(), quick=self.quick, seconds=self.seconds)
        except (UpcardError, SolverError) as error:
            return refusal(f"deal {source}" if place is None else f"line {place}", error)
        answer = identify(record, place) | {"verdict": solution.verdict.value}
        if solution.verdict is Verdict.WINNABLE:
            answer |= {"line": " ".join(solution.line), "shortest": solution.shortest}
        return answer

    def warm_up(self, sources: Sequence[Source]) -> None:
        for source in sources[:WARM_UP_RECORDS]:
            with suppress(UpcardError):
                solvers.prepare(self._read(source).game)

    def _read(self, source: Source) -> Record:
        if isinstance(source, int):
            return parse_record({"number": source}, self.game)
        return read_record(source.text, self.game)


def _describe(answer: Answer) -> str:
    if answer["verdict"] == Verdict.UNWINNABLE:
        return f"{heading(answer)}: {typer.style('unwinnable', fg='red')}, by a complete search"
    if answer["verdict"] == Verdict.UNKNOWN:
        return f"{heading(answer)}: {typer.style('unknown', fg='yellow')}, the search gave up"
    winnable = f"{heading(answer)}: {typer.style('winnable', fg='green')}"
    if not answer["line"]:
        return f"{winnable}, and already won"
    moves = counted(len(answer["line"].split()), "move")
    proof = ", the fewest possible" if answer["shortest"] else ""
    return f"{winnable} in {moves}{proof}\n{wrapped(answer['line'])}"
