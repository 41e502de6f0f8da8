"""Each reader ends on the longest text that it takes, whatever that is made of.

Nothing is timed. Work that grew with the square of these lengths would take minutes, and so meet
the timeout.
"""

import io

import pytest

from upcard import GAMES, UpcardError
from upcard.formats.boards import MAX_BOARD_LENGTH, read_board
from upcard.formats.files import find_records
from upcard.formats.records import MAX_RECORD_LENGTH, read_record

pytestmark = pytest.mark.timeout(60)

SEPARATORS = [" ", "\t", "\n", ",", ";", ":", '"', "[", "]", "<", "-", "{", "}", "\x1b[", "\xa0"]


def stretched(form, run, length):
    return form.replace("*", run * ((length - len(form)) // len(run)))


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("freecell", "a*b"),
        ("klondike-1", "Stock: AS*2S\nKS"),
        ("tripeaks", "AS*b"),
        ("golf", "In dealing order:*b"),
        ("canfield", '{"tableau piles": [["AS*b"]]}'),
    ],
)
def test_a_board(name, form):
    for run in (*SEPARATORS, "a ", "AS ", "\n\n2S"):
        with pytest.raises(UpcardError):
            read_board(stretched(form, run, MAX_BOARD_LENGTH), GAMES[name])


@pytest.mark.parametrize(
    "form",
    ["a*b", '{"piles": {"1": "AS*b"}}', '{"number": 1, "moves": "1-a*b"}', '{"cards": "*b"}'],
)
def test_a_record(form):
    for run in SEPARATORS:
        with pytest.raises(UpcardError):
            read_record(stretched(form, run, MAX_RECORD_LENGTH), GAMES["freecell"]).play()


@pytest.mark.parametrize(
    ("form", "run", "count"),
    [
        *(("[{}*{}]", run, 2) for run in (" ", ",", "\t", "]")),
        ("[*{}]", "{},    ", (MAX_RECORD_LENGTH - 5) // 7 + 1),
        ('{"a": [\n* 1]}', ' [{"b": {}}],\n', 1),
    ],
)
def test_a_file(form, run, count):
    records = find_records(io.StringIO(stretched(form, run, MAX_RECORD_LENGTH))).records
    assert sum(1 for _ in records) == count


def test_a_label_is_sought_in_a_line_far_past_the_limit(monkeypatch):
    """At the limit itself, a quadratic search for a label ends within the timeout."""
    monkeypatch.setattr("upcard.formats.boards.MAX_BOARD_LENGTH", 1 << 20)
    with pytest.raises(UpcardError, match="not a card"):
        read_board(stretched("a*b", " ", 1 << 20), GAMES["freecell"])
