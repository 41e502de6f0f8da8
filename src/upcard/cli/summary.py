"""`upcard solve --summary`: how many deals of each game can be won."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import typer

from upcard.cli.output import Answer, counted, game_of, heading, progress_bar, warn
from upcard.players.intervals import wilson
from upcard.rules import Game
from upcard.solvers import Verdict


def summarise(answers: Iterable[Answer], total: int | None) -> Iterator[Answer]:
    """Pass on the errors as they come, then give one answer a game."""
    tallies: defaultdict[Game, Counter[str]] = defaultdict(Counter)
    with progress_bar("Solving", total) as show:
        for done, answer in enumerate(answers, 1):
            if "error" in answer:
                yield answer
            else:
                warn(answer)
                tallies[game_of(answer)][answer["verdict"]] += 1
            show(done)
    for game, tally in tallies.items():
        won, unknown, deals = tally[Verdict.WINNABLE], tally[Verdict.UNKNOWN], tally.total()
        # An undecided deal may go either way: it is a loss at the low end, a win at the high end.
        interval = wilson(won, deals)[0], wilson(won + unknown, deals)[1]
        yield {
            **game.record(),
            "deals": deals,
            "won": won,
            "lost": tally[Verdict.UNWINNABLE],
            "unknown": unknown,
            "interval": [round(end, 8) for end in interval],
        }


def describe_summary(answer: Answer) -> str:
    deals, (low, high) = answer["deals"], answer["interval"]
    places = max(1, len(str(deals - 1)) - 2)
    rows = [
        f"  {key:<8}{answer[key]:>12,}{answer[key] / deals:>11.{places}%}"
        for key in ("won", "lost", "unknown")
    ]
    interval = typer.style(f"{low:.{places}%} to {high:.{places}%}", bold=True)
    title = f"{heading(answer)}: {counted(deals, 'deal')}"
    return "\n".join([title, *rows, f"  Winnable: {interval} (95% interval)"])
