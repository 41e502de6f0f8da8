// A line of moves to follow. It knows its positions, so it holds after an undo or a detour.

import { formatMove, HOME, parseMove } from "../rules/notation.js";
import { play, whyNot } from "../rules/rules.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Position, Rules } from "../rules/rules.js" */

/** @typedef {{move: string, reason?: string}} Step The reason is a sentence. */

export class Plan {
  /** @type {Map<string, number>} The step to take from each position. */
  #places = new Map();
  #rules;
  #steps;

  /**
   * @param {Rules} rules
   * @param {Position} start
   * @param {Step[]} steps
   */
  constructor(rules, start, steps) {
    this.#rules = rules;
    this.#steps = steps;
    let position = start;
    for (const [index, { move }] of steps.entries()) {
      this.#places.set(exactKey(position), index);
      position = play(rules, position, move);
    }
  }

  /**
   * @param {Position} position
   * @returns {Step[]} None for a position that is off the line.
   */
  from(position) {
    return this.#steps.slice(this.#places.get(exactKey(position)) ?? Infinity);
  }

  /**
   * The same win with some cards sent home early. It never grows, so following it cannot circle.
   * @param {Position} planned A position on the line.
   * @param {Position} early The same, with more cards at home.
   * @returns {Plan | null} Null when the line needs those cards where they were.
   */
  without(planned, early) {
    const rules = this.#rules;
    const steps = [];
    let [old, position] = [planned, early];
    for (const { move: text, reason } of this.from(planned)) {
      const move = shortened(text, old, position);
      old = play(rules, old, text);
      if (!move) continue;
      if (whyNot(rules, position, move)) return null;
      position = play(rules, position, move);
      steps.push({ move, reason });
    }
    return rules.won(position) ? new Plan(rules, early, steps) : null;
  }
}

/**
 * A planned move without those of its cards that have left.
 * @param {string} text
 * @param {Position} planned
 * @param {Position} actual
 * @returns {string | null} Null when none remains.
 */
function shortened(text, planned, actual) {
  const move = /** @type {Move} */ (parseMove(text));
  if (!move.target) return text;
  const { cards } = actual.piles[move.source];
  const moving = planned.piles[move.source].cards.slice(-move.size);
  const size = moving.filter((card) => cards.includes(card)).length;
  return size ? formatMove({ ...move, size }) : null;
}

/**
 * The same for positions in which every move means the same.
 * @param {Position} position
 */
function exactKey({ piles, redeals }) {
  const parts = Object.entries(piles).map(([name, { cards, down }]) =>
    name === HOME ? "" : `${down}${cards.map((card) => card.name).join("")}`,
  );
  return `${parts.join()}${redeals}`;
}
