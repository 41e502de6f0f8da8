"""The best few plans, what another move gives up, and the blunders that are known ahead."""

import re
from itertools import count, islice
from pathlib import Path

import pytest
from support.true_comparisons import check_comparison, people_at_play
from support.true_steps import check_steps

import upcard
from upcard import GAMES, Observation
from upcard.coach.analysis import analyse
from upcard.coach.analysis.blunders import blunders
from upcard.coach.comparison import compare
from upcard.coach.comparison.habits import RULES, UNEXPLAINED
from upcard.players.planning import fresh_plan
from upcard.rules import shows_card

LIGHT = 1 / 64
KINDS = ["tripeaks", "golf", "pyramid", "spider-2", "klondike-3", "freecell", "yukon"]


@pytest.mark.parametrize("name", KINDS)
def test_what_is_said_of_peoples_moves_is_true(name):
    said = set()
    for position, move in islice(people_at_play(GAMES[name], count(), every=3), 30):
        if (line := fresh_plan(position, LIGHT).line) and line[0] != move:
            comparison = compare(position, move, line, 0.1, LIGHT)
            found = [*check_steps(position, line), *check_comparison(position, move, comparison)]
            assert all(holds for _, holds in found), (found, position.record(), move)
            said.add(comparison.reason.code)
    assert said - {UNEXPLAINED}


@pytest.mark.parametrize("name", KINDS)
def test_plans_are_legal_and_differ_and_the_hint_leads(name):
    for position, move in islice(people_at_play(GAMES[name], count(), every=9), 3):
        seen = Observation(position)
        found = analyse(seen, move).record()
        moves, chances = ([each[key] for each in found["choices"]] for key in ("move", "chance"))
        assert move in moves
        assert len(set(moves)) == len(moves) <= 4
        assert chances == sorted(chances, reverse=True)
        assert upcard.advise(seen, choices=False).move in (moves[0], None)
        assert ("comparison" in found) == (move != moves[0])
        for choice in found["choices"]:
            *before, last = line = choice["line"].split()
            assert not shows_card(position, position.replay(before))
            assert last in position.replay(before).legal_moves()
            assert (line[0], len(line)) == (choice["move"], len(choice["steps"]))


ONE_GAP = {
    "1": "KH QH JH 7H 6S 5H 4S KS QS JS TS",
    "2": "?? ?? ?? ?? KH QS JS TS 9H 8H 7H 6H 5H 4H 3H 2H QH JH TH 9H 3H 2H AH",
    "4": "?? ?? ?? ?? 3S 2H",
    "5": "6S KH",
    "6": "?? ?? ?? ?? JS TS 9S 8S 7S 2S 9S 8S 7S 6S 5S 4S 3S 2S KS QS",
    "7": "?? ?? ?? 9H 8H 7S",
    "8": "2S AS TS 9S 8H 7H 6H",
    "9": "?? ?? ?? 7S 6S 5S 4S 3S 2S AS",
    "10": "?? ?? ?? ?? AS JH TH 9H 8H 7H 6H 5H 4H 3H 2H KS QS JS 6H",
}
THREE_AT_A_TIME = {
    "1": "KC QD JC TH 9C",
    "2": "KH",
    "4": "?? ?? JS TD 9S 8H 7C",
    "5": "?? 5S 4H 3C",
    "6": "KD QC JH TC 9H 8C 7D 6C",
    "7": "?? 9D",
    "h": "2C 3D AH 4S",
    "s": "4D 4C 7H KS",
    "w": "5C 5H 7S 5D JD QH 8S 8D 6S TS QS",
}
ONE_CELL = {
    "1": "JD QC 9H 8D 5D JC KS QH JS TD",
    "2": "9S QD 9C 3C 8C 7H 6C",
    "4": "5H AH 2D AD 5S",
    "3": "QS 6D 4H JH 2C 4C TS 9D 8S",
    "5": "7C 6S 6H 4D 3S 2H",
    "6": "3D 7D 5C 4S 3H",
    "7": "8H 7S",
    "8": "2S TH KC",
    "a": "KD",
    "b": "KH",
    "d": "TC",
    "h": "AC AS",
}
BLUNDERS = [
    (
        GAMES["spider-2"].position(ONE_GAP),
        "9-3x7",
        "fills_column",
        "7♠ (column 9) fills your only empty column for good. The better plan ",
    ),
    (
        GAMES["klondike-3"].position(THREE_AT_A_TIME, redeals_used=1),
        "w-2",
        "stock_order",
        "Playing Q♠ shifts the stock, so that K♠ no longer comes up.",
    ),
    (
        GAMES["freecell"].position(ONE_CELL),
        "8-c",
        "fills_cell",
        "K♣ takes the last free cell. The better plan needs every cell to get A♦ home.",
    ),
    (
        GAMES["pyramid"].position({"1": "JD", "2": "2H", "3": "JS", "w": "2D"}),
        "3-w",
        "strands_card",
        "Pairing J♠ with 2♦ leaves J♦ no partner that it can reach.",
    ),
]


@pytest.mark.parametrize(
    ("position", "move", "habit", "words"), BLUNDERS, ids=[b[2] for b in BLUNDERS]
)
def test_a_blunder_is_known_ahead_and_told_by_what_it_gives_up(position, move, habit, words):
    found = analyse(Observation(position), move).record()
    assert (found["code"], found["choices"][-1]["move"]) == (habit, move)
    assert found["comparison"].startswith(words)
    assert found["comparison"].endswith(found["rule"])
    warned = {each.move: each.warning for each in blunders(Observation(position))}
    assert found["choices"][0]["move"] not in warned
    assert str(warned[move]) == f"{words.partition('. ')[0].rstrip('.')}. Play it anyway?"


def test_a_move_that_is_taken_back_is_not_called_good():
    seen = Observation(GAMES["freecell"].deal(1), "1-a")
    assert [analyse(seen, move).record()["code"] for move in ("a-b", "8-b")] == [
        "marks_time",
        "as_good",
    ]


def test_the_statistics_give_every_habit_its_rule():
    script = (Path(upcard.__file__).parent / "client/js/stats/habits.js").read_text()
    rules = dict(re.findall(r'(\w+): \[\s*t\("[^"]+"\),\s*t\("([^"]+)"\)', script))
    assert rules.pop(UNEXPLAINED)
    assert rules == {habit: str(rule) for habit, rule in RULES.items()}


def test_a_card_that_comes_back_from_home_for_nothing_is_not_called_good():
    start = GAMES["klondike-1"].deal(1)
    seen = Observation(start, upcard.autoplay(start, 1 / 16).line[:60])
    move = next(move for move in seen.position.legal_moves() if move.startswith("h"))
    assert analyse(seen, move).record()["code"] == "marks_time"
