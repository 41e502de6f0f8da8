"""Following each card of a line by the rules' piles alone, for checks of what is said about it."""

from types import SimpleNamespace

from upcard.locales import Message
from upcard.rules import Card, MoveError


class Token:
    """One card of the pack. Twins are different tokens."""

    def __init__(self, card):
        self.card, self.rank, self.suit = card, card.rank, card.suit

    def __repr__(self):
        return self.card


class Table:
    """A position, with a token for each card."""

    def __init__(self, position, piles=None):
        self.position, self.game = position, position.game
        self.piles = piles or {n: [*map(Token, p.cards)] for n, p in position.piles().items()}
        self.columns = [pile for name, pile in self.piles.items() if name.isdigit()]
        self.down, self.home = sum(position.face_down), sum(position.heights)
        self.gaps = position.tableau.count(())

    def play(self, text):
        source, _, rest = text.partition("-")
        target, _, size = rest.partition("x")
        position, size = self.position.play(text), int(size or 1)
        piles = {name: pile.copy() for name, pile in self.piles.items()}
        cards = piles[source][-size:] if target else []
        onto = piles[target][-1] if target and target != "h" and piles[target] else None
        if target.isdigit():
            piles[target] += cards
        # A card that lies where it did keeps its token. Any other takes one that has moved.
        real = {name: pile.cards for name, pile in position.piles().items()}
        loose = [] if target.isdigit() else cards.copy()
        if target:
            del piles[source][-size:]
        for name, pile in piles.items():
            same = [token.card == card for token, card in zip(pile, real[name], strict=False)]
            kept = [*same, False].index(False)
            loose += pile[kept:]
            del pile[kept:]
        for name, pile in piles.items():
            for card in real[name][len(pile) :]:
                pile.append(next(token for token in loose if token.card == card))
                loose.remove(pile[-1])
        after, card = Table(position, piles), cards[0] if cards else None
        under = self.piles[source][:-size] if target else []
        return SimpleNamespace(
            text=text,
            before=self,
            after=after,
            source=source,
            target=target,
            cards=cards,
            card=card,
            onto=onto,
            under=under,
            fills=target.isdigit() and onto is None,
            turns=after.down < self.down,
        )

    def follow(self, line):
        moves = []
        for text in line:
            moves.append((moves[-1].after if moves else self).play(text))
        return moves

    def playable(self):
        return [self.play(text) for text in self.position.legal_moves() if text != "s"]

    def place(self, token):
        return next(name for name, pile in self.piles.items() if token in pile)

    def put(self, token, onto):
        """The move of a card onto another, wherever the two lie, if the rules allow it."""
        source, target = self.place(token), self.place(onto)
        size = len(self.piles[source]) - self.piles[source].index(token)
        try:
            move = self.play(f"{source}-{target}x{size}")
        except MoveError:
            return None
        return move if move.onto is onto else None

    def open(self):
        """The known cards of the tableau that nothing lies on."""
        rules = self.game.rules.named
        return [
            pile[-1]
            for name, pile in self.piles.items()
            if name.isdigit() and pile and pile[-1].rank
            if not any(self.piles[cover] for cover in rules[name].covers)
        ]

    def meant(self, name):
        """The one card that a reader could take a name for."""
        words = {"card": name} if isinstance(name, Card) else name.arguments
        if "column" in words:
            cards = self.piles[str(words["column"])]
            cards = [cards[words["row"] - 1]] if "row" in words else cards
        elif isinstance(name, Message):
            cards = [token for token in self.piles["w"] if token.card == words["card"]][-1:]
        else:
            cards = [t for pile in (*self.columns, self.piles.get("w", [])[-1:]) for t in pile]
            if name not in [token.card for token in cards]:
                return self._out_of_view(name)
        [token] = [token for token in cards if token.card == words["card"]]
        return token

    def _out_of_view(self, card):
        order = sorted(self.piles, key=lambda name: name.startswith("h"))
        tokens = (token for name in order for token in reversed(self.piles[name]))
        return next((token for token in tokens if token.card == card), Token(card))


def claims(reason, table):
    """The code of each sentence of a reason, and the cards and numbers that it names."""
    if "second" in reason.arguments:
        return [claim for part in reason.arguments.values() for claim in claims(part, table)]
    named = {
        key: table.meant(value) if isinstance(value, Card | Message) else value
        for key, value in reason.arguments.items()
    }
    assert all(value.rank for value in named.values() if isinstance(value, Token))
    return [(reason.code, SimpleNamespace(**named))]
