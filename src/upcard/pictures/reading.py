"""A picture's cards as a position of a game, and the game that they fit best."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from upcard.formats.orientation import Likeness, fit_of, links_in
from upcard.pictures.files import PictureError, open_picture
from upcard.pictures.others import other_piles
from upcard.pictures.pack import SLIP, Settled, settle
from upcard.pictures.sighting import Sighting, find_cards
from upcard.pictures.tableau import Stack, Tableau, columns_in, places_in, uneven
from upcard.rules import Game
from upcard.rules.cards import PACK, SUIT_CARDS, UNKNOWN, Card
from upcard.rules.notation import HOME

SURE = 0.9
FEWEST_CARDS = 3
CHOICES = 3
LIKENESS_COSTS = {
    Likeness.NONE: 9,
    Likeness.UNREACHABLE: 3,
    Likeness.REACHABLE: 0,
    Likeness.AS_DEALT: -3,
}


@dataclass(frozen=True)
class Reading:
    game: Game
    piles: dict[str, Stack]
    settled: dict[Sighting, Settled]
    spare: list[Sighting]
    """Outside the tableau."""
    size: tuple[int, int]

    def name(self, card: Sighting) -> Card:
        return self.settled[card].card if card in self.settled else UNKNOWN

    def record(self) -> dict[str, Any]:
        """Ready for JSON."""
        piles = {name: " ".join(map(self.name, pile)) for name, pile in self.piles.items()}
        home = piles.pop(HOME)
        kept = {name: text for name, text in piles.items() if text or name.isdigit()}
        edges = np.array([card.edge for pile in self.piles.values() for card in pile])
        (left, top, wide), (right, bottom, _) = edges.min(axis=0), edges.max(axis=0)
        box = self._box(left - 0.6 * wide, top - 0.1 * wide, right + 0.6 * wide, bottom + wide)
        found = {"piles": kept, "home": home, "doubtful": self._doubts(), "box": box}
        return self.game.record() | found

    def _box(self, left: float, top: float, right: float, bottom: float) -> list[float]:
        box = np.array([left, top, right - left, bottom - top]) / (self.size * 2)
        return [round(side, 4) for side in box.tolist()]

    def _doubts(self) -> list[dict[str, Any]]:
        odd, doubts = set(uneven(self._columns)), []
        for name, pile in self.piles.items():
            for place, card in enumerate(pile, 1):
                if (card in odd or self._certainty(card) < SURE) and card not in pile[place:]:
                    x, y, wide = card.edge
                    below = [each.edge.y for each in pile[place : place + 1] if each.edge.y > y]
                    box = self._box(x - wide / 2, y, x + wide / 2, min([*below, y + wide]))
                    doubt = {"pile": name, "place": place, "choices": self._choices(card)}
                    doubts.append(doubt | {"box": box})
        return doubts

    def _certainty(self, card: Sighting) -> float:
        if card not in self.settled:
            return card.certainty
        return card.certainty * float(self.settled[card].chances[self.name(card).ordinal])

    def _choices(self, card: Sighting) -> list[str]:
        if card not in self.settled:
            return [UNKNOWN]
        name, chances = self.settled[card]
        others = (
            PACK[at] for at in np.argsort(-chances) if chances[at] > SLIP and PACK[at] != name
        )
        return [name, *others][:CHOICES]

    @property
    def _columns(self) -> dict[str, Stack]:
        return {pile.name: self.piles[pile.name] for pile in self.game.rules.piles_of("column")}

    def misfit(self) -> float:
        """Roughly the log odds against the picture's being of this game."""
        game, rules = self.game, self.game.rules
        placed = {card for pile in self.piles.values() for card in pile}
        stock = [card for card in self.spare if card.odds is None][: bool(rules.draw)]
        # A stray back may be an empty slot, or more of the stock.
        strays = {*self.spare} - placed - {*stock}
        cost = sum(0.3 if card.odds is None else 4 for card in strays) + len(self.spare)
        cost += 2 * sum(not card.certainty for card in placed) + self._surprise() / 2
        columns = [[str(self.name(card)) for card in pile] for pile in self._columns.values()]
        if not columns:
            # Cards fall into a shape by chance far less often than into columns.
            return cost - 0.4 * len(placed)
        dealt = (pile.face_down for pile in rules.piles_of("column"))
        cost += 2 * sum(max(0, c.count(UNKNOWN) - n) for c, n in zip(columns, dealt, strict=True))
        likeness = fit_of(game, columns, 0)
        built = 0 if likeness is Likeness.AS_DEALT else links_in(game, columns)
        cost += LIKENESS_COSTS[likeness] + sum(not column for column in columns)
        return cost - 0.4 * built + 0.5 * self._unaccounted()

    def _surprise(self) -> float:
        """At drawing just these cards from the game's pack, and at their looking as they do."""
        left, surprise = Counter(self.game.pack), 0.0
        for card, (name, _) in self.settled.items():
            assert card.odds is not None
            surprise -= log((card.odds[name.ordinal] + SLIP) * left[name] / left.total())
            left[name] -= 1
        return surprise

    def _unaccounted(self) -> int:
        """The cards that are not in view, and can be neither in the stock nor at home."""
        game, seen = self.game, Counter(map(self.name, self.settled))
        unseen = Counter(game.pack) - seen
        at_home = sum(
            next((at for at, card in enumerate(cards) if not unseen[card]), len(cards))
            for cards in SUIT_CARDS.values()
        )
        backs = sum(card.odds is None for pile in self._columns.values() for card in pile)
        in_stock = len(game.pack) - len(game.rules.deal)
        return max(0, unseen.total() - backs - in_stock - at_home * game.rules.pack.copies)


def read_picture(data: bytes, games: Iterable[Game]) -> Reading:
    """As whichever of these games it fits best; of equals, the first. Raises `PictureError`."""
    picture = open_picture(data)
    # Threads gain nothing on matrices so small, and on a busy machine they wait for each other.
    with threadpool_limits(1):
        cards = find_cards(picture)
    if sum(card.certainty > SURE for card in cards) < FEWEST_CARDS:
        raise PictureError("the picture shows no game of solitaire that can be read", "no_game")
    return arrange(cards, picture.size, games)


def arrange(cards: Sequence[Sighting], size: tuple[int, int], games: Iterable[Game]) -> Reading:
    shown = [card for card in cards if card.odds is not None]
    tableaus: dict[object, Tableau] = {}
    packs: dict[object, dict[Sighting, Settled]] = {}
    readings = []
    for game in games:
        piles = game.rules.piles_of("column", "place")
        if (shape := tuple(pile.place for pile in piles)) not in tableaus:
            names = [pile.name for pile in piles]
            tableaus[shape] = (
                places_in(cards, piles) if shape[0] else columns_in(cards, names, size[0] / 2)
            )
        if game.pack not in packs:
            packs[game.pack] = _settled(shown, game)
        readings.append(_reading(game, cards, tableaus[shape], packs[game.pack], size))
    costs = [reading.misfit() + 0.3 * log(1 + at) for at, reading in enumerate(readings)]
    return readings[costs.index(min(costs))]


def _settled(shown: Sequence[Sighting], game: Game) -> dict[Sighting, Settled]:
    """Past a whole pack, the faintest are taken to lie face down."""
    clearest = sorted(shown, key=lambda card: -card.certainty)[: len(game.pack)]
    odds = [card.odds for card in clearest if card.odds is not None]
    return dict(zip(clearest, settle(odds, game.pack), strict=True))


def _reading(
    game: Game,
    cards: Sequence[Sighting],
    tableau: Tableau,
    settled: dict[Sighting, Settled],
    size: tuple[int, int],
) -> Reading:
    spare = [card for card in cards if card not in tableau.taken]
    names = {card: each.card for card, each in settled.items()}
    piles = tableau.piles | other_piles(game, spare, names, tableau.span)
    if len(settled) == len(game.pack):
        # With the whole pack in view, one more that is doubtful is only some court card's art.
        piles = {
            name: [card for card in pile if card in settled or card.certainty >= SURE]
            for name, pile in piles.items()
        }
    return Reading(game, piles, settled, spare, size)
