"""Listing the legal moves of a game that is not yet won."""

from collections.abc import Iterator

from upcard.rules.cards import KING, Card
from upcard.rules.engine import NOWHERE, Engine, parents
from upcard.rules.layout import State
from upcard.rules.notation import DRAW, HOME, WASTE, format_move
from upcard.rules.refusals import RefusalError


def legal_moves(engine: Engine, state: State) -> Iterator[str]:
    if _can_draw(engine, state):
        yield DRAW
    tops = {
        name: state.piles[pile][-1]
        for name, pile in engine.sources.items()
        if state.piles[pile] and not engine.is_covered(state, pile)
    }
    for name, card in tops.items():
        if card.rank and engine.kind == "pairs":
            yield from _pairs(name, card, tops)
        elif card.rank:
            yield from _single_moves(engine, state, name, card)
        if engine.rules.tableau.build != "none":
            yield from _builds(engine, state, name)


def _can_draw(engine: Engine, state: State) -> bool:
    try:
        engine.check_draw(state)
    except RefusalError:
        return False
    return True


def _pairs(name: str, card: Card, tops: dict[str, Card]) -> Iterator[str]:
    if card.rank == KING:
        yield format_move(name, HOME)
    for other, partner in tops.items():
        if partner.rank and card.rank + partner.rank == KING:
            yield format_move(name, other)


def _single_moves(engine: Engine, state: State, name: str, card: Card) -> Iterator[str]:
    if engine.sources[name] < engine.home and engine.foundation_for(state, card) != NOWHERE:
        yield format_move(name, HOME)
    if engine.rules.waste.play and engine.is_neighbour(card, state.piles[engine.waste][-1]):
        yield format_move(name, WASTE)
    for cell in engine.cells:
        if not state.piles[cell]:
            yield format_move(name, engine.names[cell])


def _builds(engine: Engine, state: State, name: str) -> Iterator[str]:
    tableau, source = engine.rules.tableau, engine.sources[name]
    goes_on = parents(tableau.build, state.base)
    for size in range(1, engine.group_size(state, source) + 1):
        card = state.piles[source][-size]
        enters_empty = card.rank == KING or (tableau.empty == "any" and card.rank > 0)
        for target, column in enumerate(state.piles[: engine.columns]):
            fits = column[-1] in goes_on[card] if column else enters_empty
            if (
                fits
                and target != source
                and (not tableau.supermoves or size <= engine.run_limit(state, target))
            ):
                yield format_move(name, target + 1, size)
