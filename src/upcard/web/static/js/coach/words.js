// The phrases that the coach's parts share.

import { capitalised } from "../format.js";
import { DRAW } from "../rules/notation.js";
import { moveWords } from "../table/words.js";

/** @import { ApiError } from "../api.js" */
/** @import { Position } from "../rules/rules.js" */
/** @import { Controller } from "../session/controller.js" */

/** @typedef {{move: string, reason?: string}} Told A move, perhaps with what it does. */

/**
 * "7 of hearts to column 4. This move turns up a card."
 * @param {Controller} play
 * @param {Position} position
 * @param {Told} step
 */
export function stepWords(play, position, step) {
  const parts = [adviceWords(play, position, step), step.reason && `this move ${step.reason}`];
  return parts.flatMap((part) => (part ? sentence(part) : [])).join(" ");
}

/**
 * "7 of hearts to column 4, which turns up a card"
 * @param {Controller} play
 * @param {Position} position
 * @param {Required<Told>} step
 */
export function betterWords(play, position, step) {
  const advice = adviceWords(play, position, step);
  return advice ? `${advice}, which ${step.reason}` : `the move that ${step.reason}`;
}

/**
 * @param {Controller} play
 * @param {Position} position
 * @param {Told} step
 * @returns {string | null} Null when the reason says it all, as in "sends the 2 of clubs home".
 */
function adviceWords({ board, rules }, position, { move, reason = "" }) {
  if (move === DRAW) return "use the stock";
  const words = moveWords(board, position, move, rules.pairs);
  return reason.replaceAll("the ", "").includes(words) ? null : words;
}

/**
 * Why the solver was not heard, as a sentence.
 * @param {ApiError} trouble
 */
export function troubleWords({ status, body, message }) {
  if (body.code === "warming_up") return "The coach is warming up, for a minute or two.";
  if (body.code === "busy" || status === 429) return "The coach is busy.";
  return sentence(message);
}

/** @param {string} text The server's, which may lack a capital and a full stop. */
export function sentence(text) {
  return capitalised(text).replace(/\.?$/, ".");
}
