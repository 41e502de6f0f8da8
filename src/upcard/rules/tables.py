"""Compiled rules: for each pile, what it accepts, what lifts from it and what refills it.

The engines, the kernels, the layout and the words read these tables, and never a rules file. The
browser is sent them as they are, with each rule's class as its `rule`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from upcard.rules.cards import KING
from upcard.rules.links import Link, Parents, parents
from upcard.rules.notation import HOME

Role = Literal["column", "place", "cell", "reserve", "stock", "waste", "home"]
Gap = Literal["any", "king", "none"]

# What a pile accepts.


@dataclass(frozen=True)
class Build:
    """Cards whose lowest is linked to the pile's top."""

    link: Link
    gap: Gap = "any"
    """What enters the pile while it is empty."""
    supermoves: bool = False
    """A run arrives only if free cells and empty columns could carry it card by card."""
    whole_columns: bool = False
    """From another column, nothing arrives but the whole of it."""


@dataclass(frozen=True)
class OneCard:
    """Any card, while the pile is empty."""


@dataclass(frozen=True)
class NextInSuit:
    """A suit's cards, one by one from the lowest rank."""

    suit: str


@dataclass(frozen=True)
class Neighbour:
    """A card one rank above or below the pile's top. Each lengthens the streak."""

    wrap: bool = False
    stop: bool = False
    """Nothing goes on a king."""

    def takes(self, rank: int, top: int) -> bool:
        gap = abs(rank - top) if rank and top and not (self.stop and top == KING) else 0
        return gap == 1 or (gap == KING - 1 and self.wrap)


@dataclass(frozen=True)
class Partner:
    """A card that totals 13 with the pile's top. Both go home."""


@dataclass(frozen=True)
class LoneKing:
    """A king, which needs no partner."""


@dataclass(frozen=True)
class Outranked:
    """A card of whose suit a higher one tops a column. Aces are high."""


Accepts = Build | OneCard | NextInSuit | Neighbour | Partner | LoneKing | Outranked

# What lifts from a pile.


@dataclass(frozen=True)
class TopCard:
    pass


@dataclass(frozen=True)
class LinkedRun:
    link: Link


@dataclass(frozen=True)
class FaceUpCards:
    """Any face-up card, with whatever lies on it."""


Lifts = TopCard | LinkedRun | FaceUpCards

# What a draw does.


@dataclass(frozen=True)
class TurnToWaste:
    count: int = 1
    redeals: int | None = 0
    """How often the waste may refill the stock. None is without limit."""


@dataclass(frozen=True)
class DealToColumns:
    strict: bool = False
    """Not while a column is empty."""


Draw = TurnToWaste | DealToColumns


class Place(NamedTuple):
    """Where a card of a shape lies."""

    row: int
    x: int
    """In half cards from the left."""


@dataclass(frozen=True)
class PileRules:
    name: str
    role: Role
    accepts: Accepts | None
    lifts: Lifts | None
    refilled_by: tuple[str, ...] = ()
    """Once empty, it takes the top card of the first of these that has one. That is no move."""
    sheds_runs: bool = False
    """A run of one suit from king to ace goes home by itself."""
    holds: Literal["cards", "one", "suit", "runs", "pairs", "discards"] = "cards"
    hides: Literal["nothing", "buried", "covered", "all_but_top", "all"] = "nothing"
    """Which cards lie face down. A buried one stays as it was laid until it is on top."""
    must_clear: bool = True
    """Whether it is empty in a win."""
    face_down: int = 0
    """How many cards it is dealt face down."""
    covers: tuple[str, ...] = ()
    """The piles that must be empty before it is in play."""
    place: Place | None = None


@dataclass(frozen=True)
class Pack:
    suits: str = "CDHS"
    copies: Annotated[int, range(1, 9)] = 1
    shuffle: Literal["splitmix", "microsoft"] = "splitmix"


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
    peaks: tuple[int, ...] = ()
    """For the first, second and later cards cleared from the shape's top row."""


@dataclass(frozen=True)
class Rules:
    """How one game plays, with its variant and options."""

    pack: Pack
    piles: tuple[PileRules, ...]
    """The tableau, the cells, the reserve, the stock, the waste, then home.

    A reserve that is spread out is a row of cells that accept nothing.
    """
    deal: tuple[str, ...]
    """The pile that each card is dealt to. The rest of the pack is the stock."""
    draw: Draw | None
    deals_base: bool = False
    """The card that is dealt home sets the lowest rank."""
    first_cards: tuple[str, ...] = ()
    """These are brought to the front of the pack before it is dealt."""
    sinks_kings: bool = False
    """After the deal, each column's kings go to its bottom."""
    spared: int = 0
    """How many cards can never leave, and so stay in the piles that a win must clear."""
    score: Score | None = None
    points: Points | None = None

    @cached_property
    def named(self) -> dict[str, PileRules]:
        """Each pile by its name. `h` is the first at home, as it is in a move."""
        home = self.piles_of("home")
        return ({HOME: home[0]} if home else {}) | {pile.name: pile for pile in self.piles}

    def piles_of(self, *roles: Role) -> list[PileRules]:
        return [pile for pile in self.piles if pile.role in roles]

    @property
    def tableau(self) -> PileRules:
        """The first column or place. The others play as it does."""
        return self.piles[0]

    @cached_property
    def cleared(self) -> PileRules:
        """Where the cards that have left play lie: home, or else the waste."""
        return self.named.get(HOME, self.piles[-1])

    @cached_property
    def free_cells(self) -> int:
        """How many cells accept a card."""
        return sum(pile.accepts is not None for pile in self.piles_of("cell"))

    @property
    def turned(self) -> int:
        """How many cards a draw turns onto the waste."""
        return self.draw.count if isinstance(self.draw, TurnToWaste) else 0

    @property
    def redeals(self) -> int | None:
        """In a whole game. None is without limit."""
        return self.draw.redeals if isinstance(self.draw, TurnToWaste) else 0

    def parents(self, base: int) -> Parents:
        """For each card, those that it may be built on."""
        accepts = self.tableau.accepts
        return parents(accepts.link if isinstance(accepts, Build) else None, base)
