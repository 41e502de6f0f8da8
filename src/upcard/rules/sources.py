"""Taking cards from a pile: what lifts, what turns up beneath, and what refills it."""

from upcard.rules.cards import ACE, KING
from upcard.rules.layout import Layout, State
from upcard.rules.links import Link, parents
from upcard.rules.refusals import Refusal
from upcard.rules.tables import FaceUpCards, LinkedRun, Rules, Score, TopCard


class Sources(Layout):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.score = rules.score or Score()
        self.sources = {table.name: pile for pile, table in enumerate(self.tables) if table.lifts}
        """The piles that cards may be played from."""
        self._refills = [self.numbers(table.refilled_by) for table in self.tables]
        self._settles = [table.sheds_runs or bool(table.refilled_by) for table in self.tables]
        hidden = [pile for pile, table in enumerate(self.tables) if table.hides == "covered"]
        self._hidden_by = [
            [pile for pile in hidden if cover in self.covers[pile]]
            for cover in range(len(self.tables))
        ]

    def group_size(self, state: State, pile: int) -> int:
        """How many of a pile's top cards move together."""
        match self.tables[pile].lifts:
            case LinkedRun() as run:
                return _run_length(state, pile, run.link)
            case TopCard():
                return min(len(state.piles[pile]), 1)
            case FaceUpCards():
                return len(state.piles[pile]) - state.unseen[pile]
        return 0

    def why_not_lift(self, state: State, pile: int, size: int) -> Refusal | None:
        cards = state.piles[pile]
        if not cards:
            return {"code": "pile_empty", "pile": self.names[pile]}
        if self.covers and self.is_covered(state, pile):
            return {"code": "covered", "pile": self.names[pile]}
        if size > 1 and size > self.group_size(state, pile):
            lifts, face_up = self.tables[pile].lifts, len(cards) - state.unseen[pile]
            if isinstance(lifts, TopCard):
                return {"code": "top_only", "pile": self.names[pile]}
            if isinstance(lifts, LinkedRun) and size <= face_up:
                return {"code": f"not_{lifts.link}_run", "count": face_up}
            return {"code": "too_few", "count": face_up}
        return None if cards[-size].rank else {"code": "unknown_card"}

    def take(self, state: State, pile: int, size: int) -> None:
        """Remove a pile's top cards, and turn up what they uncover."""
        if pile >= self.home:
            pile = self._last_alike(state, pile)
        cards = state.piles[pile] = state.piles[pile][:-size]
        unseen = state.unseen
        if unseen[pile] and unseen[pile] >= len(cards):
            if self.tables[pile].hides == "buried":
                unseen[pile] = len(cards) - 1
                state.score += self.score.turn_up * (pile < self.columns)
            else:
                unseen[pile] = self.face_down(state, pile)
        if self._settles[pile]:
            self.settle(state, pile)
        for place in self._hidden_by[pile]:
            if not self.is_covered(state, place):
                unseen[place] = 0

    def _last_alike(self, state: State, pile: int) -> int:
        """Of equal foundations the last gives up its card, so a suit's highest stays its first."""
        cards = state.piles[pile]
        twins = [each for each in self.foundations[cards[-1].suit] if state.piles[each] == cards]
        # The card that leaves is the one that was picked up, for whoever tells twins apart.
        state.piles[pile], state.piles[twins[-1]] = state.piles[twins[-1]], cards
        return twins[-1]

    def settle(self, state: State, pile: int) -> None:
        """Make the changes that are no move: an empty pile refills, a finished run leaves."""
        piles, cards = state.piles, state.piles[pile]
        if not cards:
            for source in self._refills[pile]:
                if piles[source]:
                    piles[pile] = piles[source][-1:]
                    return self.take(state, source, 1)
        elif (
            cards[-1].rank == ACE
            and self.tables[pile].sheds_runs
            and _run_length(state, pile, "suit") == KING
        ):
            piles[self.home] += cards[: -KING - 1 : -1]
            state.score += self.score.run
            self.take(state, pile, KING)
        return None


def _run_length(state: State, pile: int, link: Link) -> int:
    cards, lowest, goes_on = state.piles[pile], state.unseen[pile], parents(link, state.base)
    start = len(cards) - 1
    while start > lowest and cards[start - 1] in goes_on[cards[start]]:
        start -= 1
    return len(cards) - start if cards else 0
