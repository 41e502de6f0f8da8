/**
 * Why something is not allowed: a code, and what its wording needs. Cards go by their names.
 * @typedef {object} Refusal
 * @property {string} code
 * @property {string} [card]
 * @property {string} [parent]
 * @property {string[]} [cards] Those that would do, or are at fault. A bare rank means any suit.
 * @property {string} [pile]
 * @property {number} [size]
 * @property {number} [limit]
 * @property {string} [name]
 * @property {string[]} [choices]
 */

export class RefusalError extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(JSON.stringify(refusal));
    this.refusal = refusal;
  }
}
