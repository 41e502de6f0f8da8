"""Between the rules' positions and moves, and the search's."""

from typing import NamedTuple

from upcard.players.klondike import state
from upcard.players.klondike.state import Buffers
from upcard.rules import Card, Position
from upcard.rules.cards import PACK, Cards
from upcard.rules.notation import DRAW, HOME, WASTE, Line, format_move


class Transfer(NamedTuple):
    card: Card
    source: int
    target: int


def lay_out(position: Position, buffers: Buffers) -> None:
    """Make node 0 a position whose stock is known."""
    root, talon = buffers.nodes[0], position.waste + position.stock
    buffers.state["draw"] = position.game.rules.turned
    buffers.state["cards"][0, : len(talon)] = [card.ordinal for card in talon]
    root["talon"], root["drawn"] = (1 << len(talon)) - 1, len(position.waste)
    root["home"] = sum(map(_mask, position.state.piles[position.game.engine.home :]))
    for place, (column, hidden) in enumerate(
        zip(position.tableau, position.face_down, strict=True)
    ):
        just_turned = bool(column) and not column[-1].rank
        root["face_down"][place] = hidden + just_turned
        root["face_up"][place] = _mask(column[hidden + just_turned :])


def steps_to(buffers: Buffers, index: int) -> list[Transfer]:
    steps = []
    while index > 0:
        node = buffers.nodes[index]
        steps.append(Transfer(PACK[node["card"]], int(node["source"]), int(node["target"])))
        index = node["parent"]
    return steps[::-1]


def write_line(position: Position, steps: list[Transfer]) -> Line:
    """The moves, with the draws that bring each talon card to the top."""
    line = []
    for card, source, target in steps:
        pile, size = HOME + card.suit, 1
        if source == state.TALON:
            pile = WASTE
            while position.waste[-1:] != (card,):
                line.append(DRAW)
                position = position.play(DRAW)
        elif source != state.HOME:
            column = position.tableau[source]
            pile, size = str(source + 1), len(column) - column.index(card)
        line.append(format_move(pile, HOME if target == state.HOME else target + 1, size))
        position = position.play(line[-1])
    return tuple(line)


def without_needless(position: Position, steps: list[Transfer]) -> list[Transfer]:
    """Leave in the talon the cards that go home only in passing: drawn singly, they can wait."""
    for step in reversed(steps[:-1]):
        if (step.source, step.target) == (state.TALON, state.HOME):
            later = steps[steps.index(step) + 1 :]
            suits = {each.card.suit for each in later if state.HOME in (each.source, each.target)}
            if step.card.suit not in suits and position.waste[-1:] != (step.card,):
                steps = [each for each in steps if each is not step]
    return steps


def _mask(cards: Cards) -> int:
    return sum(1 << card.ordinal for card in cards)
