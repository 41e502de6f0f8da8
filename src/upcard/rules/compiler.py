"""From a rules file's keys to a table for each pile. Nothing else asks what kind of game it is."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from upcard.rules.cards import KING, SUITS
from upcard.rules.notation import CELLS, HOME, RESERVE, STOCK, WASTE
from upcard.rules.schema import RulesFileError
from upcard.rules.spec import MOST_CARDS, MOST_PILES, DealStep, Spec, Stock, Tableau
from upcard.rules.tables import (
    Build,
    DealToColumns,
    Draw,
    FaceUpCards,
    Lifts,
    LinkedRun,
    LoneKing,
    Neighbour,
    NextInSuit,
    OneCard,
    Partner,
    PileRules,
    Place,
    Rules,
    TopCard,
    TurnToWaste,
)


def compile_rules(spec: Spec) -> Rules:
    piles = [*_tableau(spec), *_beside_the_tableau(spec)]
    if spec.foundations.kind == "pairs":
        piles = [replace(pile, accepts=Partner()) if pile.lifts else pile for pile in piles]
    return Rules(
        pack=spec.pack,
        piles=(*piles, *_home(spec)),
        deal=tuple(name for step in spec.deal for name in _dealt_to(spec, step)),
        draw=_draw(spec.stock) if spec.stock else None,
        deals_base=_deals_to(spec, "foundations"),
        score=spec.score,
        points=spec.points,
    )


def _tableau(spec: Spec) -> Iterator[PileRules]:
    tableau = spec.tableau
    places = {place: str(at) for at, place in enumerate(_places(tableau), 1)}
    for place, name in places.items():
        over = (Place(place.row + 1, place.x + side) for side in (-1, 1))
        yield PileRules(
            name,
            "place",
            None,
            TopCard(),
            holds="one",
            hides="covered" if tableau.covered == "hidden" else "nothing",
            covers=tuple(places[each] for each in over if each in places),
            place=place,
        )
    link = tableau.build
    for at, face_down in enumerate(tableau.face_down or [0] * (tableau.piles or 0), 1):
        yield PileRules(
            str(at),
            "column",
            None if link == "none" else Build(link, tableau.empty, tableau.supermoves),
            _group(tableau),
            refilled_by=(RESERVE,) if _deals_to(spec, "reserve") else (),
            sheds_runs=spec.foundations.kind == "runs",
            hides="buried",
            face_down=face_down,
        )


def _places(tableau: Tableau) -> list[Place]:
    rows = enumerate(tableau.shape.strip("\n").splitlines())
    return [Place(row, x) for row, text in rows for x, mark in enumerate(text) if mark == "#"]


def _group(tableau: Tableau) -> Lifts:
    if tableau.group == "none":
        return TopCard()
    return FaceUpCards() if tableau.group == "any" else LinkedRun(tableau.group)


def _beside_the_tableau(spec: Spec) -> Iterator[PileRules]:
    stock, clear = spec.stock, spec.clear == "all"
    for name in CELLS[: spec.cells]:
        yield PileRules(name, "cell", OneCard(), TopCard(), holds="one", must_clear=clear)
    if _deals_to(spec, "reserve"):
        yield PileRules(RESERVE, "reserve", None, TopCard(), hides="all_but_top", must_clear=clear)
    if stock and stock.top_in_play:
        yield PileRules(STOCK, "stock", None, TopCard(), hides="all_but_top", must_clear=clear)
    elif stock:
        yield PileRules(STOCK, "stock", None, None, hides="all", must_clear=clear)
    # Other programs show only the top of a waste, so a position may leave the rest unknown.
    if spec.waste.play:
        neighbour = Neighbour(spec.waste.wrap)
        yield PileRules(WASTE, "waste", neighbour, None, hides="buried", must_clear=False)
    elif stock and stock.to == "waste":
        yield PileRules(WASTE, "waste", None, TopCard(), hides="buried", must_clear=clear)


def _home(spec: Spec) -> Iterator[PileRules]:
    kind, lifts = spec.foundations.kind, TopCard() if spec.foundations.take_back else None
    if kind == "suits":
        for suit in spec.pack.suits:
            for copy in ("", *range(2, spec.pack.copies + 1)):
                name = f"{HOME}{suit}{copy}"
                yield PileRules(
                    name, "home", NextInSuit(suit), lifts, holds="suit", must_clear=False
                )
    elif kind != "none":
        accepts = LoneKing() if kind == "pairs" else None
        yield PileRules(HOME, "home", accepts, None, holds=kind, must_clear=False)


def _draw(stock: Stock) -> Draw:
    if stock.to == "tableau":
        return DealToColumns(stock.deal == "strict")
    return TurnToWaste(stock.draw, None if stock.redeals == "unlimited" else stock.redeals)


def _deals_to(spec: Spec, piles: str) -> bool:
    return any(step.to == piles for step in spec.deal)


def _piles_of(spec: Spec, step: DealStep) -> list[str]:
    if step.to == "tableau":
        return [str(at + 1) for at in range(spec.tableau.piles or spec.tableau.shape.count("#"))]
    return [*{"cells": CELLS[: spec.cells], "reserve": RESERVE, "waste": WASTE}.get(step.to, HOME)]


def _dealt_to(spec: Spec, step: DealStep) -> list[str]:
    names = _piles_of(spec, step)
    if isinstance(step.cards, int):
        return [names[at % len(names)] for at in range(step.cards)]
    piles = [[name] * count for name, count in zip(names, step.cards, strict=True)]
    return [name for row in zip_longest(*piles) for name in row if name]


def check(spec: Spec) -> None:
    """Refuse keys that are each allowed, but make no game together."""
    for faults in (_contradictions, _faults_of_the_deal):
        if fault := next(faults(spec), None):
            raise RulesFileError(fault)


def _contradictions(spec: Spec) -> Iterator[str]:
    pack, tableau, waste, stock = spec.pack, spec.tableau, spec.waste, spec.stock or Stock()
    kind, builds = spec.foundations.kind, tableau.build != "none"
    if not pack.suits or "".join(suit for suit in SUITS if suit in pack.suits) != pack.suits:
        yield f'pack.suits must be some of "{SUITS}", in that order'
    if KING * len(pack.suits) * pack.copies > MOST_CARDS:
        yield f"pack.copies makes more than {MOST_CARDS} cards"
    if bool(tableau.piles) == ("#" in tableau.shape):
        yield "tableau needs either piles or a shape"
    if tableau.shape.count("#") > MOST_PILES or set(tableau.shape) - set("# \n"):
        yield f"tableau.shape must be drawn with spaces and at most {MOST_PILES} of #"

    columns = tableau.piles, "tableau.piles"
    building = builds, "tableau.build"
    suits = kind == "suits", 'foundations.kind = "suits"'
    a_waste = spec.stock and stock.to == "waste", 'stock.to = "waste"'
    a_source = a_waste[0] and not waste.play, f"{a_waste[1]}, without waste.play"
    for key, is_set, (allowed, needed) in (
        ("tableau.face_down", tableau.face_down, columns),
        ("tableau.build", builds, columns),
        ("tableau.covered", tableau.covered != "shown", (tableau.shape, "tableau.shape")),
        ("tableau.group", tableau.group != "none", building),
        ("tableau.empty", tableau.empty != "any", building),
        ("tableau.supermoves", tableau.supermoves, building),
        ("cells", spec.cells, building),
        ("a deal to the reserve", _deals_to(spec, "reserve"), building),
        ("a deal to the cells", _deals_to(spec, "cells"), (spec.cells, "cells")),
        ("a deal to the foundations", _deals_to(spec, "foundations"), suits),
        ("a deal to the waste", _deals_to(spec, "waste"), (waste.play or a_waste[0], a_waste[1])),
        ('stock.to = "tableau"', stock.to == "tableau", columns),
        ("stock.deal", stock.deal != "relaxed", (stock.to == "tableau", 'stock.to = "tableau"')),
        ("stock.draw", stock.draw != 1, a_waste),
        ("stock.redeals", stock.redeals, a_source),
        ("stock.top_in_play", stock.top_in_play, a_source),
        ("waste.play", waste.play, (_deals_to(spec, "waste"), "a deal to the waste")),
        ("waste.play", waste.play, (kind == "none", 'foundations.kind = "none"')),
        ("waste.play", waste.play, (spec.clear == "tableau", 'clear = "tableau"')),
        ("waste.wrap", waste.wrap, (waste.play, "waste.play")),
        ("points", spec.points, (waste.play, "waste.play")),
        ('foundations.kind = "none"', kind == "none", (waste.play, "waste.play")),
        ('foundations.kind = "runs"', kind == "runs", building),
        ('foundations.kind = "pairs"', kind == "pairs", (not builds, 'tableau.build = "none"')),
        ("foundations.take_back", spec.foundations.take_back, suits),
        ("foundations.take_back", spec.foundations.take_back, building),
    ):
        if is_set and not allowed:
            yield f"{key} needs {needed}"
    if spec.foundations.take_back and pack.copies > 1:
        yield "foundations.take_back needs pack.copies = 1"
    if spec.points and len(spec.points.peaks) > tableau.shape.count("#"):
        yield "points.peaks needs a place of tableau.shape for each of its numbers"


def _faults_of_the_deal(spec: Spec) -> Iterator[str]:
    tableau, size = spec.tableau, KING * len(spec.pack.suits) * spec.pack.copies
    for at, step in enumerate(spec.deal, 1):
        count = len(_piles_of(spec, step))
        if isinstance(step.cards, tuple) and len(step.cards) != count:
            yield f"deal[{at}].cards needs a number for each of {count} piles"
    deal = [name for step in spec.deal for name in _dealt_to(spec, step)]
    if len(deal) > size or (len(deal) < size and not spec.stock):
        yield f"deal has {len(deal)} cards, and the pack {size}: only a stock can take the rest"
    places = [str(at + 1) for at in range(tableau.shape.count("#"))]
    if any(deal.count(name) != 1 for name in places):
        yield f"deal needs one card for each of the {len(places)} places of tableau.shape"
    if any(deal.count(name) > 1 for name in CELLS + HOME):
        yield "deal may give one card to each cell, and one to the foundations"
    if tableau.face_down and len(tableau.face_down) != tableau.piles:
        yield f"tableau.face_down needs a number for each of {tableau.piles} piles"
    for at, count in enumerate(tableau.face_down, 1):
        if count >= max(1, deal.count(str(at))):
            yield f"tableau.face_down[{at}] leaves that column no card face up"
