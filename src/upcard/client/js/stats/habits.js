// The kinds of mistake, by the codes of upcard/coach/comparison/habits.py.

import { t } from "../i18n/index.js";

/** @type {Map<string, string[]>} A name, and what to do instead. */
export const HABITS = new Map(
  Object.entries({
    draws_early: [t("Drawing too soon"), t("Look for a card that fits before you draw.")],
    deals_early: [t("Dealing too soon"), t("Turn up and sort all you can before a deal.")],
    plays_early: [t("Playing a card too soon"), t("A card that fits now may do more later.")],
    short_chain: [
      t("Taking the shorter chain"),
      t("Count each chain to its end before you start one."),
    ],
    few_ranks: [
      t("Leaving few ranks to play on"),
      t("Keep as many different ranks open as you can."),
    ],
    strands_card: [t("Stranding a card"), t("Count what is left for each card to go with.")],
    wrong_pair: [
      t("Spending the wrong partner"),
      t("Keep partners for the cards that block most."),
    ],
    home_early: [t("Sending cards home too soon"), t("Keep a card while another may need it.")],
    fills_column: [
      t("Filling an empty column"),
      t("Use an empty column to sort before you give it up."),
    ],
    wrong_king: [
      t("Giving a column to the wrong king"),
      t("Give an empty column to the king that lets most cards move."),
    ],
    fills_cell: [t("Filling a free cell"), t("Know how a card will leave its cell again.")],
    takes_place: [
      t("Giving a place to the wrong card"),
      t("When two cards want one place, give it to the one that opens more."),
    ],
    covers_card: [
      t("Covering a card that is needed"),
      t("Before you cover a card, make the moves that need it."),
    ],
    pins_run: [
      t("Pinning a run with another suit"),
      t("A card of another suit pins what is under it, so make such moves last."),
    ],
    off_suit: [
      t("Missing a move in suit"),
      t("Build in suit when you can: only such cards move together."),
    ],
    out_of_order: [
      t("Leaving cards out of order"),
      t("Put loose cards in order while they have somewhere to go."),
    ],
    stock_order: [
      t("Upsetting the order of the stock"),
      t("Each card taken from the waste changes what the next pass shows."),
    ],
    misses_run: [
      t("Missing a finished run"),
      t("Before anything else, see whether a run can be finished."),
    ],
    misses_column: [
      t("Missing an empty column"),
      t("Empty a column when you can: it is room to sort in."),
    ],
    misses_turn: [
      t("Leaving a card face down"),
      t("Prefer the move that leads to more new cards."),
    ],
    turns_early: [
      t("Turning up a card too soon"),
      t("Before you turn up a card, make the moves that this would block."),
    ],
    shallow_pile: [t("Digging in the wrong place"), t("Dig first where most cards are buried.")],
    wrong_card: [t("Choosing the weaker move"), t("Compare what each move opens up.")],
  }),
);
