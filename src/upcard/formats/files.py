"""Finding the records in a file as people save it: JSON in any layout, a sheet, or plain lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple, TextIO

from upcard.formats.records import MAX_RECORD_LENGTH, is_record
from upcard.rules import UpcardError

_NOT_TEXT = {
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff"), "a picture: `upcard read` takes those"),
    b"PK\x03\x04": "a zip archive or a spreadsheet: save it as CSV",
    b"\xd0\xcf\x11\xe0": "a spreadsheet: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}
_CARD = re.compile(r"(?<![a-z0-9])(?:10|[2-9atjqk])[cdhs♣♦♥♠](?![a-z0-9])", re.IGNORECASE)
_LIST_OPENS = re.compile(r"\[\s*(?:\{|\]|$)")
_RECORD_START = re.compile(r"\{|[^\s,\[\]].*")
"""An object's brace, or the whole of a plain line."""
_COLUMN_NAMES = {"game", "number", "cards", "moves", "deal", "deals", "card"}
_MOST_HEADER_ROWS = 5
_DECODER = json.JSONDecoder(strict=False)


class InputError(UpcardError):
    """A file cannot be read at all."""


class SourceLine(NamedTuple):
    place: int
    """The number of the line on which it starts, from 1."""
    text: str


class Found(NamedTuple):
    warnings: list[str]
    records: Iterator[SourceLine]
    """Each as soon as it is whole. A line past the limit comes at once, cut."""


def title_of(name: str) -> str:
    return "standard input" if name == "-" else name


@contextmanager
def open_bytes(name: str) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`."""
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"cannot read {title_of(name)}: {error.strerror}") from None


@contextmanager
def open_text(name: str) -> Iterator[TextIO]:
    """In UTF-8, UTF-16 or UTF-32, and with any line ends."""
    with open_bytes(name) as stream:
        head = stream.peek(4)[:4]
        for signature, kind in _NOT_TEXT.items():
            if head.startswith(signature):
                raise InputError(f"{title_of(name)} is {kind}")
        yield io.TextIOWrapper(stream, json.detect_encoding(head), errors="replace")


def find_records(text: TextIO) -> Found:
    """Reads past a sheet's title and header. One that names a record's keys makes each row one."""
    lines: Iterator[SourceLine] = (line for line in _numbered_lines(text) if is_record(line.text))
    warnings: list[str] = []
    for line in lines:
        if len(warnings) == _MOST_HEADER_ROWS or not _is_header(line.text):
            lines = chain([line], lines)
            break
        warnings.append(f"line {line.place} is skipped as a header")
        delimiter = max(",;\t", key=line.text.count)
        keys = [key.strip().lower() for key in _cells(line.text, delimiter)]
        if len(keys) > 1 and {"number", "cards"} & set(keys):
            lines = _as_objects(lines, keys, delimiter)
            break
    return Found(warnings, _records(lines))


def looks_like_a_board(records: list[SourceLine]) -> bool:
    """Whether these are really the lines of one position, as another program writes it."""
    if len(records) == 1:
        text = records[0].text.strip()
        return '"tableau piles"' in text or (len(text) == 156 and text.isdigit())
    counts = [len(_CARD.findall(record.text)) for record in records]
    plain = not any("{" in record.text for record in records)
    return plain and len(records) > 3 and max(counts) <= 50 and 20 <= sum(counts) <= 104


def _numbered_lines(text: TextIO) -> Iterator[SourceLine]:
    place, continued = 0, False
    while part := text.readline(MAX_RECORD_LENGTH + 2):
        if not continued:
            place += 1
            yield SourceLine(place, part.removesuffix("\n"))
        continued = not part.endswith("\n")


def _as_objects(
    rows: Iterable[SourceLine], keys: list[str], delimiter: str
) -> Iterator[SourceLine]:
    for row in rows:
        cells = _cells(row.text, delimiter)
        fits = 1 < len(cells) <= len(keys)
        yield row._replace(text=json.dumps(dict(zip(keys, cells, strict=False)))) if fits else row


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter))
    except csv.Error:
        return [text]


def _is_header(text: str) -> bool:
    """Words in a sheet's cells, or a column's name alone. Other words are a faulty record."""
    if len(text) > 2000 or _CARD.search(text) or re.search(r"[{\[]|^\W*\d+\W*$", text):
        return False
    return bool(re.search(r"[,;\t]", text)) or text.strip(' "').lower() in _COLUMN_NAMES


def _records(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """A line is a record, unless it belongs to a list or to an object that is printed over several.

    Indents show where such an object ends, so each is decoded once, and a fault spoils only it.
    """
    held: list[SourceLine] = []
    in_list, margin = False, 0
    for line in lines:
        text = line.text.strip()
        if held and text.startswith("{") and _indent(line) <= margin:
            yield from _decoded(held)
            held = []
        if held:
            held.append(line)
            closes = text.rstrip(",] ") == "}" and _indent(line) == margin
            whole = closes and held[1].text[margin : margin + 1].isspace()
        else:
            opens_list = bool(_LIST_OPENS.match(text))
            in_list |= opens_list
            whole = not (
                (opens_list or text.startswith("{")) and "{" in text and text[-1] in "{[,:"
            )
            if len(line.text) > MAX_RECORD_LENGTH or (whole and not in_list):
                yield line
                continue
            held, margin = [line], _indent(line)
        if whole:
            yield from _decoded(held)
            held = []
    yield from _decoded(held)


def _indent(line: SourceLine) -> int:
    return len(line.text) - len(line.text.lstrip())


def _decoded(lines: list[SourceLine]) -> Iterator[SourceLine]:
    """The objects and the plain lines among these. All from a fault on is one faulty record."""
    text = "\n".join(line.text for line in lines)
    start = end = row = 0
    while record := _RECORD_START.search(text, end):
        row += text.count("\n", start, record.start())
        start = record.start()
        try:
            end = _DECODER.raw_decode(text, start)[1] if record[0] == "{" else record.end()
        except (ValueError, RecursionError):
            end = len(text)
        yield SourceLine(lines[row].place, text[start:end])
