"""`upcard replay`."""

from itertools import chain

from upcard.cli.layout import draw
from upcard.cli.lines import SourceLine, read_file
from upcard.cli.options import File, Json, OptionalGameName, optional_game
from upcard.cli.output import Answer, counted, heading, identify, refusal, report
from upcard.formats.records import read_record
from upcard.rules import Game, Status, UpcardError

_FIGURES = {"score": "score", "streak": "streak", "best_streak": "best streak"}


def replay(file: File, name: OptionalGameName = None, as_json: Json = False) -> None:
    """Play each record's moves through the rules."""
    game = optional_game(name)
    lines = chain.from_iterable(read_file(file))
    report((_answer(game, line, with_table=not as_json) for line in lines), as_json, _describe)


def _answer(game: Game | None, line: SourceLine, with_table: bool) -> Answer:
    try:
        record = read_record(line.text, game)
        end = record.play()
    except UpcardError as error:
        return refusal(f"line {line.place}", error)
    answer = identify(record, line.place)
    answer |= {"status": end.status, "count": end.count, **end.figures()}
    if with_table and answer["status"] is not Status.WON:
        answer["table"] = draw(end)
    return answer


def _describe(answer: Answer) -> str:
    figures = "".join(
        f", {label} {answer[key]}" for key, label in _FIGURES.items() if key in answer
    )
    table = f"\n\n{answer['table']}\n" if "table" in answer else ""
    moves = counted(answer["count"], "move")
    return f"{heading(answer)}: {answer['status']} after {moves}{figures}{table}"
