"""What differs between where two plans end, in the games where cards are built in columns."""

from itertools import pairwise

from upcard.coach.comparison.contrast import Contrast, Difference, difference
from upcard.locales import Message, message, plural_message
from upcard.players.reasons.sentences import Reason, because
from upcard.players.reasons.steps import Step
from upcard.rules import Position
from upcard.rules.cards import KING
from upcard.rules.tables import Build, LinkedRun

RUN, COLUMN, TURN, SUIT, DEPTH, ORDER, RANK = 13.0, 5.0, 4.0, 1.0, 1.0, 0.7, 0.5
"""What one of each is worth, in cards put in suit."""


def differences(contrast: Contrast) -> list[Difference]:
    own, best = contrast.ends
    if best.won:
        return []
    rules = best.game.rules
    turns, builds = (
        sum(own.face_down) - sum(best.face_down),
        isinstance(rules.tableau.accepts, Build),
    )
    found = [
        difference(TURN * turns, "misses_turn", "more_turns", more_turns(turns)),
        difference(
            COLUMN * (best.tableau.count(()) - own.tableau.count(())) * _any_card_fills(best),
            "misses_column",
            "more_columns",
            message("The better plan ends with more empty columns."),
        ),
        difference(
            DEPTH * (_depth(contrast.best) - _depth(contrast.own)) * (not turns),
            "shallow_pile",
            "deeper",
            message("The better plan turns up cards in deeper piles."),
        ),
        difference(
            RANK * (_open_ranks(best) - _open_ranks(own)) * builds,
            "few_ranks",
            "more_ranks",
            message("The better plan leaves more ranks to play on."),
        ),
        difference(
            ORDER * (_out_of_order(own) - _out_of_order(best)) * builds,
            "out_of_order",
            "more_order",
            message("The better plan leaves fewer cards out of order."),
        ),
    ]
    if rules.tableau.sheds_runs:
        runs = (sum(best.heights) - sum(own.heights)) // KING
        found.append(difference(RUN * runs, "misses_run", "more_runs", _more_runs(contrast)))
    if moves_in_suit(best):
        count = _in_suit(best) - _in_suit(own)
        words = plural_message(
            "The better plan puts {count} more card in suit.",
            "The better plan puts {count} more cards in suit.",
            count,
        )
        # Finished runs are in suit too, and are the better news.
        worth = min(SUIT * count, RUN - 1) if sum(best.heights) > sum(own.heights) else SUIT * count
        found.append(difference(worth, "off_suit", "more_in_suit", words))
    return found


def more_turns(count: int) -> Message:
    return plural_message(
        "The better plan turns up {count} more card.",
        "The better plan turns up {count} more cards.",
        count,
    )


def both_turn(contrast: Contrast) -> Reason | None:
    """What a player saw in their move, where the better plan has as much of it."""
    own, best = (sum(end.face_down) for end in contrast.ends)
    if contrast.move.turns_up and own == best:
        return because("both_turn", message("Both plans turn up a card."))
    return None


def moves_in_suit(position: Position) -> bool:
    """Whether cards lie on any suit, but move together only in one."""
    tableau = position.game.rules.tableau
    builds_on_any = isinstance(tableau.accepts, Build) and tableau.accepts.link == "any"
    return builds_on_any and tableau.lifts == LinkedRun("suit")


def _more_runs(contrast: Contrast) -> Message:
    if any(step.finishes_run for step in contrast.own):
        return message("The better plan finishes more runs.")
    return message("The better plan finishes a run.")


def _any_card_fills(position: Position) -> bool:
    accepts = position.game.rules.tableau.accepts
    return isinstance(accepts, Build) and accepts.gap == "any"


def _depth(steps: list[Step]) -> int:
    """How many face-down cards the columns held in which a plan turns one up."""
    if not steps:
        return 0
    counts = zip(steps[0].before.face_down, steps[-1].after.face_down, strict=True)
    return sum(before for before, after in counts if after < before)


def _open_ranks(position: Position) -> int:
    tops = {column[-1].rank for column in position.tableau if column}
    return len(tops - {0, position.base})


def _out_of_order(position: Position) -> int:
    goes_on = position.game.rules.parents(position.base)
    pairs = (pair for column in position.tableau for pair in pairwise(column))
    return sum(under not in goes_on[card] for under, card in pairs if under.rank)


def _in_suit(position: Position) -> int:
    """How many cards lie on the next of their suit, those of finished runs included."""
    pairs = (pair for column in position.tableau for pair in pairwise(column))
    lying = sum((under.suit, under.rank) == (card.suit, card.rank + 1) for under, card in pairs)
    return lying + sum(position.heights) // KING * (KING - 1)
