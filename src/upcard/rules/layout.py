"""A game's piles, and the cards in them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import zip_longest

from upcard.rules.cards import ACE, KING, SUIT_CARDS, SUITS, Card, Cards
from upcard.rules.notation import CELLS, HOME, RESERVE, STOCK, WASTE
from upcard.rules.spec import DealStep, Rules


@dataclass(slots=True)
class State:
    """What the engine changes as it plays. A `Position` keeps one that no longer changes."""

    piles: list[Cards]
    """Each from bottom to top, numbered as in `Layout`."""
    unseen: list[int]
    """For each pile, how many of its lowest cards have never been face up."""
    base: int = ACE
    """The lowest rank."""
    redeals_used: int = 0
    count: int = 0
    score: int = 0
    streak: int = 0
    best_streak: int = 0
    points: int = 0

    def copy(self) -> State:
        return State(
            self.piles.copy(),
            self.unseen.copy(),
            self.base,
            self.redeals_used,
            self.count,
            self.score,
            self.streak,
            self.best_streak,
            self.points,
        )


class Layout:
    """Numbers the piles: the tableau, the cells, the reserve, the stock, the waste, then home.

    Every game has all of them. Those that it does not use stay empty, and are not in `index`.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tableau = range(rules.tableau.piles)
        self.cells = range(len(self.tableau), len(self.tableau) + rules.cells)
        self.reserve, self.stock, self.waste, self.home = range(
            self.cells.stop, self.cells.stop + 4
        )
        self.covers = rules.tableau.covers
        names = [
            *(str(pile + 1) for pile in self.tableau),
            *CELLS[: rules.cells],
            RESERVE if rules.has_reserve else "",
            STOCK if rules.stock else "",
            WASTE if rules.has_waste else "",
            *_home_names(rules),
        ]
        self.names = names
        self.index = {name: pile for pile, name in enumerate(names) if name}
        self.foundations = {
            suit: [pile for pile, name in enumerate(names) if name.startswith(HOME + suit)]
            for suit in SUITS
        }

        dealt = [pile for step in rules.deal for pile in self._piles_dealt_to(step)]
        size = KING * len(rules.pack.suits) * rules.pack.copies
        order = [
            *enumerate(dealt),
            *((at, self.stock) for at in range(size - 1, len(dealt) - 1, -1)),
        ]
        self.dealt = [[at for at, to in order if to == pile] for pile in range(len(names))]
        """For each pile, the places in the pack of the cards that it is dealt, bottom first."""
        self._unseen = [self._unseen_at_first(pile) for pile in range(len(names))]

    def deal(self, cards: Cards) -> State:
        piles = [tuple([cards[at] for at in places]) for places in self.dealt]
        state = State(piles, self._unseen.copy())
        if first := piles[self.home]:
            piles[self.home] = ()
            # A pack with this card unknown is refused as soon as it has been dealt.
            piles[self.foundations.get(first[0].suit, [self.home])[0]] = first
            state.base = first[0].rank or ACE
        return state

    def face_down(self, state: State, pile: int) -> int:
        """A redealt stock lies face down although its cards have been seen."""
        if pile != self.stock or self.rules.stock is None:
            return state.unseen[pile]
        return max(0, len(state.piles[pile]) - self.rules.stock.top_in_play)

    def is_covered(self, state: State, pile: int) -> bool:
        if pile < len(self.covers):
            for cover in self.covers[pile]:
                if state.piles[cover]:
                    return True
        return False

    def _piles_dealt_to(self, step: DealStep) -> list[int]:
        piles = {
            "tableau": self.tableau,
            "cells": self.cells,
            "reserve": [self.reserve],
            "waste": [self.waste],
            "foundations": [self.home],
        }[step.to]
        if isinstance(step.cards, int):
            return [piles[at % len(piles)] for at in range(step.cards)]
        columns = [[pile] * count for pile, count in zip(piles, step.cards, strict=True)]
        return [pile for row in zip_longest(*columns) for pile in row if pile is not None]

    def _unseen_at_first(self, pile: int) -> int:
        tableau, stock, size = self.rules.tableau, self.rules.stock, len(self.dealt[pile])
        if pile < len(tableau.face_down):
            return tableau.face_down[pile]
        if pile < len(self.covers):
            return int(tableau.covered == "hidden" and bool(self.covers[pile]))
        if pile == self.stock and stock:
            return size - stock.top_in_play
        return max(0, size - 1) if pile == self.reserve else 0


def foundation_order(suit: str, base: int) -> tuple[Card, ...]:
    """A suit's cards in the order that they go home."""
    return SUIT_CARDS[suit][base - 1 :] + SUIT_CARDS[suit][: base - 1]


def _home_names(rules: Rules) -> list[str]:
    if rules.foundations.kind != "suits":
        return ["" if rules.foundations.kind == "none" else HOME]
    copies = ["", *map(str, range(2, rules.pack.copies + 1))]
    return [HOME + suit + copy for suit in rules.pack.suits for copy in copies]
