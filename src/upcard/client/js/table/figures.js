// The numbers in the bar.

import { find, setText } from "../dom.js";
import { formatNumber } from "../i18n/index.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Plan } from "./layout/plan.js" */

/**
 * @param {string} name
 * @param {number | string | undefined} value Undefined in a game that does not count it.
 */
export function showFigure(name, value) {
  const figure = find(`[data-figure="${name}"]`);
  if (figure.hidden !== (value === undefined)) figure.hidden = value === undefined;
  const text = typeof value === "number" ? formatNumber(value) : (value ?? "");
  setText(/** @type {Element} */ (figure.lastElementChild), text);
}

/**
 * @param {Plan} plan
 * @param {Position} position
 */
export function showFigures(plan, { count, score, points, streak, bestStreak, redeals }) {
  const figures = { moves: count, score, points, streak, "best-streak": bestStreak };
  for (const [name, value] of Object.entries(figures)) showFigure(name, value);
  showFigure("redeals", plan.redeals ? redeals : undefined);
}
