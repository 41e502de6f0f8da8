"""The principles, by the code of the habit that breaks each. js/stats/habits.js names them."""

from upcard.locales import message

UNEXPLAINED = "wrong_card"
"""The habit of a mistake that no principle explains."""

RULES = {
    "draws_early": message("Look for a card that fits before you draw."),
    "deals_early": message("Turn up and sort all you can before a deal."),
    "plays_early": message("A card that fits now may do more later."),
    "short_chain": message("Count each chain to its end before you start one."),
    "few_ranks": message("Keep as many different ranks open as you can."),
    "strands_card": message("Count what is left for each card to go with."),
    "wrong_pair": message("Keep partners for the cards that block most."),
    "home_early": message("Keep a card while another may need it."),
    "fills_column": message("Use an empty column to sort before you give it up."),
    "wrong_king": message("Give an empty column to the king that lets most cards move."),
    "fills_cell": message("Know how a card will leave its cell again."),
    "takes_place": message("When two cards want one place, give it to the one that opens more."),
    "covers_card": message("Before you cover a card, make the moves that need it."),
    "pins_run": message("A card of another suit pins what is under it, so make such moves last."),
    "off_suit": message("Build in suit when you can: only such cards move together."),
    "out_of_order": message("Put loose cards in order while they have somewhere to go."),
    "stock_order": message("Each card taken from the waste changes what the next pass shows."),
    "misses_run": message("Before anything else, see whether a run can be finished."),
    "misses_column": message("Empty a column when you can: it is room to sort in."),
    "misses_turn": message("Prefer the move that leads to more new cards."),
    "turns_early": message("Before you turn up a card, make the moves that this would block."),
    "shallow_pile": message("Dig first where most cards are buried."),
}
