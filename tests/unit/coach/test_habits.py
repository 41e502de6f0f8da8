"""A mistake's kind is read from the moves, and the statistics have words for every kind."""

import re
from pathlib import Path

import pytest

import upcard
from upcard.coach.review import habits

CASES = [
    ("draws_early", "tripeaks", {"1": "5H", "s": "9C", "w": "4D"}, "s", "1-w"),
    ("plays_early", "tripeaks", {"1": "5H", "2": "9H", "s": "9C", "w": "4D"}, "1-w", "s"),
    ("short_chain", "golf", {"1": "5H", "2": "2H 3H", "3": "9C", "w": "4D"}, "1-w", "2-w 2-w"),
    ("wrong_card", "golf", {"1": "5H", "2": "3H", "w": "4D"}, "1-w", "2-w"),
    ("wrong_pair", "pyramid", {"2": "5H", "3": "5D", "1": "KC", "w": "8C 8D"}, "2-w", "3-w"),
    ("fills_cell", "freecell", {"1": "KH QC", "2": "KC QH"}, "1-a", "1-3"),
    ("fills_column", "freecell", {"1": "KH QC", "2": "KC QH"}, "1-3", "1-a"),
    ("home_early", "freecell", {"1": "KH QC", "2": "KC QH"}, "1-h", "1-a"),
]


@pytest.mark.parametrize(
    ("habit", "game", "piles", "played", "better"), CASES, ids=[c[0] for c in CASES]
)
def test_habits(habit, game, piles, played, better):
    position = upcard.find_game(game).position(piles)
    assert habits.habit_of(position, tuple(played.split()), tuple(better.split())) == habit


@pytest.mark.parametrize(
    ("habit", "played", "better"),
    [("deals_early", "s", "1-4"), ("off_suit", "3-9", "3-1")],
)
def test_spider(habit, played, better):
    position = upcard.replay("spider-2", 3, "s s")
    assert habits.habit_of(position, (played,), (better,)) == habit


def test_the_statistics_word_every_habit():
    source = Path(habits.__file__).read_text()
    codes = set(re.findall(r'(?:return|else) "(\w+)"', source))
    script = Path(upcard.__file__).parent / "client/js/stats/habits.js"
    assert set(re.findall(r"(\w+): \[\s*t\(", script.read_text())) == codes
    assert len(codes) > len(CASES)
