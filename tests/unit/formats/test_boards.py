"""Other programs' boards, written here from our own deals."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import call
from support.positions import random_walk

from upcard import GAMES, UpcardError
from upcard.formats.boards import MAX_BOARD_LENGTH, read_board
from upcard.formats.records import parse_record

IN_COLUMNS = [game for game in GAMES.values() if game.engine.columns]
FREECELL = GAMES["freecell"]


def columns(position, face_down):
    return [
        [face_down(card) if at < hidden else card for at, card in enumerate(column)]
        for column, hidden in zip(position.tableau, position.face_down, strict=True)
    ]


def at_home(position):
    return [pile.cards for name, pile in position.piles().items() if name[0] == "h" and name[1:]]


def board_text(position):
    golf = position.game.rules.cleared.role == "waste"
    tops = [f"{pile[-1][1]}-{pile[-1][0]}" for pile in at_home(position) if pile]
    labelled = {
        "Foundations": position.waste[-1:] if golf else tops,
        "Freecells": [card or "-" for card in position.cells],
        "Talon": position.stock,
        "Waste": () if golf else position.waste,
        "Reserve": position.reserve,
    }
    lines = [f"{label}: {' '.join(cards)}" for label, cards in labelled.items() if cards]
    return "\n".join(lines + [" ".join(each) for each in columns(position, "<{}>".format)]) + "\n"


def solvitaire(position):
    golf = position.game.rules.cleared.role == "waste"
    fields = {
        "tableau piles": columns(position, lambda card: card[0] + card[1].lower()),
        "stock": position.stock[::-1],
        "cells": [card or "" for card in position.cells],
        "reserve": position.reserve,
        "foundations": at_home(position),
    }
    return json.dumps(
        fields | ({"hole": position.waste[-1]} if golf else {"waste": position.waste})
    )


def digits(game, number):
    return "".join(f"{card.rank:02}{'CDHS'.index(card.suit) + 1}" for card in game.cards(number))


@pytest.mark.parametrize("game", IN_COLUMNS, ids=lambda game: game.name)
@pytest.mark.parametrize("write", [board_text, solvitaire])
def test_a_written_position_reads_back(game, write):
    for position in random_walk(game, 6, steps=16)[0][::4]:
        if not position.redeals_used:
            assert read_board(write(position), game).start == position


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("T", "10").replace("10alon", "Talon").rstrip(),
        lambda text: "\n" + text.lower().replace("\n", "  \n") + "\n\n",
        lambda text: text.replace("\n", "\n\n"),
    ],
)
def test_a_board_reads_as_people_save_it(saved):
    position = GAMES["klondike-3"].deal(9)
    assert read_board(saved(board_text(position)), position.game).start == position


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_what_deal_prints_reads_back(game, flags):
    assert read_board(call("deal", game.name, 7, *flags).out, game).start == game.deal(7)


def test_digits_and_drawn_shapes_are_in_dealing_order():
    assert read_board(digits(GAMES["klondike-3"], 2), GAMES["klondike-3"]).cards == GAMES[
        "klondike-3"
    ].cards(2)
    cards = GAMES["tripeaks"].cards(2)
    drawn = (
        f"   {'  '.join(cards[:3])}\n {' '.join(cards[3:28])}\n{cards[28]}\n{' '.join(cards[29:])}"
    )
    assert read_board(drawn.lower(), GAMES["tripeaks"]).cards == cards


def rows(cards):
    return "\n".join(" ".join(cards[at : at + 8]) for at in range(0, len(cards), 8))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rows(FREECELL.cards(1)), "rows"),
        (" ".join(FREECELL.cards(1)), "one line"),
        (board_text(FREECELL.deal(1)).replace("AS", ""), "missing AS"),
        (board_text(FREECELL.deal(1)).replace("AS", "AH"), "AH is there too often"),
        (board_text(FREECELL.deal(1)) + "Pond: AS", "Pond"),
        (board_text(GAMES["seahaven"].deal(1)), "10 columns"),
        (digits(FREECELL, 1)[3:], "153 digits"),
        ("145" + digits(FREECELL, 1)[3:], "card 1, 145"),
        (" " * MAX_BOARD_LENGTH + "AS", "limit"),
        ("\n", "empty"),
    ],
    ids=lambda value: value[:16],
)
def test_a_wrong_or_ambiguous_board_names_its_cause(text, cause):
    with pytest.raises(UpcardError, match=cause):
        read_board(text, FREECELL)


def test_a_printed_deal_of_another_game_or_with_an_edited_table_is_refused():
    printed = call("deal", "freecell", 1).out
    with pytest.raises(UpcardError, match="not yukon"):
        read_board(printed, GAMES["yukon"])
    with pytest.raises(UpcardError, match="differ"):
        read_board(printed.replace("JD    2D", "2D    JD"), FREECELL)


def check_read_or_refused(text, game):
    try:
        position = read_board(text, game).play()
    except UpcardError as error:
        assert 0 < len(str(error)) < 400  # noqa: PT017
        return
    known = [card for pile in position.state.piles for card in pile if card != "??"]
    assert all(known.count(card) <= game.pack.count(card) for card in known)
    assert parse_record(position.record()).start == position


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_any_mangled_board_is_a_position_or_a_clear_error(game):
    chance, position = random.Random(game.name), random_walk(game, 3, steps=12)[0][-1]
    texts = [
        board_text(position),
        solvitaire(position),
        digits(game, 1),
        json.dumps(position.record()),
    ]
    scraps = ["", "??", "\n", ":", "<", "]", '"', "-", "0", "H-5", "AS", "null", "[[", "\0", "1e9"]
    for text in [*texts, call("deal", game.name, 1).out] * 12:
        at = chance.randrange(len(text))
        check_read_or_refused(
            text[:at] + chance.choice(scraps) + text[at + chance.randrange(4) :], game
        )


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "AS", "kh", "??", "[2C]", "10d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("1hsw"), inner),
    max_leaves=6,
)
KEYS = ["tableau piles", "stock", "cells", "hole", "foundations", "piles", "options", "base"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    text=st.text() | st.dictionaries(st.sampled_from(KEYS), JSON).map(json.dumps),
    game=st.sampled_from(list(GAMES.values())),
)
def test_any_text_is_a_position_or_a_clear_error(text, game):
    check_read_or_refused(text, game)


@pytest.mark.parametrize("board", ["Foundations: H-Q C-K D-K S-K\nKH", '{"piles": {"1": "KH"}}'])
@pytest.mark.parametrize("around", ["```text\n%s\n```", "// saved\n%s", "\ufeff# saved\n%s"])
def test_comments_and_fences_around_a_board_are_skipped(board, around):
    assert read_board(around % board, GAMES["freecell"]).start.legal_moves().count("1-h") == 1
