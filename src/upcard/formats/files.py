"""Finding the records in a file as people save it: JSON in any layout, a sheet, or plain lines."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO

from upcard.formats.records import MAX_RECORD_LENGTH, is_record
from upcard.rules import UpcardError

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: save it as CSV",
    b"\xd0\xcf\x11\xe0": "a spreadsheet: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}
_CARD = re.compile(r"(?<![a-z0-9])(?:10|[2-9atjqk])[cdhs♣♦♥♠](?![a-z0-9])", re.IGNORECASE)
_LIST_OPENS = re.compile(r"\[\s*(?=\{|\]|$)")
_COLUMN_NAMES = {"game", "number", "cards", "moves", "deal", "deals", "card"}
_MOST_HEADER_ROWS = 5
_DECODER = json.JSONDecoder(strict=False)


class InputError(UpcardError):
    """A file cannot be read at all."""


class SourceLine(NamedTuple):
    place: int
    """The number of the line on which it starts, from 1."""
    text: str


def title_of(name: str) -> str:
    return "standard input" if name == "-" else name


@contextmanager
def open_text(name: str) -> Iterator[TextIO]:
    """A file, or standard input for `-`, in UTF-8, UTF-16 or UTF-32 and with any line ends."""
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
            head = stream.peek(4)[:4]
            for signature, kind in _NOT_TEXT.items():
                if head.startswith(signature):
                    raise InputError(f"{title_of(name)} is {kind}")
            yield io.TextIOWrapper(stream, json.detect_encoding(head), errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {title_of(name)}: {error.strerror}") from None


def find_records(text: TextIO) -> Iterator[SourceLine]:
    """Each record as soon as it is whole. One past the limit comes at once, cut."""
    lines = (line for line in _numbered_lines(text) if is_record(line.text))
    return _join_json(_below_header(lines))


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


def _below_header(lines: Iterator[SourceLine]) -> Iterator[SourceLine]:
    """Skips a sheet's title and header. A header that names a record's keys makes each row one."""
    for skipped, line in enumerate(lines):
        if skipped == _MOST_HEADER_ROWS or not _is_header(line.text):
            yield line
            break
        print(f"upcard: line {line.place} is skipped as a header", file=sys.stderr)
        delimiter = max(",;\t", key=line.text.count)
        keys = [key.strip().lower() for key in _cells(line.text, delimiter)]
        if len(keys) > 1 and {"number", "cards"} & set(keys):
            for place, text in lines:
                cells = _cells(text, delimiter)
                fits = 1 < len(cells) <= len(keys)
                yield SourceLine(
                    place, json.dumps(dict(zip(keys, cells, strict=False))) if fits else text
                )
    yield from lines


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


def _join_json(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """Splits a list of objects, and joins an object that runs over several lines."""
    parts: list[str] = []
    first = length = 0
    in_list = False
    for place, text in lines:
        if parts and (text.startswith("{") or length > MAX_RECORD_LENGTH):
            yield SourceLine(first, "\n".join(parts))  # It never closed.
            parts = []
        if parts:
            parts.append(text)
            length += len(text)
            if "}" not in text:
                continue
            text = "\n".join(parts)
        else:
            first, text = place, text.lstrip()
            if len(text) <= MAX_RECORD_LENGTH and (opening := _LIST_OPENS.match(text)):
                in_list, text = True, text[opening.end() :]
        goes_on, parts = bool(parts), []
        while text := text.lstrip(" \t\n,]" if in_list else ""):
            end = _end_of_object(text) if len(text) <= MAX_RECORD_LENGTH else None
            if end is None and text[0] == "{" and (goes_on or text.rstrip().endswith((*"{[,:",))):
                parts, length = [text], len(text)
                break
            end = end if end and in_list else len(text)
            yield SourceLine(first, text[:end])
            first, text = place, text[end:]
    if parts:
        yield SourceLine(first, "\n".join(parts))


def _end_of_object(text: str) -> int | None:
    try:
        return _DECODER.raw_decode(text)[1] if text[0] == "{" else None
    except (ValueError, RecursionError):
        return None
