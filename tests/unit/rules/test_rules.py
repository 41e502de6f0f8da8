"""The corners of each game's rules."""

import pytest
from support.positions import laid_out

import upcard
from upcard import IllegalMoveError, MalformedMoveError, Status
from upcard.rules.cards import PACK, parse_cards

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def pack_with(**places):
    """One pack with the given cards at the given places, as in p29="AS"."""
    wanted = {int(place[1:]) - 1: card for place, card in places.items()}
    rest = iter(card for card in PACK if card not in wanted.values())
    return [wanted.get(index) or next(rest) for index in range(52)]


def test_tripeaks_wraps_turns_round_and_counts_streaks():
    start = upcard.deal("tripeaks", pack_with(p29="KS", p19="AH", p20="2D", p21="AD", p22="KH"))
    run = start.replay("19-w 20-w 21-w 22-w")
    assert run.figures() == {"streak": 4, "best_streak": 4, "points": 100}
    assert run.play("s").figures() == {"streak": 0, "best_streak": 4, "points": 100}
    assert start.piles()["10"].face_down == 1
    assert run.piles()["10"].face_down == 0


def test_tripeaks_has_one_pass():
    with pytest.raises(IllegalMoveError, match="only one pass") as refusal:
        upcard.replay("tripeaks", 1, ["s"] * 24)
    assert refusal.value.at == 24


def test_spider_moves_only_runs_of_one_suit():
    position = laid_out("spider-2", "8S 7H 6H", "9H", "8S")
    assert "1-3x2" in position.legal_moves()
    with pytest.raises(IllegalMoveError, match="one suit"):
        position.play("1-2x3")


def test_spider_does_not_deal_onto_an_empty_column():
    position = laid_out("spider-1", *["5S"] * 6, "", *["5S"] * 3, stock="AS " * 10)
    with pytest.raises(IllegalMoveError, match="column 7 is empty"):
        position.play("s")


def test_a_deal_that_completes_a_spider_run_scores_and_turns_a_card():
    position = laid_out(
        "spider-2", f"4H {KING_TO_TWO}", *["5H"] * 9, stock="AS " * 10, face_down=(1,) + (0,) * 9
    ).play("s")
    assert (position.count, position.figures()["score"]) == (1, 599)
    assert position.piles()["1"] == (("4H",), 0)


def test_the_last_spider_run_wins():
    home = parse_cards(f"{KING_TO_TWO} AS " * 7)
    end = laid_out("spider-1", KING_TO_TWO, "AS", home=home).play("2-1")
    assert (end.status, end.figures()["score"]) == (Status.WON, 1299)


@pytest.mark.parametrize(
    ("move", "points"), [("w-1", 5), ("2-h", 15), ("hH-3", -15), ("4-5", 0), ("s", 0)]
)
def test_klondike_scores(move, points):
    position = laid_out(
        "klondike-1",
        *("8S", "9D AS", "3C", "KD"),
        face_down=(0, 1, 0, 0, 0, 0, 0),
        stock="JC",
        waste="7H",
        home=(0, 0, 2, 0),
        score=50,
    )
    assert position.play(move).figures()["score"] == 50 + points


@pytest.mark.parametrize(("game", "score"), [("klondike-1", 0), ("klondike-3", 40)])
def test_a_klondike_redeal_keeps_the_order_and_costs_only_in_draw_one(game, score):
    position = laid_out(game, waste="2C 9H 4S JD", score=40).play("s")
    assert (position.stock, position.figures()["score"]) == (("2C", "9H", "4S", "JD"), score)


@pytest.mark.parametrize("loop", ["hH-2 2-h", "1-3x2 3-1x2"])
def test_no_klondike_loop_gains_points(loop):
    position = laid_out("klondike-3", "KS QH", "3C", home=(0, 0, 2, 0), score=100)
    assert position.replay(f"{loop} " * 5).figures()["score"] <= 100


def test_freecell_counts_empty_columns_but_not_the_target():
    run = "9H 8S 7H 6S 5H"
    position = laid_out("freecell", f"TC {run}", "TS", *["KD"] * 4, cells=(*PACK[:3], None))
    assert position.play("1-2x5").count == 1
    assert position.play("1-7x4").count == 1
    with pytest.raises(IllegalMoveError, match="only 4 can move"):
        position.play("1-7x5")


def test_nothing_comes_back_from_home_in_freecell():
    with pytest.raises(IllegalMoveError, match="nothing comes back"):
        laid_out("freecell", "2H", home=(0, 0, 0, 1)).play("hS-1")


def test_pyramid_pairs_stock_with_waste_in_either_order():
    position = upcard.replay("pyramid", pack_with(p29="6H", p30="7S", p31="KD"), "s")
    assert position.play("s-w") == position.play("w-s")
    assert position.replay("s-w s-h").piles()["h"].cards == ("7S", "6H", "KD")


def test_pyramid_has_two_redeals():
    with pytest.raises(IllegalMoveError, match="no redeals") as refusal:
        upcard.replay("pyramid", 1, ["s"] * 80)
    assert refusal.value.at == 3 * 24 + 2 + 1


@pytest.mark.parametrize("text", ["", "4", "4-", "0-1", "4-7x0", "4>7", "draw", "4-7\n"])
def test_text_that_is_no_move_is_malformed_not_illegal(text):
    with pytest.raises(MalformedMoveError):
        upcard.deal("spider", 1).play(text)
