"""What a rules file can say. Each class is one of its tables, and each default may be left out.

Only `compiler` reads these. Everything else reads the tables that it makes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from upcard.rules.links import Link
from upcard.rules.notation import CELLS
from upcard.rules.options import Option
from upcard.rules.tables import Gap, Pack, Points, Score

MOST_CARDS = 104
MOST_PILES = 99
"""A move names a column with two digits."""

Count = Annotated[int, range(MOST_CARDS + 1)]


@dataclass(frozen=True)
class DealStep:
    """The cards that no step deals are the stock. A card dealt home sets the lowest rank."""

    to: Literal["tableau", "cells", "reserve", "waste", "foundations"]
    cards: Count | tuple[Count, ...] | str
    """Dealt across, row by row: this many in all, this many to each pile, or the cards named."""


@dataclass(frozen=True)
class Tableau:
    piles: Annotated[int, range(1, MOST_PILES + 1)] | None = None
    """How many columns."""
    shape: str = ""
    """In place of columns: a # for each card. Those a row down and to either side cover it."""
    covered: Literal["shown", "hidden"] = "shown"
    """How the covered cards of a shape lie."""
    face_down: tuple[Count, ...] = ()
    sink_kings: bool = False
    build: Literal["none", Link] = "none"
    group: Literal["none", "alternate", "suit", "run", "any"] = "none"
    """What moves together: a run linked like this, a "run" of any suits, or "any" face-up cards."""
    runs: Literal["part", "whole"] = "part"
    """Whether part of a column may move to another, or only the whole."""
    empty: Gap = "any"
    refill: Literal["reserve", "waste", "none"] = "reserve"
    """What fills a gap by itself: a stacked reserve, if there is one; the waste, else the stock."""
    supermoves: bool = False
    """A run moves only as far as free cells and empty columns could carry it card by card."""


@dataclass(frozen=True)
class Stock:
    to: Literal["waste", "tableau"] = "waste"
    draw: Annotated[int, range(1, 6)] = 1
    redeals: Annotated[int, range(100)] | Literal["unlimited"] = 0
    top_in_play: bool = False
    deal: Literal["relaxed", "strict"] = "relaxed"
    """A strict stock does not deal to the tableau while a column is empty."""


@dataclass(frozen=True)
class Waste:
    play: bool = False
    """Cards are played onto the waste, one rank up or down, instead of from it."""
    wrap: bool = False
    """King and ace are neighbours there."""
    kings: Literal["play", "stop"] = "play"
    """With "stop", nothing is played on a king."""


@dataclass(frozen=True)
class Foundations:
    kind: Literal["none", "suits", "runs", "pairs", "discards"] = "none"
    """Suits build up card by card; runs of thirteen leave by themselves; pairs total 13; a discard
    is lower than another top card of its suit."""
    take_back: bool = False


@dataclass(frozen=True, kw_only=True)
class Spec:
    """The keys that say how a game plays."""

    pack: Pack = field(default_factory=Pack)
    deal: tuple[DealStep, ...]
    tableau: Tableau
    cells: Annotated[int, range(len(CELLS) + 1)] = 0
    reserve: Literal["stacked", "spread"] = "stacked"
    """Whether only its top card is in play, or all of them."""
    stock: Stock | None = None
    waste: Waste = field(default_factory=Waste)
    foundations: Foundations = field(default_factory=Foundations)
    clear: Literal["all", "tableau"] = "all"
    """What must be empty to win."""
    score: Score | None = None
    points: Points | None = None


@dataclass(frozen=True, kw_only=True)
class RulesFile(Spec):
    title: str
    other_names: tuple[str, ...] = ()
    """What people may search for it by."""
    order: int = 1000
    """Its place among the games."""
    daily: bool = False
    starts_on: Literal["winnable", "shuffle"] = "winnable"
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Games by name, each with the keys in which it differs from the file."""
    default_variant: str = ""
    variant: str = ""
    """What a variant adds to the title."""
    options: Mapping[str, Option] = field(default_factory=dict)
