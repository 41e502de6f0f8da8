"""A game's rules in words: whole sentences, each shown where its tables call for it."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from upcard.locales import Message, message, plural_message
from upcard.rules import Game
from upcard.rules.notation import HOME, RESERVE, STOCK, WASTE
from upcard.rules.tables import (
    Build,
    DealToColumns,
    FaceUpCards,
    LinkedRun,
    Neighbour,
    OneCard,
    Outranked,
    Partner,
    Rules,
    TurnToWaste,
)

Step = list[Message]
"""Sentences. The first leads, or the part of it that is marked bold."""


class Example(NamedTuple):
    cards: str
    """A hyphen leaves a gap."""
    caption: Message


def steps(game: Game) -> list[Step]:
    rules = game.rules
    parts = (
        _play(rules),
        _groups(rules),
        _gaps(rules),
        _beside(rules),
        _stock(rules),
        _goal(rules),
    )
    return [list(_deal(game)), *(step for part in parts for step in part)]


def summary(game: Game) -> Step:
    """Stands in for a guide's tagline."""
    return [_table(game.rules), *next(chain(_play(game.rules), _goal(game.rules)))]


def _table(rules: Rules) -> Message:
    if count := len(rules.piles_of("column")):
        return plural_message("There is {count} column.", "There are {count} columns.", count)
    return message("The cards overlap in rows.")


def _deal(game: Game) -> Iterator[Message]:
    rules, start = game.rules, game.deal(1)
    dealt = Counter(rules.named[name].role for name in rules.deal)
    yield message("The deal.")
    yield _table(rules)
    count = dealt["column"] + dealt["place"]
    yield plural_message("{count} card is laid out.", "{count} cards are laid out.", count)
    if count := sum(start.face_down):
        yield plural_message("{count} lies face down.", "{count} lie face down.", count)
    else:
        yield message("All lie face up.")
    if rules.sinks_kings:
        yield message("Each king goes to the bottom of its column.")
    if count := rules.free_cells:
        yield plural_message("There is {count} cell.", "There are {count} cells.", count)
        if count := dealt["cell"]:
            yield plural_message("{count} starts full.", "{count} start full.", count)
    if count := dealt["reserve"] or dealt["cell"] * (not rules.free_cells):
        yield plural_message(
            "The reserve has {count} card.", "The reserve has {count} cards.", count
        )
    if count := dealt["home"]:
        yield plural_message("{count} card starts at home.", "{count} cards start at home.", count)
    if count := dealt["waste"]:
        yield plural_message("The waste has {count} card.", "The waste has {count} cards.", count)
    if count := len(start.stock):
        yield plural_message("The stock has {count} card.", "The stock has {count} cards.", count)


def _play(rules: Rules) -> Iterator[Step]:
    column, goal = rules.tableau.accepts, rules.cleared.accepts
    if isinstance(goal, Neighbour):
        yield [
            message(
                "<b>Play a neighbour.</b> Tap an uncovered card one rank above or below the top of"
                " the waste, in any suit."
            ),
            message("King and ace are neighbours too.")
            if goal.wrap
            else message("King and ace are not neighbours."),
            *[message("Nothing goes on a king.")] * goal.stop,
        ]
        yield [
            message(
                "<b>Keep going.</b> That card is now the one to match. Cards played with no draw"
                " between them are a streak."
            )
        ]
    if isinstance(goal, Outranked):
        yield [
            message(
                "<b>Discard the lower card</b> whenever two of one suit are on top of columns."
                " Aces are high."
            )
        ]
    if isinstance(column, Partner):
        yield [
            message(
                "<b>Remove pairs that total 13.</b> Tap two uncovered cards. An ace is 1, a jack"
                " 11 and a queen 12; a king goes alone."
            )
        ]
    if isinstance(column, Build):
        builds = {
            "alternate": message(
                "<b>Build down in alternating colours.</b> A card goes on one that is a rank"
                " higher and of the other colour."
            ),
            "suit": message(
                "<b>Build down in suit.</b> A card goes on the next higher card of its own suit."
            ),
            "any": message(
                "<b>Build down.</b> A card goes on one that is a rank higher, in any suit."
            ),
        }
        yield [builds[column.link]]
    if rules.tableau.hides == "covered":
        yield [message("<b>Uncover the peaks.</b> A card turns up once both cards on it are gone.")]
    if rules.deals_base:
        yield [
            message(
                "<b>The first card at home sets the lowest rank.</b> Ranks wrap from king to ace,"
                " at home and in the columns."
            )
        ]


def _groups(rules: Rules) -> Iterator[Step]:
    build, lifts = rules.tableau.accepts, rules.tableau.lifts
    if not isinstance(build, Build):
        return
    limited = build.supermoves and isinstance(lifts, LinkedRun | FaceUpCards)
    if isinstance(lifts, FaceUpCards):
        yield [
            message(
                "<b>Move any face-up card.</b> Whatever lies on it goes along, in order or not."
            )
        ]
    elif not isinstance(lifts, LinkedRun):
        yield [message("Only one card moves at a time.")]
    elif lifts.link not in (build.link, "any"):
        in_suit = message("<b>Only runs of one suit move together.</b>")
        by_colour = message("Only a descending run in alternating colours moves together.")
        yield [in_suit if lifts.link == "suit" else by_colour]
    elif not (limited or build.whole_columns):
        yield [message("<b>Any part of a run moves as one.</b>")]
    if build.whole_columns:
        yield [message("Only a whole column moves to another.")]
    if limited:
        yield [_limit(build, rules.free_cells)]


def _limit(build: Build, cells: int) -> Message:
    if cells and build.gap == "any":
        return message(
            "<b>Move runs when there is room:</b> one card more than you have free cells, doubled"
            " for each empty column that you are not moving into."
        )
    if cells:
        return message(
            "<b>Move runs when there is room:</b> one card more than you have free cells."
        )
    if build.gap == "any":
        return message(
            "<b>Cards move one at a time.</b> Each empty column that you are not moving into"
            " doubles the run that you can move."
        )
    return message("Only one card moves at a time.")


def _gaps(rules: Rules) -> Iterator[Step]:
    accepts, refills = rules.tableau.accepts, rules.tableau.refilled_by
    if WASTE in refills:
        yield [message("An empty column fills itself from the waste, or else the stock.")]
    if RESERVE in refills:
        yield [message("The reserve’s top card is in play, and fills any empty column.")]
    if accepts == OneCard():
        yield [message("Any top card may move to an empty column.")]
    if isinstance(accepts, Build):
        gaps = {
            "any": message("<b>Any card or run may enter an empty column.</b>"),
            "king": message(
                "<b>Only a king enters an empty column,</b> with any cards that it carries."
            ),
            "none": message("An empty column stays empty."),
        }
        if accepts.gap == "king" and not isinstance(rules.tableau.lifts, LinkedRun | FaceUpCards):
            gaps["king"] = message("Only a king enters an empty column.")
        yield [gaps[accepts.gap]]


def _beside(rules: Rules) -> Iterator[Step]:
    if rules.free_cells:
        yield [
            message(
                "<b>Park cards in the cells.</b> Each holds one card until it can go to a column"
                " or home."
            )
        ]
    elif rules.piles_of("cell"):
        yield [message("Every card of the reserve is in play.")]
    if RESERVE in rules.named and RESERVE not in rules.tableau.refilled_by:
        yield [message("The reserve’s top card is in play.")]


def _stock(rules: Rules) -> Iterator[Step]:
    match rules.draw:
        case DealToColumns(strict=True):
            yield [
                message(
                    "<b>Deal when you are ready.</b> The stock puts a card on every column, but"
                    " not while one is empty."
                )
            ]
        case DealToColumns():
            yield [
                message(
                    "<b>Deal when you like.</b> The stock puts a card on each column, for as long"
                    " as it lasts."
                )
            ]
        case TurnToWaste(count, redeals):
            yield [
                plural_message(
                    "Draw {count} card at a time.",
                    "Draw {count} cards at a time.",
                    count,
                ),
                *_in_play(rules),
                _redeals(redeals),
            ]


def _in_play(rules: Rules) -> Iterator[Message]:
    if rules.named[STOCK].lifts:
        yield message("The face-up cards of the stock and the waste are in play too.")
    elif rules.named[WASTE].lifts:
        yield message("The top card of the waste is in play.")


def _redeals(count: int | None) -> Message:
    if count is None:
        return message("An empty stock redeals in the same order, as often as you like.")
    if not count:
        return message("You go through the stock only once.")
    return plural_message("You have {count} redeal.", "You have {count} redeals.", count)


def _goal(rules: Rules) -> Iterator[Step]:
    home = rules.cleared
    everything = all(pile.must_clear for pile in rules.piles if pile.role != "home" and pile.lifts)
    if home.holds == "suit" and everything:
        from_aces = message(
            "<b>Send every card home to win.</b> Each suit builds up from ace to king."
        )
        from_base = message(
            "<b>Send every card home to win.</b> Each suit builds up from the lowest rank."
        )
        yield [from_base if rules.deals_base else from_aces, *_coming_back(rules)]
    elif home.holds == "suit":
        in_order = message("Each suit goes home in order, from its lowest rank.")
        yield [message("Clear the table to win."), in_order, *_coming_back(rules)]
    elif home.holds == "runs":
        yield [
            message(
                "<b>Finish every run to win.</b> A run from king to ace in one suit leaves by"
                " itself."
            )
        ]
    elif home.holds == "discards":
        yield [message("To win, leave only the aces.")]
    elif everything and STOCK in rules.named and rules.named[STOCK].must_clear:
        yield [message("Clear the table, the stock and the waste to win.")]
    else:
        yield [message("Clear the table to win.")]


def _coming_back(rules: Rules) -> list[Message]:
    return [message("A card may come back from home.")] if rules.named[HOME].lifts else []


def example(rules: Rules) -> Example | None:
    column, lifts, goal = rules.tableau.accepts, rules.tableau.lifts, rules.cleared.accepts
    if isinstance(goal, Neighbour) and not goal.stop:
        if goal.wrap:
            return Example(
                "QH KS AD 2C AH",
                message("One streak. It wraps from king to ace, then turns back at the two."),
            )
        return Example("TD JS QH KC QS", message("Up to the king, and back down."))
    if isinstance(column, Partner):
        return Example(
            "QH AS - 8C 5D - KS",
            message("Queen and ace, eight and five, and a king on its own: each makes 13."),
        )
    link = column.link if isinstance(column, Build) and len(rules.pack.suits) > 1 else None
    if link == "alternate" and lifts == FaceUpCards():
        return Example(
            "8S - 7H KC 2D",
            message(
                "The red seven can go on the black eight, and takes the king and the two with it."
            ),
        )
    if link == "suit" and lifts == FaceUpCards():
        return Example(
            "8H - 7H KC 2D",
            message(
                "The seven can go on the eight of its suit, and takes the king and the two with it."
            ),
        )
    if link == "any" and lifts == LinkedRun("suit"):
        return Example(
            "9S 8S 7S - 9S 8H",
            message(
                "The three spades move as one. The heart may lie on the nine, but cannot move with"
                " it."
            ),
        )
    if link == "alternate" and rules.deals_base:
        return Example("2C AH KS QD", message("A run that wraps: the king lies on the ace."))
    if link == "alternate":
        return Example(
            "KS QH JC TD 9S",
            message("A run: each card is a rank lower than the last, and of the other colour."),
        )
    return None
