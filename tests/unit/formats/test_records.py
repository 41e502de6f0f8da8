import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import GAMES, UpcardError
from upcard.formats.records import (
    MAX_MOVES,
    MAX_RECORD_LENGTH,
    is_record,
    parse_record,
    read_record,
)

FREECELL = GAMES["freecell"]
CARDS = FREECELL.cards(617)
TEXT = " ".join(CARDS)
RECORD = json.dumps({"game": "freecell", "cards": TEXT})


@pytest.mark.parametrize(
    "fields",
    [
        {"number": 617},
        {"number": "617"},
        {"number": 617, "cards": ""},
        {"number": " ", "cards": TEXT},
        {"number": 617.0, "cards": None, "moves": None},
        {"cards": TEXT.lower(), "anything": ["else"]},
        {"cards": list(CARDS)},
        {"cards": TEXT, "number": 617},
    ],
)
def test_a_deal_can_be_named_in_many_ways(fields):
    assert parse_record({"game": "FreeCell", **fields}).cards == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "617",
        '"617",,',
        TEXT.replace("T", "10").replace("H", "♥"),
        f'"{TEXT}"',
        ";".join(f'"{card}"' for card in CARDS) + ";;",
        "\t".join(CARDS),
        "\ufeff" + RECORD,
        '"' + RECORD.replace('"', '""') + '",,',
    ],
)
def test_lines_are_read_as_people_and_spreadsheets_write_them(text):
    assert read_record(text, FREECELL).cards == CARDS


def test_a_records_own_game_comes_before_the_default():
    assert read_record(RECORD, GAMES["pyramid"]).game is FREECELL
    assert read_record('{"number": 1}', GAMES["pyramid"]).game is GAMES["pyramid"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": None, "number": 1}, 'needs a "game"'),
        ({"game": "chess", "number": 1}, "unknown game 'chess'"),
        ({}, 'needs "cards", a "number" or "piles"'),
        ({"number": 0}, "from 1 to 8589934591"),
        ({"number": True}, "whole number"),
        ({"number": 1.5}, "whole number"),
        ({"number": 1, "cards": TEXT}, "not those of freecell deal 1"),
        ({"cards": [*CARDS[:-1], CARDS[0]]}, f"missing {CARDS[-1]}; doubled {CARDS[0]}"),
        ({"cards": 7}, '"cards" must be text'),
        ({"number": 1, "moves": [1]}, '"moves" must be text'),
        ({"number": 1, "moves": "s " * (MAX_MOVES + 1)}, "past the limit of 100,000"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(fields, cause):
    with pytest.raises(UpcardError, match=cause):
        parse_record({"game": "freecell", **fields})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(TEXT, "name the game", id="plain"),
        pytest.param(RECORD[:-1], "not valid JSON at column", id="cut"),
        pytest.param(f"[{RECORD}]", "must hold records", id="list"),
        pytest.param('{"a": ' + "[" * 200_000, "nested too deeply", id="deep"),
        pytest.param('{"number": ' + "9" * 9000 + "}", "too long a number", id="digits"),
        pytest.param("x" * (MAX_RECORD_LENGTH + 1), "limit of 1,000,000", id="long"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(text, cause):
    with pytest.raises(UpcardError, match=cause):
        read_record(text)


@pytest.mark.parametrize(
    "text", ["", " \t", "# note", "// note", "```json", '"# a, b",,', ",,,", '"";""', "sep=;"]
)
def test_blank_lines_and_comments_are_not_records(text):
    assert not is_record(text)


ANYTHING = st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(st.sampled_from(["game", "number", "cards", "moves"]), ANYTHING), st.text())
def test_any_input_gives_a_whole_pack_or_a_refusal(fields, text):
    for line in (json.dumps(fields), text):
        with suppress(UpcardError):
            assert len(read_record(line, FREECELL).cards) == 52
