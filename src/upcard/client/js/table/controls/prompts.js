// What a newcomer needs to be told, worked out from a game's rules.

import { cardFace } from "../../i18n/cards.js";
import { t } from "../../i18n/index.js";
import { ACE, RANKS } from "../../rules/cards.js";
import { DRAW, RESERVE, STOCK, WASTE } from "../../rules/notation.js";
import { legalMoves } from "../../rules/rules.js";

/** @import { Game, Position } from "../../rules/rules.js" */
/** @import { Plan } from "../layout/plan.js" */

/** @typedef {[text: string, ...piles: string[]]} Prompt With the piles that it points at. */

/**
 * @param {Game} game
 * @param {Plan} plan
 * @param {Position} position
 * @returns {Prompt[]}
 */
export function promptsFor({ tables, rules }, plan, { base }) {
  const { accepts, lifts, refilled_by: refills } = tables.piles[1];
  const [goal, draws] = [rules.piles.cleared.accepts, tables.draw?.rule === "TurnToWaste"];
  const build = accepts?.rule === "Build" ? accepts : null;
  const rank = cardFace(RANKS[base - 1]);
  /** @type {[unknown, ...Prompt][]} Each after the condition on which it is shown. */
  const prompts = [
    [
      plan.playsToWaste,
      t("Tap a card one rank above or below the marked one, in any suit."),
      WASTE,
    ],
    [plan.discard, t("Tap two cards that total 13. Jack is 11, queen 12; a king goes alone.")],
    [
      plan.outranks,
      t("Tap a card to discard it when a higher one of its suit is on top. Aces are high."),
    ],
    [plan.outranks && accepts, t("Any top card may move to an empty column.")],
    [build?.link === "any", t("Tap or drag a card onto one a rank higher, in any suit.")],
    [build?.link === "suit", t("Tap or drag a card onto the next higher card of its suit.")],
    [
      build?.link === "alternate",
      t("Tap or drag a card onto one a rank higher and of the other colour."),
    ],
    [
      build?.link === "any" && lifts?.rule === "LinkedRun" && lifts.link === "suit",
      t("Only runs of one suit move together."),
    ],
    [
      lifts?.rule === "FaceUpCards",
      t("Any face-up card can move, and takes along whatever lies on it."),
    ],
    [
      plan.cells.length,
      t("Each cell parks one card. Free cells let you move longer runs."),
      ...plan.cells,
    ],
    [build?.whole_columns, t("Only a whole column moves to another.")],
    [
      plan.reserve,
      refills.includes(RESERVE)
        ? t("The reserve’s top card is in play, and fills any empty column.")
        : t("The reserve’s top card is in play."),
      RESERVE,
    ],
    [plan.spread.length, t("Every card of the reserve is in play."), ...plan.spread],
    [refills.includes(WASTE), t("An empty column fills itself from the waste, or else the stock.")],
    [
      build?.supermoves && build.gap === "any" && !plan.cells.length && !refills.length,
      t("Cards move one at a time. Empty columns let you move longer runs."),
    ],
    [
      plan.stock === "open",
      t("The face-up cards of the stock and the waste are in play too."),
      STOCK,
      WASTE,
    ],
    [plan.stock === "deals", t("Out of moves? Tap the stock to deal onto the columns."), STOCK],
    [draws && plan.redeals, t("Tap the stock for more cards."), STOCK],
    [
      draws && !plan.redeals,
      t("Tap the stock for more cards. You go through it only once."),
      STOCK,
    ],
    [build?.gap === "king", t("Only a king enters an empty column.")],
    [build?.gap === "none", t("An empty column stays empty.")],
    [goal?.rule === "Neighbour" && goal.stop, t("Nothing goes on a king.")],
    [goal?.rule === "Neighbour" && goal.wrap, t("King and ace are neighbours too.")],
    [goal?.rule === "Neighbour" && !goal.wrap, t("King and ace are not neighbours.")],
    [
      tables.deals_base,
      base === ACE
        ? t("The lowest rank in this deal is {rank}.", { rank })
        : t("The lowest rank in this deal is {rank}, and ace follows king.", { rank }),
      ...plan.foundations,
    ],
    [plan.outranks, t("To win, leave only the aces.")],
    [plan.runs, t("A run from king to ace in one suit leaves. Clear them all to win.")],
    [plan.foundations.length, t("To win, send every suit home in order."), ...plan.foundations],
    [
      plan.playsToWaste || plan.discard,
      tables.piles[STOCK]?.must_clear
        ? t("Clear the table, the stock and the waste to win.")
        : t("Clear the table to win."),
    ],
  ];
  return prompts.filter(([shown]) => shown).map(([, ...prompt]) => prompt);
}

/**
 * Stands in for the first prompt, which asks for a move, while there is none to make.
 * @param {Game} game
 * @param {Position} position
 * @returns {Prompt | null}
 */
export function drawFirst({ rules }, position) {
  const mustDraw = legalMoves(rules, position).join() === DRAW;
  return mustDraw ? [t("No card can be played yet. Tap the stock."), STOCK] : null;
}
