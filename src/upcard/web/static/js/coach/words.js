// The phrases that the coach's parts share.

import { t } from "../i18n/index.js";
import { moveWords } from "../table/words.js";

/** @import { ApiError } from "../api.js" */
/** @import { Position } from "../rules/rules.js" */
/** @import { Play } from "./index.js" */
/** @import { Step } from "./plan.js" */

/**
 * "The 7 of hearts goes to column 4. This move turns up a card."
 * @param {Play} play
 * @param {Position} position
 * @param {Step} step
 */
export function stepWords({ table }, position, { move, reason = "" }) {
  return `${moveWords(table, position, move)} ${reason}`.trim();
}

/** @param {string} [reason] The server's, which completes "This move ...". */
export function reasonWords(reason) {
  return reason ? t("This move {reason}.", { reason }) : "";
}

/**
 * Why the solver was not heard, as a sentence.
 * @param {ApiError} trouble
 */
export function troubleWords({ status, body, message }) {
  if (body.code === "warming_up") return t("The coach is warming up, for a minute or two.");
  if (body.code === "busy" || status === 429) return t("The coach is busy.");
  return message;
}
