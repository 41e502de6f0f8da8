// The kinds of mistake, by the codes of upcard/coach/review/habits.py.

import { t } from "../i18n/index.js";

/** @type {Map<string, string[]>} A name, and what to do instead. */
export const HABITS = new Map(
  Object.entries({
    draws_early: [t("Drawing too soon"), t("Look for a card that fits before you draw.")],
    deals_early: [t("Dealing too soon"), t("Turn up and sort all you can before a deal.")],
    plays_early: [t("Playing a card too soon"), t("A card that fits now may do more later.")],
    short_chain: [t("Taking the shorter chain"), t("Follow each card that fits to its end first.")],
    wrong_pair: [
      t("Spending the wrong partner"),
      t("Keep partners for the cards that block most."),
    ],
    home_early: [t("Sending cards home too soon"), t("Keep a card while another may need it.")],
    fills_column: [t("Filling an empty column"), t("Use the space to sort before you give it up.")],
    fills_cell: [t("Filling a free cell"), t("Know how a card will leave its cell again.")],
    off_suit: [t("Missing a move in suit"), t("Cards of one suit move together.")],
    misses_turn: [t("Leaving a card face down"), t("New cards bring new moves.")],
    turns_early: [t("Turning up a card too soon"), t("First make the moves that it would block.")],
    wrong_card: [t("Choosing the weaker move"), t("Compare what each move opens up.")],
  }),
);
