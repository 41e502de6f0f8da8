// The moments that are worth a small celebration.

import { t } from "../../i18n/index.js";
import { KING } from "../../rules/cards.js";
import { HOME } from "../../rules/notation.js";

/** @import { Position } from "../../rules/rules.js" */
/** @import { Plan } from "../layout/plan.js" */

/**
 * @param {Plan} plan
 * @param {Position} before
 * @param {Position} after
 * @returns {{pile: string, text: string} | null}
 */
export function featOf(plan, before, after) {
  /** @param {string} pile */
  const size = (pile) => after.piles[pile].cards.length;
  /** @param {string} pile */
  const change = (pile) => size(pile) - before.piles[pile].cards.length;

  if (plan.runs && change(HOME) > 0) {
    const text = t("Run {count} of {total}!", { count: size(HOME) / KING, total: plan.runs });
    return { pile: HOME, text };
  }
  const suit = plan.foundations.find((pile) => change(pile) > 0 && size(pile) === KING);
  // The last cards of a game go home together, and the win has its own cheer.
  if (suit && plan.foundations.some((pile) => size(pile) < KING - 1)) {
    return { pile: suit, text: t("Suit complete!") };
  }
  if (!plan.playsToWaste) return null;
  const tops = plan.tableau.filter((_, index) => !plan.places[index]?.row);
  const pile = tops.find((name) => change(name) < 0 && !size(name));
  if (!pile) return null;
  return { pile, text: plan.places.length ? t("Peak cleared!") : t("Column cleared!") };
}
