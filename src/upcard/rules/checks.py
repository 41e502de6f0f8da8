"""Keys of a rules file that are each allowed, but make no game together."""

from collections import Counter
from collections.abc import Iterator

from upcard.rules.cards import ACE, KING, PACK, SUITS, few
from upcard.rules.compiler import deals_to, dealt_to, named_cards, piles_of
from upcard.rules.errors import DealError
from upcard.rules.notation import CELLS, HOME, WASTE
from upcard.rules.schema import RulesFileError
from upcard.rules.spec import MOST_CARDS, MOST_PILES, Spec, Stock


def check(spec: Spec) -> None:
    """Raises `RulesFileError` for the first fault."""
    for faults in (_contradictions, _faults_of_the_steps, _faults_of_the_deal):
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
    discards = kind == "discards"
    a_reserve = deals_to(spec, "reserve"), "a deal to the reserve"
    a_source = a_waste[0] and not waste.play, f"{a_waste[1]}, without waste.play"
    for key, is_set, (allowed, needed) in (
        ("tableau.face_down", tableau.face_down, columns),
        ("tableau.build", builds, columns),
        ("tableau.covered", tableau.covered != "shown", (tableau.shape, "tableau.shape")),
        ("tableau.group", tableau.group != "none", building),
        ("tableau.empty", tableau.empty != "any" and not discards, building),
        ('tableau.empty = "king"', tableau.empty == "king", building),
        ("tableau.runs", tableau.runs != "part", (tableau.group != "none", "tableau.group")),
        ("tableau.refill", tableau.refill != "reserve", building),
        ('tableau.refill = "waste"', tableau.refill == "waste", a_source),
        ("tableau.sink_kings", tableau.sink_kings, columns),
        ("tableau.sink_kings", tableau.sink_kings, (not any(tableau.face_down), "no face_down")),
        ("reserve", spec.reserve != "stacked", a_reserve),
        ('reserve = "spread"', spec.reserve == "spread", (not spec.cells, "cells = 0")),
        ("tableau.supermoves", tableau.supermoves, building),
        ("cells", spec.cells, building),
        ("a deal to the reserve", deals_to(spec, "reserve"), building),
        ("a deal to the cells", deals_to(spec, "cells"), (spec.cells, "cells")),
        ("a deal to the foundations", deals_to(spec, "foundations"), suits),
        ("a deal to the waste", deals_to(spec, "waste"), (waste.play or a_waste[0], a_waste[1])),
        ('stock.to = "tableau"', stock.to == "tableau", columns),
        ("stock.deal", stock.deal != "relaxed", (stock.to == "tableau", 'stock.to = "tableau"')),
        ("stock.draw", stock.draw != 1, a_waste),
        ("stock.redeals", stock.redeals, a_source),
        ("stock.top_in_play", stock.top_in_play, a_source),
        ("waste.play", waste.play, (deals_to(spec, "waste"), "a deal to the waste")),
        ("waste.play", waste.play, (kind == "none", 'foundations.kind = "none"')),
        ("waste.play", waste.play, (spec.clear == "tableau", 'clear = "tableau"')),
        ("waste.wrap", waste.wrap, (waste.play, "waste.play")),
        ("waste.kings", waste.kings != "play", (waste.play, "waste.play")),
        ("points", spec.points, (waste.play, "waste.play")),
        ('foundations.kind = "none"', kind == "none", (waste.play, "waste.play")),
        ('foundations.kind = "runs"', kind == "runs", building),
        ('foundations.kind = "pairs"', kind == "pairs", (not builds, 'tableau.build = "none"')),
        ('foundations.kind = "discards"', discards, (not builds, 'tableau.build = "none"')),
        ('foundations.kind = "discards"', discards, columns),
        ('foundations.kind = "discards"', discards, (not a_waste[0], 'stock.to = "tableau"')),
        ('foundations.kind = "discards"', discards, (spec.clear == "all", 'clear = "all"')),
        ("foundations.take_back", spec.foundations.take_back, suits),
        ("foundations.take_back", spec.foundations.take_back, building),
    ):
        if is_set and not allowed:
            yield f"{key} needs {needed}"
    if spec.points and len(spec.points.peaks) > tableau.shape.count("#"):
        yield "points.peaks needs a place of tableau.shape for each of its numbers"


def _faults_of_the_steps(spec: Spec) -> Iterator[str]:
    left = Counter({card: spec.pack.copies for card in PACK if card.suit in spec.pack.suits})
    for at, step in enumerate(spec.deal, 1):
        key, count = f"deal[{at}].cards", len(piles_of(spec, step))
        if isinstance(step.cards, tuple) and len(step.cards) != count:
            yield f"{key} needs a number for each of {count} piles"
        spread = step.to == "reserve" and spec.reserve == "spread"
        if spread and step.cards not in range(1, len(CELLS) + 1):
            yield f"{key} must be a number from 1 to {len(CELLS)} in a reserve that is spread"
        try:
            cards = named_cards(step)
        except DealError as error:
            yield f"{key}: {error}"
        if cards and not all(map(named_cards, spec.deal[:at])):
            yield f"{key} names cards, so it must come before the steps that do not"
        if surplus := Counter(cards) - left:
            yield f"{key} names {few(list(surplus))} more often than the pack has it"
        left -= Counter(cards)
        if step.to == "foundations" and any(card.rank != ACE for card in cards):
            yield f"{key} may name only aces for the foundations"
    if sum(step.to == "foundations" for step in spec.deal) > 1:
        yield "deal may have only one step to the foundations"


def _faults_of_the_deal(spec: Spec) -> Iterator[str]:
    tableau, size = spec.tableau, KING * len(spec.pack.suits) * spec.pack.copies
    deal = dealt_to(spec)
    if len(deal) > size or (len(deal) < size and not spec.stock):
        yield f"deal has {len(deal)} cards, and the pack {size}: only a stock can take the rest"
    if spec.waste.play and WASTE not in deal:
        yield "waste.play needs a card dealt to the waste"
    if not any(map(str.isdigit, deal)):
        yield "deal needs cards for the tableau"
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
