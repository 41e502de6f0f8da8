"""Read a file of records as people save it, a chunk of lines at a time."""

import codecs
import io
import sys
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from upcard.formats.records import MAX_RECORD_LENGTH, is_record
from upcard.rules import UpcardError

READ_SIZE = 1 << 16

# UTF-32's marks begin like UTF-16's, so they come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: save it as CSV",
    b"\xd0\xcf\x11\xe0": "a spreadsheet: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}


class InputError(UpcardError):
    """A file of records cannot be read at all."""


class SourceLine(NamedTuple):
    place: int
    """Its line number in the file, from 1."""
    text: str


def read_file(name: str) -> Iterator[list[SourceLine]]:
    """The records of a file, or of standard input for `-`, in chunks as they arrive."""
    title, empty = "standard input" if name == "-" else name, True
    try:
        # Unbuffered, so that a read returns what a pipe holds and keeps no lock while it waits.
        source = 0 if name == "-" else name
        with open(source, "rb", buffering=0, closefd=name != "-") as stream:
            for chunk in read_lines(stream, title):
                empty = False
                yield chunk
    except OSError as error:
        raise InputError(f"cannot read {title}: {error.strerror}") from None
    if empty:
        print(f"upcard: {title} holds no record", file=sys.stderr)


def read_lines(stream: BinaryIO, name: str) -> Iterator[list[SourceLine]]:
    """The lines that hold records. One past the limit comes at once, cut, and the rest is lost."""
    place, unfinished, skipping = 1, "", False
    for text in chain(_decode(stream, name), "\n"):
        if skipping:
            _, end, text = text.partition("\n")
            skipping = not end
        *finished, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > MAX_RECORD_LENGTH:
            finished.append(unfinished)
            unfinished, skipping = "", True
        if chunk := [
            SourceLine(*line) for line in enumerate(finished, place) if is_record(line[1])
        ]:
            yield chunk
        place += len(finished)


def _decode(stream: BinaryIO, name: str) -> Iterator[str]:
    """The stream's text, with every kind of line end as a newline."""
    head = b""
    while len(head) < 4 and not head.endswith(b"\n") and (block := stream.read(READ_SIZE)):
        head += block
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError(f"{name} is {kind}")
    decoder = codecs.getincrementaldecoder(_encoding(head))(errors="replace")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    block = head
    while block:
        yield newlines.decode(block)
        block = stream.read(READ_SIZE)
    yield newlines.decode(b"", final=True)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of the first character.
    if head[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if head[:1] == b"\0" else "utf-8-sig"
