"""Every sentence of a plan is checked against the position, by other means than chose it."""

import random
from collections import Counter

import pytest
from support.positions import WITH_EACH_OPTION, laid_out, random_walk
from support.true_steps import STEPS, check_steps

from upcard.players.detours import without_detours
from upcard.players.reasons import explain, narrate
from upcard.rules import DAILY_GAMES, Observation, shows_card


def random_plans(game, seed):
    """Short lines, each up to a new card at most, from the positions of a careless game."""
    chance = random.Random(seed)
    for position in random_walk(game, seed, 90)[0][::2]:
        start = end = Observation(position).position
        line = []
        for _ in range(chance.choice([1, 2, 5])):
            if not shows_card(start, end) and (legal := end.legal_moves()):
                line.append(chance.choice(legal))
                end = end.play(line[-1])
        # A card that comes back from home is named without its place, even beside a twin.
        if line and not (game.rules.pack.copies > 1 and any(move[0] == "h" for move in line)):
            yield start, tuple(line)


def test_reasons_are_true_in_every_game():
    given = Counter()
    for seed, game in enumerate([*WITH_EACH_OPTION, *DAILY_GAMES.values()], 1):
        for start, line in random_plans(game, seed):
            for code, holds in check_steps(start, line):
                assert holds, (code, start.record(), line)
                given[code] += 1
    assert set(STEPS) - set(given) <= {code for code, *_ in RARE}


FULL = ["KD"] * 7
RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
RARE = [
    ("wins", laid_out("freecell", "KH QH", home=(13, 13, 11, 13)), "1-h 1-h"),
    ("finishes_run", laid_out("spider-4", RUN, "AS", "4H"), "2-1"),
    ("prepares_run", laid_out("spider-4", RUN, "AS 3H", "4H"), "2-3 2-1"),
    ("sorts", laid_out("spider-4", "", "KS 9S 3D", "TS"), "2-1 2-3"),
    ("sorts", laid_out("spider-4", "9H", "TH", "KS 9S 3D", *FULL[1:], "TS"), "1-2 3-1 3-10"),
    ("prepares_suit", laid_out("spider-4", "", "KS 9S 3D", "TS", "4C"), "2-1 2-3"),
    ("prepares_gap", laid_out("spider-4", "9S 3D", "TH", "4C"), "1-3 1-2"),
    ("fills_to_deal", laid_out("spider-4", "", "KS 9S", "2H", *FULL, stock="2C " * 10), "2-1 s"),
    ("lets_home", laid_out("freecell", "9C 3H", "9D 4H", "5C", home=(0, 0, 2, 0)), "1-h 2-h"),
    ("shifts_stock", laid_out("klondike-3", "8S", waste="2C 3C 7H", stock="4C 5C 9D"), "w-1 s s"),
    ("that_turns", laid_out("golf", "9C 6H", "5H", face_down=(1, 0), waste="4S"), "2-w 1-w"),
]


@pytest.mark.parametrize(("code", "start", "line"), RARE, ids=[code for code, *_ in RARE])
def test_a_rare_sentence_is_told_and_true(code, start, line):
    found = dict(check_steps(start, tuple(line.split())))
    assert code in found
    assert all(found.values())


def test_the_empty_column_gets_no_credit_for_a_move_that_was_legal_at_once():
    start = laid_out("spider-2", "", "KS 9S", "QS 5H", "6H")
    assert [str(step) for step in narrate(start, ("2-1", "3-4"))] == [
        "Put 9♠ in an empty column. That frees K♠.",
        "Put 5♥ on 6♥: cards of one suit move together.",
    ]


def test_each_step_has_its_own_sentence_and_twins_are_told_apart():
    start = laid_out("spider-2", "", "4S JS 8H", "QS 2H QS", "JS", "9H 9S")
    reason = explain(start, ("2-5", "2-3"))
    assert [str(step) for step in reason.steps] == [
        "You can put J♠ (column 2) on Q♠ (column 3, row 3), in suit."
        " Put 8♥ on 9♠. That frees J♠ (column 2).",
        "Put J♠ (column 2) on Q♠ (column 3, row 3): cards of one suit move together.",
    ]


def test_a_move_that_is_not_advised_is_not_praised():
    start = laid_out("spider-2", "5H", "6H", "KS", *FULL, stock="2S " * 10)
    told = (narrate(start, ("s",), advised=advised)[0].code for advised in (True, False))
    assert tuple(told) == ("deal", "deals")


@pytest.mark.parametrize(
    ("line", "direct"),
    [
        ("1-4 2-3 4-1", "2-3"),
        ("1-4 2-3 4-5", "1-5 2-3"),
        ("1-4 1-6 4-6", "1-4 1-6 4-6"),
        ("1-4 7-4 2-3 4-1x2", "7-1 2-3"),
    ],
    ids=["there and back", "by way of a gap", "needed", "with a card built on it"],
)
def test_detours_are_taken_out(line, direct):
    start = laid_out("spider-2", "KS 5S 4H", "2S 9H", "TH", "", "5H", "6S", "JS 3H")
    assert without_detours(start, tuple(line.split())) == tuple(direct.split())


def test_a_line_without_detours_ends_alike_and_shows_no_card_sooner():
    saved = 0
    for seed, game in enumerate(WITH_EACH_OPTION, 1):
        for start, line in random_plans(game, seed):
            direct = without_detours(start, line)
            end, wanted = start.replay(direct), start.replay(line)
            assert (end.piles(), end.unseen_count) == (wanted.piles(), wanted.unseen_count)
            assert not shows_card(start, start.replay(direct[:-1]))
            saved += len(line) - len(direct)
    assert saved > 50
