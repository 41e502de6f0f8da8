"""What the cards beside the tableau are: in a cell, on the waste, or at home."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import dist

from upcard.pictures.sighting import Sighting
from upcard.pictures.tableau import Stack, is_ornament
from upcard.rules import Game
from upcard.rules.cards import ACE, KING, SUIT_CARDS, Card
from upcard.rules.notation import HOME, STOCK, WASTE

BESIDE_THE_STOCK = 2.2
"""In card widths."""


def other_piles(
    game: Game, spare: Sequence[Sighting], names: Mapping[Sighting, Card], span: tuple[float, float]
) -> dict[str, Stack]:
    """`spare` are the cards outside the tableau, and `names` has all that lie face up."""
    shown = sorted((card for card in spare if card in names), key=lambda card: card.edge)
    shown = [card for card in shown if not any(_is_under(card, other) for other in shown)]
    shown = [card for card in shown if not any(is_ornament(card, other) for other in spare)]
    unseen = Counter(game.pack) - Counter(names.values())
    home = [card for card in shown if _may_be_home(game, names[card], unseen)]
    piles: dict[str, Stack] = {}
    piles_named = game.rules.named
    if WASTE in piles_named:
        backs = [card for card in spare if card not in names]
        if not backs and STOCK in piles_named and piles_named[STOCK].hides == "all_but_top":
            backs, shown = shown[:1], shown[1:]
        piles[WASTE] = _waste(shown, home, backs)
    elif cells := [pile.name for pile in game.rules.piles_of("cell")]:
        piles = _cells(cells, shown, [card for card in shown if card not in home], names, span)
    placed = [card for pile in piles.values() for card in pile]
    return piles | {HOME: [card for card in home if card not in placed]}


def _is_under(card: Sighting, other: Sighting) -> bool:
    """A fan opens to the right."""
    x, y, width = card.edge
    return 0 < other.edge.x - x < 0.85 * width and abs(other.edge.y - y) < 0.2 * width


def _may_be_home(game: Game, card: Card, unseen: Counter[Card]) -> bool:
    match game.rules.cleared.holds:
        case "suit":
            return all(unseen[lower] for lower in SUIT_CARDS[card.suit][: card.rank - 1])
        case "runs":
            return card.rank in (ACE, KING)
    return False


def _waste(shown: Stack, home: Stack, backs: Stack) -> Stack:
    def from_stock(card: Sighting) -> float:
        x, y, width = card.edge
        return min((dist((x, y), back.edge[:2]) / width for back in backs), default=99)

    likely = [card for card in shown if card not in home or from_stock(card) < BESIDE_THE_STOCK]
    return sorted(likely, key=from_stock)[:1]


def _cells(
    cells: list[str],
    shown: Stack,
    held: Stack,
    names: Mapping[Sighting, Card],
    span: tuple[float, float],
) -> dict[str, Stack]:
    """Cells are at one side and the foundations at the other, which tells where an ace lies."""
    middle = sum(span) / 2
    built = [card for card in shown if card not in held and names[card].rank > ACE]
    if not (held or built):
        return {}
    on_left = held[0].edge.x < middle if held else built[0].edge.x > middle
    held = [card for card in shown if card in held or (card.edge.x < middle) == on_left]
    first, pitch = span[0] if on_left else middle, (middle - span[0]) / (len(cells) - 0.5)
    slots = [round((card.edge.x - first) / pitch - 0.5 * (not on_left)) for card in held]
    if len(set(slots) & set(range(len(cells)))) < len(held):
        slots = list(range(len(cells)))
    return {cells[at]: [card] for at, card in zip(slots, held, strict=False)}
