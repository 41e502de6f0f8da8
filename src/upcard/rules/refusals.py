"""Why the rules refuse a move: a code and its arguments, which the browser's engine shares."""

ENGLISH = {
    "won": "the game is already won",
    "no_stock": "this game has no stock",
    "stock_empty": "the stock is empty",
    "one_pass": "the stock is empty, and there is only one pass",
    "nothing_to_draw": "no cards are left to draw",
    "no_redeals": "no redeals are left",
    "column_empty": "the stock does not deal while column {pile} is empty",
    "no_source": "no card is played from {pile} in this game",
    "no_target": "no card is played to {pile} in this game",
    "same_pile": "the cards are already there",
    "pile_empty": "there is no card at {pile}",
    "covered": "place {pile} is still covered",
    "too_few": "that column has only {count} face up",
    "top_only": "only the top card of {pile} is in play",
    "unknown_card": "that card is not known",
    "stays_home": "nothing comes back from home",
    "not_alternate_run": "only a descending run in alternating colours moves together",
    "not_suit_run": "only a descending run of one suit moves together",
    "not_any_run": "only a descending run moves together",
    "whole_column": "only a whole column moves to another",
    "stays_empty": "an empty column stays empty",
    "gaps_only": "a card moves only to an empty column",
    "king_stops": "nothing goes on a king",
    "ace_stays": "{card} cannot leave: aces are high",
    "not_outranked": "{card} cannot leave: no higher card of its suit tops a column",
    "too_long": "the run has {size} cards, and only {limit} can move there",
    "kings_only": "only a king enters an empty column",
    "build_alternate": "{card} does not go on {parent}: build down in alternating colours",
    "build_suit": "{card} does not go on {parent}: build down in suit",
    "build_any": "{card} does not go on {parent}: it needs a card one rank higher",
    "cell_full": "a cell holds one card",
    "home_singly": "cards go home one at a time",
    "not_next": "{card} cannot go home yet: each suit builds up from its lowest rank",
    "not_neighbour": "{card} is not one rank from {parent}",
    "not_a_pair": "{card} and {parent} do not total 13",
    "needs_partner": "{card} needs a partner: only a king leaves alone",
}


Refusal = dict[str, str | int]
"""Its `code`, and the arguments of its words."""


class RefusalError(Exception):
    """Raised inside the engine; `Position` turns it into an `IllegalMoveError`."""

    def __init__(self, refusal: Refusal) -> None:
        self.arguments = dict(refusal)
        self.code = str(self.arguments.pop("code"))

    def __str__(self) -> str:
        return ENGLISH[self.code].format_map(self.arguments)
