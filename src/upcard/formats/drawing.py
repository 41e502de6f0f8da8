"""Positions and moves as text for people."""

from collections.abc import Iterable, Iterator, Sequence

from upcard.rules import Card, Pile, Position
from upcard.rules.notation import HOME, RESERVE, STOCK, WASTE, Move, parse_move
from upcard.rules.tables import Partner, Place

DEALING_ORDER = "In dealing order:"
CELL = 6
"""Characters from one column to the next."""
ROW = 13
"""Cards to a row of the stock or waste."""

_TITLES = {RESERVE: "Reserve", STOCK: "Stock", WASTE: "Waste", HOME: "Home"}


def draw(position: Position) -> str:
    """The table, then the other piles. A face-down card is in brackets."""
    piles = position.piles()
    table = [pile for name, pile in piles.items() if name.isdigit()]
    places = [pile.place for pile in position.game.rules.piles if pile.place]
    rows = _overlapping(table, places) if places else _columns(table)
    cell = "Cell" if position.game.rules.free_cells else "Res."
    others = _others({name: pile for name, pile in piles.items() if not name.isdigit()}, cell)
    return "\n".join(row.rstrip() for row in (*rows, "", *others))


def name_moves(position: Position, line: Iterable[str]) -> Iterator[str]:
    """What each move does, naming its cards, as in "7H on 8S"."""
    for move in line:
        yield _move_words(position, parse_move(move))
        position = position.play(move)


def _move_words(position: Position, move: Move) -> str:
    piles, rules = position.piles(), position.game.rules
    if not move.target:
        return "deal" if not rules.turned else "draw" if position.stock else "redeal"
    card = piles[move.source].cards[-move.size]
    if move.target == HOME:
        return f"{card} home"
    if under := piles[move.target].cards:
        pairs = isinstance(rules.named[move.target].accepts, Partner)
        return f"{card} {'with' if pairs else 'on'} {under[-1]}"
    return f"{card} to {'column' if move.target.isdigit() else 'cell'} {move.target}"


def _card(card: Card, face_down: bool = False) -> str:
    return f"[{card}]" if face_down and card.rank else f" {card} "


def _cards(pile: Pile) -> list[str]:
    return [_card(card, place < pile.face_down) for place, card in enumerate(pile.cards)]


def _label(name: object) -> str:
    return f" {name:>2} "


def _row(cells: dict[int, str]) -> str:
    """Cells of four characters, each at its distance from the left."""
    row, end = "", 0
    for left, cell in sorted(cells.items()):
        row += " " * (left - end) + cell
        end = left + 4
    return row


def _columns(table: Sequence[Pile]) -> Iterator[str]:
    columns = [[_label(name), *_cards(pile)] for name, pile in enumerate(table, 1)]
    for depth in range(max(map(len, columns))):
        yield _row(
            {i * CELL: cells[depth] for i, cells in enumerate(columns) if depth < len(cells)}
        )


def _overlapping(table: Sequence[Pile], places: Sequence[Place]) -> Iterator[str]:
    for depth in range(places[-1].row + 1):
        row = {
            place.x * CELL // 2: index
            for index, place in enumerate(places)
            if place.row == depth and table[index].cards
        }
        if row:
            yield _row({left: _label(place + 1) for left, place in row.items()})
            yield _row({left: _cards(table[place])[0] for left, place in row.items()})


def _others(piles: dict[str, Pile], cell: str) -> Iterator[str]:
    """The stock and waste from the top down, and the top card of each home and cell."""
    home = [pile.cards[-1] for name, pile in piles.items() if name[0] == HOME and pile.cards]
    for name, pile in piles.items():
        if name[0] != HOME:
            cards = _cards(pile)[::-1] or [" -"]
            for start in range(0, len(cards), ROW):
                title = "" if start else _TITLES.get(name, f"{cell} {name}")
                yield f"{title:<7}" + " ".join(cards[start : start + ROW])
    if HOME in piles:
        yield f"{_TITLES[HOME]:<8}{len(piles[HOME].cards)} cards"
    elif any(name[0] == HOME for name in piles):
        yield f"{_TITLES[HOME]:<7}" + (" ".join(map(_card, home)) or " -")
