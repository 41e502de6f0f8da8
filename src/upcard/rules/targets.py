"""Putting cards on a pile: a class for each rule of what a pile accepts."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from upcard.rules.cards import ACE, KING, Cards
from upcard.rules.layout import State
from upcard.rules.links import parents
from upcard.rules.refusals import Refusal
from upcard.rules.sources import Sources
from upcard.rules.tables import Build, LoneKing, Neighbour, NextInSuit, OneCard, Outranked, Partner

Rule = TypeVar("Rule")

ANY_RANK = 0


class Target(ABC, Generic[Rule]):
    def __init__(self, piles: Sources, pile: int, rule: Rule) -> None:
        self.piles, self.pile, self.rule = piles, pile, rule

    @abstractmethod
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        """For cards that have been lifted, the lowest first."""

    def only_rank(self, state: State) -> int:
        """A shortcut in listing moves: the one rank worth asking about, or `ANY_RANK`."""
        return ANY_RANK

    def put(self, state: State, source: int, cards: Cards) -> None:
        state.piles[self.pile] += cards
        self.piles.take(state, source, len(cards))


class _Column(Target[Build]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        rule, column, card = self.rule, state.piles[self.pile], cards[0]
        if column:
            if column[-1] not in parents(rule.link, state.base)[card]:
                return {"code": f"build_{rule.link}", "card": card, "parent": column[-1]}
        elif rule.gap == "king" and card.rank != KING:
            return {"code": "kings_only"}
        elif rule.gap == "none":
            return {"code": "stays_empty"}
        if rule.whole_columns and source < self.piles.columns and cards != state.piles[source]:
            return {"code": "whole_column"}
        if rule.supermoves and len(cards) > 1 and len(cards) > self._run_limit(state):
            return {"code": "too_long", "size": len(cards), "limit": self._run_limit(state)}
        return None

    def only_rank(self, state: State) -> int:
        column = state.piles[self.pile]
        return (column[-1].rank - 1 or KING) if column else ANY_RANK

    def put(self, state: State, source: int, cards: Cards) -> None:
        piles = self.piles
        if source >= piles.waste:
            from_waste = source == piles.waste
            state.score += piles.score.waste_to_tableau if from_waste else piles.score.from_home
        state.piles[self.pile] += cards
        piles.take(state, source, len(cards))
        if piles.tables[self.pile].sheds_runs:
            piles.settle(state, self.pile)

    def _run_limit(self, state: State) -> int:
        """The longest run that free cells and empty columns can carry here."""
        piles, columns = state.piles, self.piles.columns
        limit = piles[columns : columns + self.piles.rules.free_cells].count(()) + 1
        if self.rule.gap == "any":
            limit <<= piles[:columns].count(()) - (not piles[self.pile])
        return limit


class _Cell(Target[OneCard]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        if state.piles[self.pile] or len(cards) > 1:
            return {"code": "gaps_only" if self.pile < self.piles.columns else "cell_full"}
        return None


class _Foundations(Target[NextInSuit]):
    """A move to `h` ends on whichever of them takes the card."""

    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        card = cards[0]
        if len(cards) > 1:
            return {"code": "home_singly", "card": card}
        for pile in self.piles.foundations[card.suit]:
            if len(state.piles[pile]) == (card.rank - state.base) % KING:
                return None
        return {"code": "not_next", "card": card}

    def put(self, state: State, source: int, cards: Cards) -> None:
        piles, card = self.piles, cards[0]
        pile = piles.foundations[card.suit][0]
        while len(state.piles[pile]) != (card.rank - state.base) % KING:
            pile += 1
        state.piles[pile] += cards
        state.score += piles.score.home
        piles.take(state, source, 1)


class _Waste(Target[Neighbour]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        card, top = cards[0], state.piles[self.pile][-1]
        if len(cards) == 1 and self.rule.takes(card.rank, top.rank):
            return None
        if self.rule.stop and top.rank == KING:
            return {"code": "king_stops"}
        return {"code": "not_neighbour", "card": card, "parent": top}

    def put(self, state: State, source: int, cards: Cards) -> None:
        state.streak += 1
        state.best_streak = max(state.streak, state.best_streak)
        if points := self.piles.rules.points:
            state.points += points.streak * state.streak
            if source < len(points.peaks):
                state.points += points.peaks[state.piles[: len(points.peaks)].count(())]
        super().put(state, source, cards)


class _Pair(Target[Partner]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        if refusal := self.piles.why_not_lift(state, self.pile, 1):
            return refusal
        card, partner = cards[0], state.piles[self.pile][-1]
        if card.rank + partner.rank != KING:
            return {"code": "not_a_pair", "card": card, "parent": partner}
        return None

    def only_rank(self, state: State) -> int:
        pile = state.piles[self.pile]
        return (KING - pile[-1].rank if pile else 0) or KING

    def put(self, state: State, source: int, cards: Cards) -> None:
        state.piles[self.piles.home] += (cards[0], state.piles[self.pile][-1])
        self.piles.take(state, self.pile, 1)
        self.piles.take(state, source, 1)


class _Kings(Target[LoneKing]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        return None if cards[0].rank == KING else {"code": "needs_partner", "card": cards[0]}


class _Outranked(Target[Outranked]):
    def why_not(self, state: State, source: int, cards: Cards) -> Refusal | None:
        card, columns = cards[0], state.piles[: self.piles.columns]
        ranks = [pile[-1].rank for pile in columns if pile and pile[-1].suit == card.suit]
        if card.rank == ACE:
            return {"code": "ace_stays", "card": card}
        if ACE in ranks or max(ranks) > card.rank:
            return None
        return {"code": "not_outranked", "card": card}


TARGETS: dict[type, type[Target[Any]]] = {
    Build: _Column,
    OneCard: _Cell,
    NextInSuit: _Foundations,
    Neighbour: _Waste,
    Partner: _Pair,
    LoneKing: _Kings,
    Outranked: _Outranked,
}
