"""Which solver takes a position.

A specialised solver is right only for the rules that it was written for. Each declares them here
in full, not by the name of a game, so that a changed rules file or option cannot reach it. All
else goes to the generic solver.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from upcard.rules import Game, Position
from upcard.rules.cards import ACE
from upcard.rules.engine import parents
from upcard.rules.spec import Pack, Rules, read_rules

GENERIC = "generic"

_PEAKS = "   #     #     #\n  # #   # #   # #\n # # # # # # # # #\n# # # # # # # # # #"
_PYRAMID = "\n".join(" " * (6 - row) + "# " * (row + 1) for row in range(7))


class Specialised(NamedTuple):
    name: str
    """Its module in this package."""
    rules: list[Rules]
    fits: Callable[[Position], bool]
    """Whether a position is within the sizes that its encoding holds."""
    wins_only: tuple[Rules, ...] = ()
    """Looser rules, under which its wins still hold but its losses do not."""


def _rules(**tables: Any) -> Rules:
    return read_rules({"deal": [], **tables})


def _spider(deal: str) -> list[Rules]:
    return [
        _rules(
            pack={"suits": suits, "copies": 8 // len(suits)},
            tableau={"piles": 10, "build": "any", "group": "suit"},
            stock={"to": "tableau", "deal": deal},
            foundations={"kind": "runs"},
        )
        for suits in ("S", "HS", "CDHS")
    ]


def _fits_klondike(position: Position) -> bool:
    goes_on, face_down = parents("alternate", ACE), position.face_down
    return (
        len(position.stock) + len(position.waste) <= 24
        and sum(face_down) <= 21
        and prod(count + 2 for count in face_down) <= 40_320
        and all(
            parent in goes_on[card]
            for column, hidden in zip(position.tableau, face_down, strict=True)
            for parent, card in pairwise(column[hidden:])
        )
    )


_ALTERNATE = {"build": "alternate", "group": "alternate"}

TRIPEAKS = Specialised(
    "tripeaks",
    [
        _rules(
            tableau={"shape": _PEAKS},
            stock={},
            waste={"play": True, "wrap": True},
            clear="tableau",
        )
    ],
    lambda position: len(position.stock) <= 23,
)
SPIDER = Specialised(
    "spider",
    _spider("strict"),
    lambda position: len(position.stock) in range(0, 51, 10),
    tuple(_spider("relaxed")),
)
KLONDIKE = Specialised(
    "klondike",
    [
        _rules(
            tableau={"piles": 7, "empty": "king", **_ALTERNATE},
            stock={"draw": draw, "redeals": "unlimited"},
            foundations={"kind": "suits", "take_back": True},
        )
        for draw in (1, 3)
    ],
    _fits_klondike,
)
FREECELL = Specialised(
    "freecell",
    [
        _rules(
            tableau={"piles": 8, "supermoves": True, **_ALTERNATE},
            cells=4,
            foundations={"kind": "suits"},
        )
    ],
    lambda position: not any(position.face_down),
)
PYRAMID = Specialised(
    "pyramid",
    [
        _rules(
            tableau={"shape": _PYRAMID},
            stock={"redeals": redeals, "top_in_play": True},
            foundations={"kind": "pairs"},
            clear="tableau",
        )
        for redeals in (0, 1, 2)
    ],
    lambda position: len(position.stock) + len(position.waste) <= 24,
)
SPECIALISED = (TRIPEAKS, SPIDER, KLONDIKE, FREECELL, PYRAMID)


class Choice(NamedTuple):
    name: str
    proves_losses: bool = True


def solvers_of(game: Game) -> list[Choice]:
    """The solvers that this game's deals need, in the order to try them."""
    return _choices(_specialised(game))


def solvers_for(position: Position) -> list[Choice]:
    found = _specialised(position.game)
    return _choices(found if found and found[0].fits(position) else None)


def _choices(found: tuple[Specialised, bool] | None) -> list[Choice]:
    if found is None:
        return [Choice(GENERIC)]
    solver, exact = found
    return [Choice(solver.name)] if exact else [Choice(solver.name, False), Choice(GENERIC)]


@cache
def _specialised(game: Game) -> tuple[Specialised, bool] | None:
    if game.rules.has_reserve or game.rules.deals_base:
        return None
    rules = _what_matters(game.rules)
    return next(
        (
            (solver, rules in solver.rules)
            for solver in SPECIALISED
            if rules in solver.rules or rules in solver.wins_only
        ),
        None,
    )


def _what_matters(rules: Rules) -> Rules:
    """Without the scoring and the deal, of which a position already shows all that is left."""
    return replace(
        rules,
        pack=replace(rules.pack, shuffle=Pack.shuffle),
        deal=(),
        tableau=replace(rules.tableau, covered="shown", face_down=()),
        score=None,
        points=None,
    )
