"""From a rules file's keys to a table for each pile. Nothing else asks what kind of game it is."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from upcard.rules.cards import Cards, parse_cards
from upcard.rules.notation import CELLS, HOME, RESERVE, STOCK, WASTE
from upcard.rules.spec import DealStep, Spec, Stock, Tableau
from upcard.rules.tables import (
    Accepts,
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
    Outranked,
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
    aces = len(spec.pack.suits) * spec.pack.copies
    return Rules(
        pack=spec.pack,
        piles=(*piles, *_home(spec)),
        deal=tuple(dealt_to(spec)),
        draw=_draw(spec.stock) if spec.stock else None,
        deals_base=HOME in dealt_to(spec),
        first_cards=tuple(str(card) for step in spec.deal for card in named_cards(step)),
        sinks_kings=spec.tableau.sink_kings,
        spared=aces * (spec.foundations.kind == "discards"),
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
    for at, face_down in enumerate(tableau.face_down or [0] * (tableau.piles or 0), 1):
        yield PileRules(
            str(at),
            "column",
            _column_accepts(spec),
            _group(tableau),
            refilled_by=_refills(spec),
            sheds_runs=spec.foundations.kind == "runs",
            hides="buried",
            face_down=face_down,
        )


def _places(tableau: Tableau) -> list[Place]:
    rows = enumerate(tableau.shape.strip("\n").splitlines())
    return [Place(row, x) for row, text in rows for x, mark in enumerate(text) if mark == "#"]


def _column_accepts(spec: Spec) -> Accepts | None:
    tableau = spec.tableau
    if tableau.build != "none":
        return Build(tableau.build, tableau.empty, tableau.supermoves, tableau.runs == "whole")
    return OneCard() if spec.foundations.kind == "discards" and tableau.empty == "any" else None


def _refills(spec: Spec) -> tuple[str, ...]:
    if spec.tableau.refill == "waste":
        return WASTE, STOCK
    return (RESERVE,) if spec.tableau.refill == "reserve" and _stacks_reserve(spec) else ()


def _stacks_reserve(spec: Spec) -> bool:
    return deals_to(spec, "reserve") and spec.reserve == "stacked"


def _group(tableau: Tableau) -> Lifts:
    if tableau.group == "none":
        return TopCard()
    if tableau.group == "run":
        return LinkedRun("any")
    return FaceUpCards() if tableau.group == "any" else LinkedRun(tableau.group)


def _beside_the_tableau(spec: Spec) -> Iterator[PileRules]:
    stock, clear = spec.stock, spec.clear == "all"
    for name in CELLS[: spec.cells]:
        yield PileRules(name, "cell", OneCard(), TopCard(), holds="one", must_clear=clear)
    for name in _spread_reserve(spec):
        yield PileRules(name, "cell", None, TopCard(), holds="one", must_clear=clear)
    if _stacks_reserve(spec):
        yield PileRules(RESERVE, "reserve", None, TopCard(), hides="all_but_top", must_clear=clear)
    if stock and stock.top_in_play:
        yield PileRules(STOCK, "stock", None, TopCard(), hides="all_but_top", must_clear=clear)
    elif stock:
        yield PileRules(STOCK, "stock", None, None, hides="all", must_clear=clear)
    # Other programs show only the top of a waste, so a position may leave the rest unknown.
    if spec.waste.play:
        neighbour = Neighbour(spec.waste.wrap, spec.waste.kings == "stop")
        yield PileRules(WASTE, "waste", neighbour, None, hides="buried", must_clear=False)
    elif stock and stock.to == "waste":
        yield PileRules(WASTE, "waste", None, TopCard(), hides="buried", must_clear=clear)


def _home(spec: Spec) -> Iterator[PileRules]:
    kind, lifts = spec.foundations.kind, TopCard() if spec.foundations.take_back else None
    if kind == "suits":
        for suit in spec.pack.suits:
            for copy in range(spec.pack.copies):
                name = _foundation(suit, copy)
                yield PileRules(
                    name, "home", NextInSuit(suit), lifts, holds="suit", must_clear=False
                )
    elif kind != "none":
        accepts = LoneKing() if kind == "pairs" else Outranked() if kind == "discards" else None
        yield PileRules(HOME, "home", accepts, None, holds=kind, must_clear=False)


def _foundation(suit: str, copy: int) -> str:
    return f"{HOME}{suit}{copy + 1 if copy else ''}"


def _draw(stock: Stock) -> Draw:
    if stock.to == "tableau":
        return DealToColumns(stock.deal == "strict")
    return TurnToWaste(stock.draw, None if stock.redeals == "unlimited" else stock.redeals)


def deals_to(spec: Spec, piles: str) -> bool:
    return any(step.to == piles for step in spec.deal)


def named_cards(step: DealStep) -> Cards:
    return parse_cards(step.cards) if isinstance(step.cards, str) else ()


def _spread_reserve(spec: Spec) -> str:
    counts = (step.cards for step in spec.deal if step.to == "reserve")
    size = sum(count for count in counts if isinstance(count, int))
    return CELLS[:size] if spec.reserve == "spread" else ""


def piles_of(spec: Spec, step: DealStep) -> list[str]:
    if step.to == "tableau":
        return [str(at + 1) for at in range(spec.tableau.piles or spec.tableau.shape.count("#"))]
    names = {"cells": CELLS[: spec.cells], "reserve": _spread_reserve(spec) or RESERVE}
    return [*names.get(step.to, WASTE if step.to == "waste" else HOME)]


def dealt_to(spec: Spec) -> list[str]:
    """The pile of each card that is dealt."""
    return [name for step in spec.deal for name in _dealt_by(spec, step)]


def _dealt_by(spec: Spec, step: DealStep) -> list[str]:
    names, cards = piles_of(spec, step), named_cards(step)
    if isinstance(step.cards, tuple):
        piles = [[name] * count for name, count in zip(names, step.cards, strict=True)]
        return [name for row in zip_longest(*piles) for name in row if name]
    if cards and step.to == "foundations":
        copies = [cards[:at].count(card) for at, card in enumerate(cards)]
        return [_foundation(card.suit, copy) for card, copy in zip(cards, copies, strict=True)]
    count = step.cards if isinstance(step.cards, int) else len(cards)
    return [names[at % len(names)] for at in range(count)]
