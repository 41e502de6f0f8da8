"""Playing a move by any game's rules. `moves` lists the same moves that this accepts."""

from collections.abc import Mapping
from functools import cache, lru_cache

from upcard.rules.cards import ACE, KING, PACK, UNKNOWN, Card, Cards
from upcard.rules.layout import Layout, State
from upcard.rules.notation import HOME, Move, parse_move
from upcard.rules.refusals import RefusalError
from upcard.rules.spec import Link, Rules, Score

NOWHERE = -1

Parents = Mapping[Card, frozenset[Card]]


@cache
def parents(link: Link, base: int) -> Parents:
    """For each card, those that it may lie on. Nothing lies on a card of the lowest rank."""

    def links(card: Card, parent: Card) -> bool:
        suits = {"any": True, "suit": card.suit == parent.suit, "alternate": card.red != parent.red}
        return suits.get(link, False) and parent.rank != base

    above = {card: PACK[card.rank % KING * 4 :][:4] for card in PACK}
    found = {card: frozenset(each for each in above[card] if links(card, each)) for card in PACK}
    return found | {UNKNOWN: frozenset()}


class Engine(Layout):
    """Changes a state in place. After a `RefusalError` the state is as it was."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.score = rules.score or Score()
        self.kind = rules.foundations.kind
        self.columns = 0 if self.covers else len(self.tableau)
        """The piles below this number are columns."""
        self.to_clear = self.home if rules.clear == "all" else len(self.tableau)
        """The piles below this number must be empty to win."""
        self.sources = self._sources()
        self.targets = self._targets()
        self._resolve = lru_cache(maxsize=4096)(self._resolved)

    def won(self, state: State) -> bool:
        return not state.piles[0] and not any(state.piles[: self.to_clear])

    def begin(self, state: State) -> State:
        """Make ready a state that was dealt or laid out."""
        state.score = self.score.start + self.score.home * sum(map(len, state.piles[self.home :]))
        state.score += self.score.run * (len(state.piles[self.home]) // KING)
        if self.kind == "runs" or self.rules.has_reserve:
            for pile in self.tableau:
                self._settle(state, pile)
        return state

    def play(self, state: State, text: str) -> None:
        move, source, target = self._resolve(text)
        if self.won(state):
            raise RefusalError("won")
        if not move.target:
            self._draw(state)
        else:
            cards = self._lift(state, source, move.source, move.size)
            if target == source or source > target == self.home:
                raise RefusalError("same_pile")
            if target == NOWHERE:
                raise RefusalError("no_target", pile=move.target)
            if self.kind == "pairs":
                self._pair(state, source, cards[0], target)
            else:
                self._transfer(state, source, cards, target)
        state.count += 1
        if self.rules.score:
            state.score += self.score.move
            if self.score.floor is not None and state.score < self.score.floor:
                state.score = self.score.floor

    def group_size(self, state: State, pile: int) -> int:
        """How many of a pile's top cards move together."""
        cards, group = state.piles[pile], self.rules.tableau.group
        if pile >= self.columns or group == "none":
            return min(len(cards), 1)
        if group == "any":
            return len(cards) - state.unseen[pile]
        return self._run_length(state, pile, group)

    def run_limit(self, state: State, target: int) -> int:
        """The longest run that free cells and empty columns can carry to a column."""
        piles = state.piles
        limit = piles[self.columns : self.reserve].count(()) + 1
        if self.rules.tableau.empty == "any":
            limit <<= piles[: self.columns].count(()) - (not piles[target])
        return limit

    def foundation_for(self, state: State, card: Card) -> int:
        """The foundation that takes this card now, or `NOWHERE`."""
        height = (card.rank - state.base) % KING
        for pile in self.foundations.get(card.suit, ()):
            if len(state.piles[pile]) == height:
                return pile
        return NOWHERE

    def is_neighbour(self, card: Card, top: Card) -> bool:
        gap = abs(card.rank - top.rank) if top.rank else 0
        return gap == 1 or (gap == KING - 1 and self.rules.waste.wrap)

    def redeals_left(self, state: State) -> int | None:
        redeals = self.rules.stock.redeals if self.rules.stock else 0
        return None if redeals == "unlimited" else redeals - state.redeals_used

    def check_draw(self, state: State) -> None:
        stock, piles = self.rules.stock, state.piles
        if stock is None:
            raise RefusalError("no_stock")
        if piles[self.stock]:
            if stock.deal == "strict" and not all(piles[: self.columns]):
                raise RefusalError("column_empty", pile=self.names[piles.index(())])
        elif stock.to == "tableau":
            raise RefusalError("stock_empty")
        elif not piles[self.waste]:
            raise RefusalError("nothing_to_draw")
        elif self.redeals_left(state) == 0:
            raise RefusalError("no_redeals" if stock.redeals else "one_pass")

    def _sources(self) -> dict[str, int]:
        """The piles that cards may be played from."""
        rules = self.rules
        piles = [*self.tableau, *self.cells]
        piles += [self.reserve] * rules.has_reserve
        piles += [self.stock] * bool(rules.stock and rules.stock.top_in_play)
        piles += [self.waste] * (rules.has_waste and not rules.waste.play)
        piles += range(self.home, len(self.names)) if rules.foundations.take_back else ()
        return {self.names[pile]: pile for pile in piles}

    def _targets(self) -> dict[str, int]:
        """The piles that cards may be played to. Any foundation is `h`."""
        if self.kind == "pairs":
            return self.sources | {HOME: self.home}
        piles = [*self.cells, *(self.tableau if self.rules.tableau.build != "none" else ())]
        piles += [self.waste] * self.rules.waste.play
        home = {HOME: self.home} if self.kind == "suits" else {}
        return home | {self.names[pile]: pile for pile in piles}

    def _resolved(self, text: str) -> tuple[Move, int, int]:
        move = parse_move(text)
        return move, self.sources.get(move.source, NOWHERE), self.targets.get(move.target, NOWHERE)

    def _lift(self, state: State, pile: int, name: str, size: int) -> Cards:
        """The top cards of a pile, if they may move."""
        if pile == NOWHERE:
            at_home = self.index.get(name, NOWHERE) >= self.home
            raise RefusalError("stays_home" if at_home else "no_source", pile=name)
        cards = state.piles[pile]
        if not cards:
            raise RefusalError("pile_empty", pile=name)
        if self.covers and self.is_covered(state, pile):
            raise RefusalError("covered", pile=name)
        if size > 1 and size > self.group_size(state, pile):
            group, face_up = self.rules.tableau.group, len(cards) - state.unseen[pile]
            if pile >= self.columns or group == "none":
                raise RefusalError("top_only", pile=name)
            raise RefusalError("too_few" if size > face_up else f"not_{group}_run", count=face_up)
        if not cards[-size].rank:
            raise RefusalError("unknown_card")
        return cards[-size:]

    def _transfer(self, state: State, source: int, cards: Cards, target: int) -> None:
        piles, card = state.piles, cards[0]
        if target < self.columns:
            self._check_build(state, cards, target)
            if source >= self.waste:
                from_waste = source == self.waste
                state.score += self.score.waste_to_tableau if from_waste else self.score.from_home
        elif target == self.home:
            target = self.foundation_for(state, card)
            if len(cards) > 1 or target == NOWHERE:
                raise RefusalError("home_singly" if len(cards) > 1 else "not_next", card=card)
            state.score += self.score.home
        elif target == self.waste:
            if not self.is_neighbour(card, piles[target][-1]):
                raise RefusalError("not_neighbour", card=card, parent=piles[target][-1])
            self._extend_streak(state, source)
        elif piles[target] or len(cards) > 1:
            raise RefusalError("cell_full")
        piles[target] += cards
        self._take(state, source, len(cards))
        if self.kind == "runs":
            self._settle(state, target)

    def _check_build(self, state: State, cards: Cards, target: int) -> None:
        tableau, column, card = self.rules.tableau, state.piles[target], cards[0]
        if column:
            if column[-1] not in parents(tableau.build, state.base)[card]:
                raise RefusalError(f"build_{tableau.build}", card=card, parent=column[-1])
        elif tableau.empty == "king" and card.rank != KING:
            raise RefusalError("kings_only")
        if tableau.supermoves and len(cards) > 1 and len(cards) > self.run_limit(state, target):
            raise RefusalError("too_long", size=len(cards), limit=self.run_limit(state, target))

    def _pair(self, state: State, source: int, card: Card, target: int) -> None:
        if target == self.home:
            if card.rank != KING:
                raise RefusalError("needs_partner", card=card)
            state.piles[self.home] += (card,)
        else:
            (partner,) = self._lift(state, target, self.names[target], 1)
            if card.rank + partner.rank != KING:
                raise RefusalError("not_a_pair", card=card, parent=partner)
            state.piles[self.home] += (card, partner)
            self._take(state, target, 1)
        self._take(state, source, 1)

    def _extend_streak(self, state: State, source: int) -> None:
        state.streak += 1
        state.best_streak = max(state.streak, state.best_streak)
        if points := self.rules.points:
            state.points += points.streak * state.streak
            if source < len(points.peaks):
                state.points += points.peaks[state.piles[: len(points.peaks)].count(())]

    def _draw(self, state: State) -> None:
        self.check_draw(state)
        piles, stock, rules = state.piles, state.piles[self.stock], self.rules.stock
        assert rules is not None
        state.streak = 0
        if not stock:
            piles[self.stock], piles[self.waste] = piles[self.waste][::-1], ()
            state.redeals_used += 1
            state.score += self.score.redeal
        elif rules.to == "waste":
            piles[self.waste] += stock[: -rules.draw - 1 : -1]
            self._take(state, self.stock, rules.draw)
        else:
            self._take(state, self.stock, self.columns)
            for pile, card in zip(self.tableau, reversed(stock), strict=False):
                piles[pile] += (card,)
                self._settle(state, pile)

    def _take(self, state: State, pile: int, size: int) -> None:
        """Remove a pile's top cards, and turn up what they uncover."""
        cards = state.piles[pile] = state.piles[pile][:-size]
        if state.unseen[pile] >= len(cards) and state.unseen[pile]:
            if pile == self.stock:
                state.unseen[pile] = self.face_down(state, pile)
            else:
                state.unseen[pile] = len(cards) - 1
                state.score += self.score.turn_up
        if pile < self.columns:
            if self.kind == "runs" or not cards:
                self._settle(state, pile)
        elif pile < len(self.covers) and self.rules.tableau.covered == "hidden":
            for place in range(pile):
                if state.unseen[place] and not self.is_covered(state, place):
                    state.unseen[place] = 0

    def _settle(self, state: State, column: int) -> None:
        """Make the changes that are no move: a finished run leaves, the reserve fills a column."""
        piles, cards = state.piles, state.piles[column]
        if not cards:
            if piles[self.reserve]:
                piles[column] = piles[self.reserve][-1:]
                self._take(state, self.reserve, 1)
        elif (
            cards[-1].rank == ACE
            and self.kind == "runs"
            and self._run_length(state, column, "suit") == KING
        ):
            piles[self.home] += cards[: -KING - 1 : -1]
            state.score += self.score.run
            self._take(state, column, KING)

    def _run_length(self, state: State, column: int, link: Link) -> int:
        cards, lowest, goes_on = (
            state.piles[column],
            state.unseen[column],
            parents(link, state.base),
        )
        start = len(cards) - 1
        while start > lowest and cards[start - 1] in goes_on[cards[start]]:
            start -= 1
        return len(cards) - start if cards else 0
