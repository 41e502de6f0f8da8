import io
import itertools
from types import SimpleNamespace

import pytest
from upcard.cli.lines import InputError, read_lines

from upcard.formats.records import MAX_RECORD_LENGTH


def trickle(data, size):
    stream = io.BytesIO(data)
    return SimpleNamespace(read=lambda _: stream.read(size))


def lines_of(stream):
    return [tuple(line) for chunk in read_lines(stream, "deals") for line in chunk]


@pytest.mark.parametrize("size", [1, 3, 4096])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_encoding_and_line_end_gives_the_same_lines(encoding, newline, size):
    data = newline.join(["# mine", "A♠ 2♥", "", "617"]).encode(encoding)
    assert lines_of(trickle(data, size)) == [(2, "A♠ 2♥"), (4, "617")]


def test_bytes_that_are_not_text_spoil_only_their_line():
    assert lines_of(io.BytesIO(b"# caf\xe9\n\xff1\n2\n")) == [(2, "\ufffd1"), (3, "2")]


def test_the_lines_after_an_overlong_one_keep_their_numbers():
    lines = lines_of(io.BytesIO(b"1\n" + b"x" * 3 * MAX_RECORD_LENGTH + b"\n\n2"))
    assert [place for place, _ in lines] == [1, 2, 4]
    assert MAX_RECORD_LENGTH < len(lines[1][1]) < 2 * MAX_RECORD_LENGTH


def test_an_endless_line_is_reported_without_waiting_for_its_end():
    endless = SimpleNamespace(read=lambda size: b"x" * size)
    [[line]] = itertools.islice(read_lines(endless, "deals"), 1)
    assert len(line.text) > MAX_RECORD_LENGTH


def test_a_workbook_is_refused_as_a_whole():
    with pytest.raises(InputError, match="save it as CSV"):
        lines_of(io.BytesIO(b"PK\x03\x04 and so on"))
