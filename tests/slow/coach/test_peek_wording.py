"""A hint's reason says what its move does, and gives no hidden card away."""

import re

import pytest
from support.coaching import random_game

from upcard import deal
from upcard.coach import peek
from upcard.coach.history import History
from upcard.pools import load_pool
from upcard.rules import DAILY_GAMES

RANKS = {"ace": "A", "10": "T", "jack": "J", "queen": "Q", "king": "K"}


@pytest.mark.parametrize(
    ("name", "number", "line", "reason"),
    [
        ("tripeaks", 3, "25-w 21-w", "keeps the streak going"),
        ("spider-2", 3, "s", "deals a new row"),
        ("spider-2", 3, "s s 1-4", "joins a run of one suit"),
        ("klondike-1", 3, "5-h", "turns up a card"),
        ("klondike-1", 141, "s s s s w-h", "sends the ace of "),
        ("klondike-1", 138, "7-h 3-6 7-4 2-7 5-2 1-4", "empties a column"),
        ("klondike-3", 1, "s " * 9, "turns the waste over for another pass"),
        ("freecell", 1, "1-a", "uncovers the 6 of diamonds"),
        ("freecell", 1, "6-a 6-b 6-h", "sends the ace of clubs home"),
        ("freecell", 1, "1-a 8-b a-8", "frees a cell"),
    ],
)
def test_reasons(name, number, line, reason):
    assert peek.reasons(deal(name, number), tuple(line.split()))[-1].startswith(reason)


def test_a_move_that_prepares_another_names_its_card():
    assert peek.reasons(deal("freecell", 1), ("6-a", "6-b", "6-h"))[1] == (
        "makes way for the ace of clubs"
    )


@pytest.mark.parametrize("game", DAILY_GAMES.values(), ids=DAILY_GAMES)
def test_every_move_has_a_reason_that_names_only_cards_in_view(game):
    for stored in load_pool(game).deals[:3]:
        start = game.deal(stored.number)
        assert peek.reasons(start, stored.line)[-1] == "wins the game"
        for line in (stored.line, tuple(random_game(start, 1))):
            positions = History(start, line).positions
            for position, reason in zip(positions[:-1], peek.reasons(start, line), strict=True):
                piles = position.piles().values()
                in_view = {card for pile in piles for card in pile.cards[pile.face_down :]}
                assert re.fullmatch(r"[a-z][a-z0-9 ]{4,60}", reason)
                for rank, suit in re.findall(r"the (\w+) of (\w)", reason):
                    assert RANKS.get(rank, rank) + suit.upper() in in_view
