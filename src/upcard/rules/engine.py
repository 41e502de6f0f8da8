"""Playing a move, and listing the legal ones, by any game's tables."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import Any

from upcard.rules.cards import KING
from upcard.rules.layout import State
from upcard.rules.notation import DRAW, HOME, Move, format_move, parse_move
from upcard.rules.refusals import Refusal, RefusalError
from upcard.rules.sources import Sources
from upcard.rules.tables import DealToColumns, Rules, TurnToWaste
from upcard.rules.targets import ANY_RANK, TARGETS, Target


class Engine(Sources):
    """Changes a state in place. After a `RefusalError` the state is as it was."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        order = [self.home, *range(self.columns, self.home), *range(self.columns)]
        self.targets: dict[str, Target[Any]] = {
            HOME if pile == self.home else self.names[pile]: TARGETS[type(rule)](self, pile, rule)
            for pile in order
            if (rule := self.tables[pile].accepts)
        }
        """Where cards may be played to, by the name that a move gives it."""
        self._must_clear = [table.must_clear for table in self.tables]
        self._resolve = lru_cache(maxsize=4096)(self._resolved)

    def won(self, state: State) -> bool:
        return sum(map(len, compress(state.piles, self._must_clear))) <= self.rules.spared

    def begin(self, state: State) -> State:
        """Make ready a state that was dealt or laid out."""
        state.score = self.score.start + self.score.home * sum(map(len, state.piles[self.home :]))
        state.score += self.score.run * (len(state.piles[self.home]) // KING)
        for pile in self.tableau if self._settles[0] else ():
            self.settle(state, pile)
        return state

    def play(self, state: State, text: str) -> None:
        move, source, target, size = self._resolve(text)
        if len(state.piles[0]) <= self.rules.spared and self.won(state):
            raise RefusalError({"code": "won"})
        if not move.target:
            self._draw(state)
        elif source is None:
            at_home = self.index.get(move.source, 0) >= self.home
            code = "stays_home" if at_home else "no_source"
            raise RefusalError({"code": code, "pile": move.source})
        elif refusal := self.why_not_lift(state, source, size):
            raise RefusalError(refusal)
        elif target is None:
            same = self.targets.get(move.target)
            raise RefusalError(
                {"code": "same_pile"} if same else {"code": "no_target", "pile": move.target}
            )
        elif refusal := target.why_not(state, source, cards := state.piles[source][-size:]):
            raise RefusalError(refusal)
        else:
            target.put(state, source, cards)
        state.count += 1
        if self.rules.score:
            state.score += self.score.move
            if self.score.floor is not None and state.score < self.score.floor:
                state.score = self.score.floor

    def legal_moves(self, state: State) -> Iterator[str]:
        """The moves that `play` accepts, in a game that is not yet won."""
        if not self._why_not_draw(state):
            yield DRAW
        targets = [(name, each, each.only_rank(state)) for name, each in self.targets.items()]
        for source_name, source in self.sources.items():
            if not state.piles[source] or self.is_covered(state, source):
                continue
            own = min(source, self.home)
            for size in range(1, self.group_size(state, source) + 1):
                cards = state.piles[source][-size:]
                rank = cards[0].rank
                for name, target, only in targets if rank else ():
                    if (
                        only in (rank, ANY_RANK)
                        and target.pile != own
                        and not target.why_not(state, source, cards)
                    ):
                        yield format_move(source_name, name, size)

    def redeals_left(self, state: State) -> int | None:
        redeals = self.rules.redeals
        return None if redeals is None else redeals - state.redeals_used

    def _resolved(self, text: str) -> tuple[Move, int | None, Target[Any] | None, int]:
        """A pile is no target for its own cards."""
        move = parse_move(text)
        source, target = self.sources.get(move.source), self.targets.get(move.target)
        own = target and source is not None and target.pile == min(source, self.home)
        return move, source, None if own else target, move.size

    def _why_not_draw(self, state: State) -> Refusal | None:
        draw, piles = self.rules.draw, state.piles
        if isinstance(draw, TurnToWaste):
            if piles[self.stock]:
                return None
            if not piles[self.waste]:
                return {"code": "nothing_to_draw"}
            if state.redeals_used == draw.redeals:
                return {"code": "no_redeals" if draw.redeals else "one_pass"}
            return None
        if draw is None:
            return {"code": "no_stock"}
        if not piles[self.stock]:
            return {"code": "stock_empty"}
        if draw.strict and not all(piles[: self.columns]):
            return {"code": "column_empty", "pile": self.names[piles.index(())]}
        return None

    def _draw(self, state: State) -> None:
        if refusal := self._why_not_draw(state):
            raise RefusalError(refusal)
        draw, piles, stock = self.rules.draw, state.piles, state.piles[self.stock]
        state.streak = 0
        if not stock:
            piles[self.stock], piles[self.waste] = piles[self.waste][::-1], ()
            state.unseen[self.waste] = 0
            state.redeals_used += 1
            state.score += self.score.redeal
        elif isinstance(draw, TurnToWaste):
            piles[self.waste] += stock[: -draw.count - 1 : -1]
            self.take(state, self.stock, draw.count)
        elif isinstance(draw, DealToColumns):
            self.take(state, self.stock, self.columns)
            for pile, card in zip(self.tableau, reversed(stock), strict=False):
                piles[pile] += (card,)
                self.settle(state, pile)
