"""`upcard advise` and `upcard autoplay`."""

import json

import pytest
from support.command import call

import upcard
from upcard.rules import seen_pack


def test_advise_answers_each_record_and_names_a_bad_one(tmp_path):
    game = upcard.find_game("tripeaks")
    hidden = " ".join(seen_pack(game.cards(1), game.deal(1).play("s")))
    records = [
        {"game": "tripeaks", "number": 1, "moves": "s"},
        {"game": "tripeaks", "number": 1, "moves": "1-w"},
        {"game": "tripeaks", "cards": hidden, "moves": "s"},
    ]
    path = tmp_path / "records"
    path.write_text("\n".join(map(json.dumps, records)))
    outcome = call("advise", "--file", path, "--json", "--jobs", 1)
    known, refused, unknown = outcome.answers
    assert outcome.status == 1
    assert refused["error"].startswith("line 2")
    assert known == unknown | {"number": 1}
    assert known["move"] == known["line"].split()[0] == known["choices"][0]["move"]
    assert known["reason"] in call("advise", "--file", path, "--jobs", 1).out


def test_autoplay_gives_lines_that_replay_and_a_summary_that_counts_them():
    command = ("autoplay", "tripeaks", "1-3", "--option", "peaks=shown", "--jobs", 1, "--json")
    games = call(*command).answers
    assert [each["number"] for each in games] == [1, 2, 3]
    for each in games:
        end = upcard.replay("tripeaks", each["number"], each["line"], options=each["options"])
        assert end.won == each["won"]
    [summary] = call(*command, "--summary").answers
    assert (summary["deals"], summary["won"]) == (3, sum(each["won"] for each in games))
    assert summary["interval"][0] <= summary["won"] / 3 <= summary["interval"][1]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["autoplay", "patience", "1"], "patience"),
        (["autoplay", "tripeaks", "9-2"], "backwards"),
        (["autoplay", "tripeaks", "1", "--option", "wrap=maybe"], "maybe"),
        (["advise", "tripeaks"], "one source"),
        (["advise", "tripeaks", "1", "--seconds", "0"], "--seconds"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(arguments, named):
    outcome = call(*arguments)
    assert outcome.status == 2
    assert named in outcome.err
