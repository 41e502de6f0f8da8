"""`upcard replay`."""

from itertools import chain

from upcard.cli import options
from upcard.cli.output import Answer, counted, heading, report, table
from upcard.cli.sources import Source, find_sources, identify, read_source, refuse
from upcard.rules import Game, UpcardError

_FIGURES = {"score": "score", "points": "points", "streak": "streak", "best_streak": "best streak"}


def replay(
    name: options.OptionalGameName = None,
    file: options.File = None,
    board: options.Board = None,
    layout: options.Layout = None,
    option: options.Options = None,
    as_json: options.Json = False,
) -> None:
    """Play each record's moves through the rules."""
    game = options.optional_game(name, option)
    sources = chain.from_iterable(find_sources(game, file, board, layout))
    report((_answer(game, source, not as_json) for source in sources), as_json, _describe)


def _answer(game: Game | None, source: Source, with_table: bool) -> Answer:
    try:
        record = read_source(source, game)
        end = record.play()
    except UpcardError as error:
        return refuse(source, error)
    answer = identify(record, source) | {"status": end.status, "count": end.count}
    answer |= end.figures() | end.record()
    return answer | {"table": table(end)} if with_table and not end.won else answer


def _describe(answer: Answer) -> str:
    figures = "".join(
        f", {label} {answer[key]}" for key, label in _FIGURES.items() if key in answer
    )
    drawn = f"\n\n{answer['table']}\n" if "table" in answer else ""
    moves = counted(answer["count"], "move")
    return f"{heading(answer)}: {answer['status']} after {moves}{figures}{drawn}"
