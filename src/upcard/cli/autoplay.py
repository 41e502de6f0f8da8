"""`upcard autoplay`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

import typer

from upcard import players
from upcard.cli import options
from upcard.cli.output import (
    Answer,
    counted,
    explaining_a_compile,
    heading,
    progress_bar,
    quitting_on_interrupt,
    report,
    wrapped,
)
from upcard.cli.sources import refuse
from upcard.cli.summary import wilson
from upcard.parallel import Workers
from upcard.rules import Game
from upcard.solvers import SolverError


def autoplay(
    name: options.GameName,
    deals: options.Deals,
    option: options.Options = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Only count the wins, with a 95% interval.")
    ] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Play whole deals, with no undo and no look at a hidden card."""
    game = options.game_with(name, option)
    numbers, task = options.parse_range(game, deals), _Task(game)
    answers = Workers(jobs, scheduler).map(task.answer, [numbers], task.warm_up)
    with quitting_on_interrupt(), explaining_a_compile(), closing(answers):
        if summary:
            report(_summarise(game, answers, len(numbers)), as_json, _describe_summary)
        else:
            report(answers, as_json, _describe)


@dataclass(frozen=True, slots=True)
class _Task:
    game: Game

    def answer(self, number: int) -> Answer:
        try:
            won, line = players.autoplay(self.game.deal(number))
        except SolverError as error:
            return refuse(number, error)
        return self.game.record() | {"number": number, "won": won, "line": " ".join(line)}

    def warm_up(self, _numbers: Sequence[int]) -> None:
        players.prepare(self.game)


def _summarise(game: Game, answers: Iterable[Answer], total: int) -> Iterator[Answer]:
    won = 0
    with progress_bar("Playing", total) as show:
        for done, answer in enumerate(answers, 1):
            if "error" in answer:
                yield answer
            won += answer.get("won", False)
            show(done)
    interval = [round(end, 8) for end in wilson(won, total)]
    yield game.record() | {"deals": total, "won": won, "lost": total - won, "interval": interval}


def _describe(answer: Answer) -> str:
    result = typer.style("won", fg="green") if answer["won"] else typer.style("lost", fg="red")
    moves = counted(len(answer["line"].split()), "move")
    return f"{heading(answer)}: {result} after {moves}\n{wrapped(answer['line'])}".rstrip()


def _describe_summary(answer: Answer) -> str:
    deals, won, (low, high) = answer["deals"], answer["won"], answer["interval"]
    rate = typer.style(f"{won / deals:.1%}", bold=True)
    return (
        f"{heading(answer)}: won {won:,} of {counted(deals, 'deal')}, {rate}"
        f" (95% interval {low:.1%} to {high:.1%})"
    )
