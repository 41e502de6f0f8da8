"""What a rules file can say. Each class is one of its tables, and each default may be left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Link = Literal["none", "alternate", "suit", "any"]
"""Which card may lie on another, one rank lower: none, the other colour, its suit, or any suit."""


@dataclass(frozen=True)
class Pack:
    suits: str = "CDHS"
    copies: int = 1
    shuffle: Literal["splitmix", "microsoft"] = "splitmix"


@dataclass(frozen=True)
class DealStep:
    """The cards that no step deals are the stock. A card dealt home sets the lowest rank."""

    to: Literal["tableau", "cells", "reserve", "waste", "foundations"]
    cards: int | tuple[int, ...]
    """Dealt across, row by row: this many in all, or this many to each pile."""


class Place(NamedTuple):
    """Where a card of a shape lies. The places half a card to each side, a row down, cover it."""

    row: int
    x: int
    """In half cards from the left."""


@dataclass(frozen=True)
class Tableau:
    piles: int
    """How many columns. A shape has a pile for each place."""
    places: tuple[Place, ...] = ()
    """Drawn in the file as `shape`, with a # for each card."""
    covered: Literal["shown", "hidden"] = "shown"
    """How the covered cards of a shape lie."""
    face_down: tuple[int, ...] = ()
    build: Link = "none"
    group: Link = "none"
    """What moves together: a run linked like this or, with "any", any face-up cards."""
    empty: Literal["any", "king"] = "any"
    supermoves: bool = False
    """A run moves only as far as free cells and empty columns could carry it card by card."""

    @property
    def covers(self) -> tuple[tuple[int, ...], ...]:
        """For each place, counted from 0, the places that cover it."""
        return tuple(
            tuple(
                index
                for index, other in enumerate(self.places)
                if other.row == row + 1 and abs(other.x - x) == 1
            )
            for row, x in self.places
        )


@dataclass(frozen=True)
class Stock:
    to: Literal["waste", "tableau"] = "waste"
    draw: int = 1
    redeals: int | Literal["unlimited"] = 0
    top_in_play: bool = False
    deal: Literal["relaxed", "strict"] = "relaxed"
    """A strict stock does not deal to the tableau while a column is empty."""


@dataclass(frozen=True)
class Waste:
    play: bool = False
    """Cards are played onto the waste, one rank up or down, instead of from it."""
    wrap: bool = False
    """King and ace are neighbours there."""


@dataclass(frozen=True)
class Foundations:
    kind: Literal["none", "suits", "runs", "pairs"] = "none"
    """Suits build up card by card; runs of thirteen leave by themselves; pairs total 13."""
    take_back: bool = False


@dataclass(frozen=True)
class Score:
    start: int = 0
    floor: int | None = None
    move: int = 0
    home: int = 0
    from_home: int = 0
    run: int = 0
    waste_to_tableau: int = 0
    turn_up: int = 0
    redeal: int = 0
    balance: bool = False
    """The score is money, which carries over from game to game."""


@dataclass(frozen=True)
class Points:
    streak: int
    """For a card played to the waste, times the length of the streak."""
    peaks: tuple[int, ...]
    """For the first, second and later cards cleared from the shape's top row."""


@dataclass(frozen=True)
class Rules:
    """How one game plays, once its variant and options are applied."""

    pack: Pack
    deal: tuple[DealStep, ...]
    tableau: Tableau
    cells: int
    stock: Stock | None
    waste: Waste
    foundations: Foundations
    clear: Literal["all", "tableau"]
    """What must be empty to win."""
    score: Score | None
    points: Points | None

    @property
    def has_waste(self) -> bool:
        return self.stock is not None and self.stock.to == "waste"

    @property
    def has_reserve(self) -> bool:
        """A reserve shows only its top card, which fills an empty column by itself."""
        return any(step.to == "reserve" for step in self.deal)

    @property
    def deals_base(self) -> bool:
        return any(step.to == "foundations" for step in self.deal)


def read_rules(data: Mapping[str, Any]) -> Rules:
    """The rules in a decoded file. An unknown key is a `TypeError` that names it."""
    fields = {"cells": 0, "clear": "all", "stock": None, "score": None, "points": None, **data}
    fields["deal"] = tuple(DealStep(**_frozen(step)) for step in data["deal"])
    fields["tableau"] = _tableau(_frozen(data["tableau"]))
    for name, always in (("pack", Pack), ("waste", Waste), ("foundations", Foundations)):
        fields[name] = always(**data.get(name, {}))
    for name, optional in (("stock", Stock), ("score", Score), ("points", Points)):
        if name in data:
            fields[name] = optional(**_frozen(data[name]))
    return Rules(**fields)


def _tableau(fields: dict[str, Any]) -> Tableau:
    if "shape" in fields:
        rows = enumerate(fields.pop("shape").splitlines())
        places = [Place(row, x) for row, text in rows for x, mark in enumerate(text) if mark == "#"]
        fields |= {"piles": len(places), "places": tuple(places)}
    return Tableau(**fields)


def _frozen(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in table.items()}
