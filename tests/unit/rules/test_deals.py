"""Deal numbers and packs."""

import hashlib
from collections import Counter

import pytest

import upcard
from upcard import GAMES, DealError
from upcard.rules.shuffle import shuffle

# How deal 1 begins, and a digest of deals 1, 2, 617 and a very high one. These may never change.
FROZEN = {
    "tripeaks": ("5S 3C 5C 9D 6C JS 6S 5H", "ed9808e4f2cadb76"),
    "spider-1": ("6S 7S JS 8S KS 7S 6S 8S", "e60208f409e4d454"),
    "spider-2": ("3S 4H 6H 4S KS TS TH 4S", "3f39b46c7f6e2946"),
    "spider-4": ("8S 9C 3H 2S KS 5S QC 2S", "4432c24c8d86da33"),
    "klondike-1": ("5S 3C 5C 9D 6C JS 6S 5H", "ed9808e4f2cadb76"),
    "klondike-3": ("5S 3C 5C 9D 6C JS 6S 5H", "ed9808e4f2cadb76"),
    "freecell": ("JD 2D 9H JC 5D 7H 7C 5H", "a9a0d2b32e58b438"),
    **dict.fromkeys(
        ("forty-thieves", "mrs-mop", "gypsy", "forty-and-eight", "double-klondike"),
        ("8S 9C 3H 2S KS 5S QC 2S", "4432c24c8d86da33"),
    ),
    **dict.fromkeys(
        [
            *("pyramid", "golf", "yukon", "scorpion", "canfield", "simple-simon", "spiderette"),
            *("easthaven", "beleaguered-castle", "streets-and-alleys", "fan", "king-albert"),
            *("thirty-six", "fortunes-favor", "black-hole", "bakers-dozen", "aces-up", "russian"),
        ],
        ("5S 3C 5C 9D 6C JS 6S 5H", "ed9808e4f2cadb76"),
    ),
    **dict.fromkeys(
        ("bakers-game", "eight-off", "seahaven"), ("JD 2D 9H JC 5D 7H 7C 5H", "a9a0d2b32e58b438")
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_number_never_changes(name):
    game = GAMES[name]
    high = 2**31 - 1 if game.rules.pack.shuffle == "microsoft" else 2**53 - 1
    cards = " ".join(card for n in (1, 2, 617, high) for card in game.cards(n))
    assert (cards[:23], hashlib.sha256(cards.encode()).hexdigest()[:16]) == FROZEN[name]


@pytest.mark.parametrize(
    ("number", "first"),
    [(3_000_000_000, "8D 4D 9H 9D 6H 9C 6C 8C"), (6_000_000_000, "2D 3D 4D KH TD QH 5C 6D")],
)
def test_high_freecell_numbers_are_those_of_freecell_pro(number, first):
    assert " ".join(GAMES["freecell"].cards(number)[:8]) == first


def test_the_shuffle_favours_no_order():
    counts = Counter(shuffle("abcd", number) for number in range(1, 24_001))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # the 99.9th percentile, with 23 degrees of freedom


@pytest.mark.parametrize(
    ("game", "number"),
    [("tripeaks", 0), ("tripeaks", 2**53), ("freecell", 2**33), ("spider", True)],
)
def test_a_number_out_of_range_is_refused(game, number):
    with pytest.raises(DealError, match="from 1 to"):
        upcard.deal(game, number)


def test_a_wrong_pack_names_the_cards():
    cards = ["KS" if card == "7H" else card for card in GAMES["pyramid"].cards(1)]
    with pytest.raises(DealError, match="missing 7H; doubled KS"):
        upcard.deal("pyramid", cards)
