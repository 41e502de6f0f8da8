"""Records are found in a file however it was saved."""

import io
import json
import random

import pytest
from support.command import call

from upcard import GAMES
from upcard.formats.files import InputError, find_records, open_text
from upcard.formats.records import MAX_RECORD_LENGTH

RECORDS = [{"game": "freecell", "number": number, "moves": ["1-a"]} for number in (1, 2, 3)]


def lines_of(text):
    return [tuple(line) for line in find_records(io.StringIO(text)).records]


@pytest.fixture
def replay(tmp_path):
    def run(content, *arguments):
        path = tmp_path / "deals"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return call("replay", *arguments, "--file", path, "--json")

    return run


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_encoding_and_line_end_gives_the_same_lines(tmp_path, encoding, newline):
    (tmp_path / "f").write_bytes(newline.join(["# mine", "A♠ 2♥", "", "617"]).encode(encoding))
    with open_text(str(tmp_path / "f")) as text:
        assert list(find_records(text).records) == [(2, "A♠ 2♥"), (4, "617")]


def test_bytes_that_are_not_text_spoil_only_their_line(replay):
    answers = replay(b"# caf\xe9\n\xff1\n2\n", "freecell").answers
    assert ["error" in answer for answer in answers] == [True, False]


def test_the_lines_after_an_overlong_one_keep_their_numbers():
    lines = lines_of("1\n" + "x" * 3 * MAX_RECORD_LENGTH + "\n\n2")
    assert [place for place, _ in lines] == [1, 2, 4]
    assert MAX_RECORD_LENGTH < len(lines[1][1]) < 2 * MAX_RECORD_LENGTH


def test_a_workbook_is_refused_as_a_whole(tmp_path):
    (tmp_path / "f").write_bytes(b"PK\x03\x04 and so on")
    with pytest.raises(InputError, match="save it as CSV"), open_text(str(tmp_path / "f")):
        pass


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps(RECORDS, indent=0),
        "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
        "[" + ", ".join(json.dumps(record, indent=1) for record in RECORDS) + "]",
        "[" + ",\n ".join(map(json.dumps, RECORDS)) + "]",
        json.dumps(RECORDS[0], indent=0) + "\n" + ",,\n".join(map(json.dumps, RECORDS[1:])),
        "\n".join(json.dumps(record, indent=4) for record in RECORDS),
        "My deals,,\ngame,number,moves\nfreecell,1,1-a\nfreecell,2,1-a\nfreecell,3,1-a",
        'Number;Moves\n1;"1-a"\n2;1-a\n3;1-a\n',
    ],
)
def test_lists_indented_records_and_sheets_read_like_lines(replay, text):
    outcome = replay(text, "freecell")
    assert [(each["number"], each["count"]) for each in outcome.answers] == [(1, 1), (2, 1), (3, 1)]
    assert outcome.status == 0


def test_a_header_over_cards_is_skipped_and_named(replay):
    header = ",".join(f"c{place}" for place in range(1, 53))
    outcome = replay(f"{header}\n{','.join(GAMES['pyramid'].cards(1))}", "pyramid")
    assert (outcome.status, len(outcome.answers)) == (0, 1)
    assert "line 1 is skipped as a header" in outcome.err


def test_a_header_is_a_warning_for_the_caller(capsys):
    found = find_records(io.StringIO("deal\n617"))
    assert (found.warnings, list(found.records)) == (
        ["line 1 is skipped as a header"],
        [(2, "617")],
    )
    assert capsys.readouterr().err == ""


def test_a_printed_record_comes_before_the_next_line_is_read():
    text = io.StringIO(json.dumps(RECORDS, indent=2))
    assert json.loads(next(find_records(text).records).text) == RECORDS[0]
    assert text.readline() == "  {\n"


def test_a_fault_in_a_list_spoils_only_its_record(replay):
    answers = replay(json.dumps(RECORDS, indent=2).replace('"number": 2', '"number" 2')).answers
    assert [answer.get("number") or answer["error"][:7] for answer in answers] == [1, "line 9:", 3]


def test_a_record_that_never_closes_spoils_only_itself(replay):
    answers = replay('{"game": "freecell",\n{"game": "freecell", "number": 2}').answers
    assert (answers[0]["error"][:7], answers[1]["number"]) == ("line 1:", 2)


@pytest.mark.parametrize("game", [(), ("freecell",)])
def test_a_board_gets_one_message_that_names_the_option(replay, game):
    outcome = replay("\n".join(map(" ".join, GAMES["freecell"].deal(1).tableau)), *game)
    assert (outcome.status, outcome.out, outcome.err.count("--board")) == (2, "", 1)


def test_an_option_outside_options_draws_a_warning(replay):
    outcome = replay('{"game": "klondike-1", "number": 1, "redeals": 0}')
    assert '"options"' in outcome.err
    assert '"options"' in outcome.answers[0]["warning"]


def test_the_answer_of_replay_reads_back_as_the_same_position(replay):
    first = replay('{"number": 4, "moves": "s s s"}', "canfield").answers[0]
    again = replay(json.dumps(first)).answers[0]
    assert [again[key] for key in ("piles", "base")] == [first["piles"], first["base"]]


def test_any_mangled_list_gives_an_answer_or_an_error_for_each_part(replay):
    chance, text = random.Random(1), json.dumps(RECORDS, indent=1)
    for _ in range(60):
        at = chance.randrange(len(text))
        mangled = text[:at] + chance.choice(["", "{", "]", '"', "\n", ","]) + text[at + 2 :]
        outcome = replay(mangled)
        assert outcome.answers
        assert outcome.status == any("error" in answer for answer in outcome.answers)
