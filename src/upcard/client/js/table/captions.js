// The small labels on piles.

import { t, tn } from "../i18n/index.js";
import { RESERVE, STOCK, WASTE } from "../rules/notation.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Kind } from "./geometry.js" */
/** @import { Plan } from "./layout/plan.js" */

/**
 * @param {Plan} plan
 * @param {Position} position
 * @param {Kind} kind
 */
export function captionOf(plan, position, kind) {
  const { piles, streak = 0 } = position;
  if (kind === "stock") return stockCaption(plan, position);
  if (kind === "reserve" && plan.reserve) return cardsLeft(piles[RESERVE].cards.length);
  if (kind !== "waste") return "";
  if (streak > 1) return t("Streak {count}", { count: streak });
  // Beside an open stock, the waste is one of two face-up cards.
  return plan.stock === "open" ? t("Waste") : "";
}

/** @param {number} count */
function cardsLeft(count) {
  return count ? tn("{count} left", "{count} left", count) : t("Empty");
}

/**
 * @param {Plan} plan
 * @param {Position} position
 */
function stockCaption(plan, { piles, redealsUsed }) {
  const count = piles[STOCK].cards.length;
  if (!count)
    return redealsUsed < plan.redeals && piles[WASTE].cards.length ? t("Redeal") : t("Empty");
  if (plan.stock === "open") return t("Draw · {count}", { count });
  if (plan.stock === "draws") return cardsLeft(count);
  return tn("{count} deal", "{count} deals", Math.ceil(count / plan.tableau.length));
}
