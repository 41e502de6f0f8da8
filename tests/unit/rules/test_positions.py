"""Options, and positions written as text."""

import pytest

import upcard
from upcard import GAMES, DealError, IllegalMoveError, OptionError, find_game
from upcard.formats.records import RecordError, parse_record
from upcard.rules import shows_card

HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"


def refusal(position, move):
    with pytest.raises(IllegalMoveError) as raised:
        position.play(move)
    return raised.value.code, raised.value.arguments


@pytest.mark.parametrize("value", [2, "2", " 2 ", 2.0])
def test_an_option_names_one_game_however_it_is_written(value):
    game = find_game("Klondike-3", {"redeals": value, "scoring": "standard"})
    assert game is find_game("klondike-3", {"redeals": 2})
    assert (game.key, game.daily) == ("klondike-3?redeals=2", False)
    assert game.cards(17) == game.default.cards(17)


@pytest.mark.parametrize(
    ("game", "options", "choices"),
    [
        ("klondike", {"redeals": 3}, "unlimited, 0, 1, 2"),
        ("klondike", {"redeals": True}, "unlimited, 0, 1, 2"),
        ("klondike", {"cells": 3}, "redeals, scoring"),
        ("yukon", {"wrap": True}, "it has none"),
    ],
)
def test_a_wrong_option_is_refused_with_the_choices(game, options, choices):
    with pytest.raises(OptionError, match=choices):
        find_game(game, options)


def test_vegas_pays_for_each_card_at_home_and_has_no_floor():
    game = find_game("klondike-1", {"scoring": "vegas"})
    assert game.deal(1).replay(["s"] * 26).figures() == {"score": -52}
    position = game.position({"1": "KH", "2": "KS"})
    scores = [position.replay(line).figures()["score"] for line in ("", "1-h", "hH-2")]
    assert scores == [198, 203, 193]


def test_limited_redeals_run_out():
    end = upcard.replay("klondike-3", 1, ["s"] * 17, options={"redeals": 1})
    assert (end.redeals_used, refusal(end, "s")[0]) == (1, "no_redeals")


def test_a_relaxed_stock_deals_onto_an_empty_column():
    piles = {"1": "KH QH JH", "s": "TH 9H 8H 7H 6H 5H 4H 3H 2H AH"}
    assert refusal(GAMES["spider-2"].position(piles), "s") == ("column_empty", {"pile": "2"})
    assert all(find_game("spider", {"deal": "relaxed"}).position(piles).play("s").tableau)


def test_pyramid_can_ask_for_the_stock_to_be_cleared():
    piles = {"1": "KH", "s": "KS"}
    assert GAMES["pyramid"].position(piles).play("1-h").won
    position = find_game("pyramid", {"clear": "all"}).position(piles).play("1-h")
    assert (position.won, position.play("s-h").won) == (False, True)


def test_tripeaks_points_grow_with_the_streak_and_the_peaks():
    position = GAMES["tripeaks"].position({"1": "2H", "2": "3H", "3": "4H", "w": "AS"})
    assert position.replay("1-w 2-w 3-w").figures()["points"] == 10 + 20 + 30 + 100 + 200 + 500


def test_golf_stops_at_the_ends_but_plays_a_queen_on_a_king():
    position = GAMES["golf"].position({"1": "QH", "2": "AH", "w": "KS"})
    assert position.legal_moves() == ["1-w"]


def test_canfield_wraps_from_its_base_and_refills_from_the_reserve():
    game = GAMES["canfield"]
    rest = " ".join(card for card in game.pack if card not in "AH KS 4C 5D 9C 9D")
    piles = {"1": "AH", "2": "KS", "3": "4C", "4": "5D", "r": "9C 9D", "s": rest}
    position = game.position(piles, base="5")
    assert position.play("2-1").tableau[:2] == (("AH", "KS"), ("9D",))
    assert position.play("4-h").piles()["hD"].cards == ("5D",)
    assert refusal(position, "3-4")[0] == "build_alternate"


def test_a_scorpion_run_leaves_once_it_is_uncovered():
    spades = HEARTS.replace("H", "S")
    assert GAMES["scorpion"].position({"1": f"{HEARTS} AH AS", "2": spades}).play("1-2").won


def test_forty_thieves_fills_both_foundations_of_a_suit():
    end = GAMES["forty-thieves"].position({"1": "KH KH QH"}).replay("1-h 1-h 1-h")
    assert (end.won, len(end.piles()["hH2"].cards)) == (True, 13)


@pytest.mark.parametrize(
    ("number", "cards"), [(3 * 10**9, "8D 4D 9H 9D 6H 9C"), (6 * 10**9, "2D 3D 4D KH TD QH")]
)
def test_freecell_pro_s_numbers(number, cards):
    assert " ".join(GAMES["freecell"].cards(number)).startswith(cards)


@pytest.mark.parametrize(
    ("game", "piles", "fault"),
    [
        ("freecell", {"1": "KH KH"}, "KH is there too often"),
        ("freecell", {"1": "JH KH"}, "missing QH"),
        ("freecell", {"1": "KH", "h": "KH"}, "KH is also home"),
        ("freecell", {"a": "KH QH"}, "holds one card"),
        ("freecell", {"e": "KH"}, "no pile 'e'"),
        ("klondike-1", {"1": "KH [QH] JH"}, "QH lies face down on a face-up card"),
        ("klondike-1", {"1": "?? KH"}, "say so in h"),
        ("klondike-1", {"1": "??", "h": "KC KD KS QH"}, "card 1 of pile 1 is ??"),
        ("spider-1", {"1": "KH"}, "not in this game's pack"),
        ("spider-1", {"1": "KS"}, "missing AS"),
        ("tripeaks", {"4": "KH", "w": "2C"}, "place 1 is empty"),
        ("tripeaks", {"1": "KH", "w": "2C", "s": "??"}, "list them in w"),
        ("pyramid", {"1": "5H"}, "too few partners"),
        ("canfield", {"1": "KH"}, '"base"'),
    ],
)
def test_a_position_that_no_pack_could_give_is_refused(game, piles, fault):
    with pytest.raises(DealError) as raised:
        GAMES[game].position(piles)
    assert fault in str(raised.value)


def test_unknown_cards_are_those_that_are_not_home():
    position = GAMES["klondike-1"].position({"1": "?? KH", "s": "??", "h": "KC KD QS JH"})
    assert upcard.Observation(position).unseen == ("QH", "KS")


def test_a_move_that_shows_an_unknown_card_names_its_place():
    cards = [*GAMES["klondike-3"].cards(1)[:30], *["??"] * 22]
    with pytest.raises(DealError, match=r"card 31 is \?\?, but move 1 shows it"):
        parse_record({"game": "klondike-3", "cards": cards, "moves": "s"}).observe()


def test_piles_stand_in_place_of_a_deal():
    with pytest.raises(RecordError, match="in place of"):
        parse_record({"game": "freecell", "number": 1, "piles": {"1": "KH"}})


def test_a_waste_may_be_unknown_under_its_top():
    game = find_game("klondike-3")
    start = game.position({"1": "?? TS", "w": "?? ?? 9D", "s": " ".join(["??"] * 47)})
    assert start.piles()["w"] == (("??", "??", "9D"), 2)
    assert start.record()["piles"]["w"] == "?? ?? 9D"
    played = start.play("w-1")
    assert (shows_card(start, played), played.figures()["score"]) == (True, 5)
    with pytest.raises(DealError, match=r"card 2 of pile w is \?\?, but move 1 shows it"):
        parse_record(start.record() | {"moves": "w-1"}).play()
    with pytest.raises(DealError, match="lies face up"):
        game.position({"w": "9D ??", "s": " ".join(["??"] * 50)})


def test_drawing_an_unknown_card_after_a_redeal_shows_it():
    start = find_game("klondike-1").position({"w": "?? QS", "h": "KC KD KH JS"})
    redealt = start.play("s")
    assert redealt.unseen_count == 0
    assert shows_card(redealt, redealt.play("s"))


def test_named_cards_are_taken_from_wherever_they_lie_and_the_rest_are_dealt_in_order():
    game = GAMES["fortunes-favor"]
    cards, start = game.cards(7), game.deal(7)
    rest = tuple(card for card in cards if card.rank != 1)
    assert (start.heights, sum(start.tableau, ()) + start.stock) == ((1, 1, 1, 1), rest)
    assert game.deal([*game.pack[:4], *rest]) == start
    with pytest.raises(DealError, match="lies face up"):
        game.deal(["??" if card == "AH" else card for card in cards])


def test_kings_sink_and_the_other_cards_keep_their_order():
    game = GAMES["bakers-dozen"]
    for at, column in enumerate(game.deal(5).tableau):
        dealt = game.cards(5)[at::13]
        assert column == (*(c for c in dealt if c[0] == "K"), *(c for c in dealt if c[0] != "K"))


def test_a_gap_fills_itself_from_the_waste_and_then_from_the_stock():
    piles = {
        str(at): card
        for at, card in enumerate(["9C", "TC", "JC", "QC", "KC", "9D", "TD", "JD", "QD", "KD"], 1)
    }
    start = GAMES["fortunes-favor"].position(
        piles | {"11": "JS", "12": "JH", "w": "KS", "s": "QS KH QH"}
    )
    assert start.replay("11-h 12-h").tableau[10:] == (("KS",), ("QH",))


def test_aces_up_discards_under_a_higher_top_card_and_is_won_with_the_aces_left():
    start = GAMES["aces-up"].position({"1": "AC KH", "2": "AD AH 2S", "3": "AS"})
    assert refusal(start, "1-h") == ("not_outranked", {"card": "KH"})
    assert refusal(start, "3-h") == ("ace_stays", {"card": "AS"})
    assert refusal(start, "1-3") == ("gaps_only", {})
    assert [start.replay(line).won for line in ("2-h", "2-h 1-h")] == [False, True]


def test_either_foundation_of_a_suit_gives_a_card_back():
    start = GAMES["gypsy"].position({"1": "KS KH", "2": "KH QH", "3": "KS QS", "4": "QH"})
    assert start.play("hS-1").piles()["hS2"].cards[-1] == "JS"
    assert start.play("hS2-2").tableau[1] == ("KH", "QH", "JS")
    level = start.play("3-h")
    assert level.play("hS-1") == level.play("hS2-1")


@pytest.mark.parametrize(
    ("name", "options", "piles", "move", "code"),
    [
        ("golf", {"kings": "stop"}, {"1": "QH", "w": "KS"}, "1-w", "king_stops"),
        ("bakers-dozen", {}, {"1": "QH KH"}, "1-2", "stays_empty"),
        ("king-albert", {}, {"1": "QH KH", "a": "KS"}, "1-b", "no_target"),
        ("thirty-six", {}, {"1": "QH KH"}, "1-2x2", "not_any_run"),
        ("klondike-1", {}, {"1": "KH QH"}, "1-2", "kings_only"),
        ("freecell", {}, {"1": "KH"}, "hS-1", "stays_home"),
    ],
)
def test_a_house_rule_refuses_its_move(name, options, piles, move, code):
    assert refusal(GAMES[name].with_options(options).position(piles), move)[0] == code


def test_only_whole_columns_move_where_the_option_says_so():
    piles = {"1": "KH QS", "2": "KD", "3": "QC", "4": "KS KC"}
    part, whole = (
        GAMES["canfield"].with_options({"runs": runs}).position(piles, base="A").legal_moves()
        for runs in ("part", "whole")
    )
    assert (set(part) - set(whole), "3-2" in whole) == ({"1-2"}, True)
