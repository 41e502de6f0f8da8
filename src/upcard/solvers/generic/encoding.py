"""Any game's rules and positions, as the kernels see them.

The cards of the position's piles, in order, have ids from `FIRST_CARD`. A *table* says only what
each lies on: another card, or a marker such as `CELL`. That is the whole key of a state. It needs
no sorting, since cells and columns have no order in it, and moving a group of cards changes one
byte. Columns are numbered only while the stock has yet to deal to them.

The stock and the waste are one row, the *talon*, whose order never changes.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.rules import Card, Game, Position
from upcard.rules.cards import KING, PACK, SUITS, UNKNOWN
from upcard.rules.engine import parents

Record: TypeAlias = Any
"""One element of a structured array, whose fields Numba reads as attributes."""

# The first bytes of `under` are not cards.
NEXT = 1
"""The place in the talon of the stock's top card."""
REDEALS = 2
"""How many are left, where they are limited."""
WASTE_RANK = 3
"""Where cards are played onto the waste."""
NONE = 0
FIRST_CARD = 4
MOST_CARDS = 104
MOST_COLUMNS = 12
MOST_PLACES = 62

# What a card can lie on, besides a card.
COLUMN = FIRST_CARD + MOST_CARDS
NUMBERED_COLUMN = COLUMN + 1
CELL, TALON, RESERVE, PLACE, HOME = range(NUMBERED_COLUMN + MOST_COLUMNS, 126)
FACE_DOWN = 128
"""Added to any of these."""
WHERE = FACE_DOWN - 1

# Kinds of foundation.
NO_FOUNDATIONS, SUIT_FOUNDATIONS, RUNS, PAIRS = range(4)

_IDS = 112

TABLE = np.dtype(
    {
        "names": ["words", "under", "above", "top", "bottom", "heights", "left", "in_cells"],
        "formats": [
            (np.uint64, _IDS // 8),  # The bytes of `under`, to copy and compare.
            (np.uint8, _IDS),
            (np.uint8, _IDS),
            (np.uint8, MOST_COLUMNS),
            (np.uint8, MOST_COLUMNS),
            (np.uint8, (len(SUITS), 2)),  # A pack's missing second foundations count as full.
            np.int32,  # Cards that must still go.
            np.int32,
        ],
        "offsets": [0, 0, 112, 224, 236, 248, 256, 260],
        "itemsize": 264,
    },
    align=True,
)

_FLAGS = (
    "builds builds_in_suit alternates carries_any kings_only supermoves take_back twins "
    "plays_to_waste wrap deals_to_tableau strict top_in_play unlimited folds_draws clears_all "
    "one_parent splits_freely equal_parents whole_runs"
)
_COUNTS = "end words columns cells places reserve_size talon_size draw kind"

RULES = np.dtype(
    [
        # By card. Masks have a bit for each card of one pack, so two twins share a bit.
        ("bit", np.int64, _IDS),
        ("parents", np.int64, _IDS),
        ("run_parents", np.int64, _IDS),
        ("lower_in_suit", np.int64, _IDS),
        ("lower", np.int64, _IDS),
        ("covers", np.int64, MOST_PLACES),
        *((name, np.int64) for name in _COUNTS.split()),
        ("rank", np.uint8, _IDS),
        ("suit", np.uint8, _IDS),
        ("height", np.uint8, _IDS),  # How many cards go home before it.
        ("parent", np.uint8, _IDS),  # Where a card has only one.
        ("talon", np.uint8, _IDS),
        ("reserve", np.uint8, _IDS),
        ("place", np.uint8, MOST_PLACES),
        *((name, np.bool_) for name in _FLAGS.split()),
    ],
    align=True,
)
_BY_CARD = ("bit", "parents", "run_parents", "lower_in_suit", "lower", "rank", "suit", "height")


class Encoded(NamedTuple):
    rules: Record
    under: NDArray[np.uint8]


def can_encode(game: Game) -> bool:
    rules = game.rules
    return (
        len(game.pack) <= MOST_CARDS
        and rules.tableau.piles <= (MOST_PLACES if rules.tableau.places else MOST_COLUMNS)
        and (rules.foundations.kind != "suits" or rules.pack.copies <= 2)
        and not (rules.waste.play and rules.stock and rules.stock.redeals)
    )


def encode(position: Position, hide_unseen: bool = False) -> Encoded:
    engine, state = position.game.engine, position.state
    blank, by_card = _tables(position.game, position.base)
    rules = blank.copy()[0]
    if hide_unseen:
        state.piles = [
            (UNKNOWN,) * n + pile[n:] for pile, n in zip(state.piles, state.unseen, strict=True)
        ]
    cards = [card for pile in state.piles for card in pile]
    end = FIRST_CARD + len(cards)
    for name, row in zip(_BY_CARD, by_card[[card.ordinal for card in cards]].T, strict=True):
        rules[name][FIRST_CARD:end] = row
    if rules["one_parent"] or rules["whole_runs"]:
        ids = {card.ordinal: at for at, card in enumerate(cards, FIRST_CARD) if card.rank}
        rules["parent"][FIRST_CARD:end] = [ids.get(card.ordinal + 4, NONE) for card in cards]

    under, ids_in = [NONE] * FIRST_CARD, []
    numbered = bool(rules["deals_to_tableau"] and state.piles[engine.stock])
    for pile, pile_cards in enumerate(state.piles):
        ids_in.append(range(len(under), len(under) + len(pile_cards)))
        for depth, card_id in enumerate(ids_in[-1]):
            if pile >= engine.columns:
                where = _marker(position, pile)
            else:
                where = card_id - 1 if depth else NUMBERED_COLUMN + pile if numbered else COLUMN
            hidden = depth < state.unseen[pile] and pile < engine.columns
            under.append(where + FACE_DOWN * hidden)

    waste = () if rules["plays_to_waste"] else ids_in[engine.waste]
    talon = [*waste, *reversed(ids_in[engine.stock])]
    places = [ids[0] if ids else NONE for ids in ids_in[: len(engine.covers)]]
    for name, row in (("talon", talon), ("reserve", ids_in[engine.reserve]), ("place", places)):
        rules[name][: len(row)] = row
    rules["talon_size"], rules["reserve_size"] = len(talon), len(position.reserve)
    under[NEXT], under[REDEALS] = len(waste), position.redeals_left or 0
    under[WASTE_RANK] = position.waste[-1].rank if rules["plays_to_waste"] else NONE
    return Encoded(rules, np.array(under + [NONE] * (_IDS - end), np.uint8))


def _marker(position: Position, pile: int) -> int:
    engine = position.game.engine
    if pile < engine.reserve:
        return CELL if pile in engine.cells else PLACE
    if pile >= engine.home or (pile == engine.waste and engine.rules.waste.play):
        return HOME
    return RESERVE if pile == engine.reserve else TALON


@cache
def _tables(game: Game, base: int) -> tuple[Record, Record]:
    """The rules without a position's cards, and each card's row of `_BY_CARD`."""
    spec, engine = game.rules, game.engine
    tableau, stock, kind = spec.tableau, spec.stock, spec.foundations.kind
    unlimited = bool(stock and stock.redeals == "unlimited")
    only_place = (tableau.build, tableau.empty, spec.pack.copies) == ("suit", "king", 1)
    fields = {
        "end": FIRST_CARD + len(game.pack),
        "words": -(-(FIRST_CARD + len(game.pack)) // 8),
        "columns": engine.columns,
        "cells": spec.cells,
        "places": len(tableau.places),
        "draw": stock.draw if stock else 0,
        "kind": ("none", "suits", "runs", "pairs").index(kind),
        "builds": tableau.build != "none",
        "builds_in_suit": tableau.build in ("suit", "none"),
        "kings_only": tableau.empty == "king",
        "supermoves": tableau.supermoves,
        "take_back": spec.foundations.take_back,
        "alternates": tableau.build == "alternate",
        "carries_any": tableau.group == "any",
        "plays_to_waste": spec.waste.play,
        "wrap": spec.waste.wrap,
        "deals_to_tableau": bool(stock and stock.to == "tableau"),
        "strict": bool(stock and stock.deal == "strict"),
        "top_in_play": bool(stock and stock.top_in_play),
        "unlimited": unlimited,
        "folds_draws": bool(unlimited and kind != "pairs" and stock and not stock.top_in_play),
        "twins": spec.pack.copies > 1,
        "clears_all": spec.clear == "all",
        "one_parent": kind == "runs" and spec.clear == "all" and only_place and not spec.cells,
        "splits_freely": kind == "suits"
        and tableau.group in (tableau.build, "any")
        and tableau.build != "any"
        and not (tableau.supermoves or spec.cells or (stock and stock.to == "tableau")),
        "whole_runs": kind == "suits"
        and only_place
        and (tableau.group, tableau.supermoves, spec.clear) == ("suit", True, "all")
        and not (stock or spec.has_reserve or spec.deals_base or spec.foundations.take_back),
    }
    alternating = (tableau.group, spec.pack.copies) == ("alternate", 1)
    fields["equal_parents"] = fields["splits_freely"] and alternating
    rules = np.zeros(1, RULES)
    for name, value in fields.items():
        rules[name] = value
    rules["covers"][0, : len(engine.covers)] = [sum(1 << at for at in c) for c in engine.covers]

    def mask(cards: Any) -> int:
        return sum(1 << card.ordinal for card in cards)

    def height(card: Card) -> int:
        return (card.rank - base) % KING

    rows = [
        (
            1 << card.ordinal,
            mask(parents(tableau.build, base)[card]),
            mask(parents(tableau.build if tableau.group == "any" else tableau.group, base)[card]),
            mask(each for each in PACK if height(each) < height(card) and each.suit == card.suit),
            mask(each for each in PACK if height(each) < height(card)),
            card.rank,
            SUITS.index(card.suit),
            height(card),
        )
        for card in PACK
    ]
    assert UNKNOWN.ordinal == len(rows)
    return rules, np.array([*rows, (0, 0, 0, 0, 0, 0, 0, KING + 1)], np.int64)
