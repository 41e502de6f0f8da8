// A game in progress: a deal, a list of moves and a cursor.

import { splitLine } from "../rules/notation.js";
import { isDealNumber, opening, play } from "../rules/rules.js";
import { uniqueId } from "../storage.js";
import { Clock } from "./clock.js";

/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Stored } from "../storage.js" */

/**
 * @typedef {object} Attempt One try at a daily deal, as the server knows it.
 * @property {string} id
 * @property {string} date
 * @property {number} par
 * @property {number} began By the device's clock; used only to show the time spent away.
 * @property {[number, string][]} events Every move, undo and redo, up to the win.
 * @property {boolean} [coached] Whether the coach has answered on it.
 * @property {boolean} finished Whether the win has been handed over for sending.
 * @property {Stored | null} answer What the server made of it.
 */

export class Session {
  id = uniqueId();
  /** @type {string[]} Including those undone. */
  moves = [];
  /** @type {Set<number>} Which of the moves made themselves. */
  automatic = new Set();
  cursor = 0;
  clock = new Clock();
  /** The time that a restart took off the clock. Redoing the old moves puts it back. */
  parkedMs = 0;
  /** @type {number | null} When the first move was made. */
  started = null;
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {"winnable" | "unwinnable" | null} What the coach has found of a shuffle. */
  verdict = null;
  /** @type {Position[]} One for each cursor. */
  positions;

  /**
   * @param {Game} game
   * @param {number} number
   */
  constructor(game, number) {
    this.game = game;
    this.number = number;
    this.positions = [opening(game, number)];
  }

  get position() {
    return this.positions[this.cursor];
  }

  get won() {
    return this.game.rules.won(this.position);
  }

  /** The moves that lead to the position. */
  get line() {
    return this.moves.slice(0, this.cursor);
  }

  /** Where undo goes: back over the player's last move and those that followed by themselves. */
  get undoCursor() {
    let cursor = Math.max(0, this.cursor - 1);
    while (this.automatic.has(cursor)) cursor -= 1;
    return cursor;
  }

  get redoCursor() {
    let cursor = Math.min(this.moves.length, this.cursor + 1);
    while (this.automatic.has(cursor)) cursor += 1;
    return cursor;
  }

  /**
   * Play a move, in place of any that were undone.
   * @param {string} move
   * @param {boolean} [automatic]
   */
  play(move, automatic = false) {
    const next = play(this.game.rules, this.position, move);
    for (let undone = this.cursor; undone < this.moves.length; undone += 1) {
      this.automatic.delete(undone);
    }
    if (automatic && this.cursor > 0) this.automatic.add(this.cursor);
    this.moves.splice(this.cursor, Infinity, move);
    this.cursor += 1;
    this.positions.splice(this.cursor, Infinity, next);
    this.started ??= Date.now();
  }

  toStored() {
    const { id, number, cursor, parkedMs, started, attempt } = this;
    const [moves, automatic] = [this.moves.join(" "), [...this.automatic]];
    const stored = { id, number, moves, automatic, cursor, ms: this.clock.ms, parkedMs };
    return { ...stored, started, attempt, ...(this.verdict && { verdict: this.verdict }) };
  }

  /**
   * @param {Game} game
   * @param {Stored | null} stored
   * @returns {Session | null} Null for a save that is damaged.
   */
  static fromStored(game, stored) {
    if (!stored || !isSound(game, stored)) return null;
    const session = new Session(game, stored.number);
    const automatic = new Set(stored.automatic);
    try {
      for (const [index, move] of splitLine(stored.moves).entries()) {
        session.play(move, automatic.has(index));
      }
    } catch {
      return null;
    }
    const { id, cursor, ms, parkedMs, started, attempt } = stored;
    if (cursor > session.moves.length) return null;
    if (["winnable", "unwinnable"].includes(stored.verdict)) session.verdict = stored.verdict;
    return Object.assign(session, { id, cursor, clock: new Clock(ms), parkedMs, started, attempt });
  }
}

/**
 * @param {Game} game
 * @param {Stored} stored
 */
function isSound(game, { id, number, moves, automatic, cursor, ms, parkedMs, started, attempt }) {
  return (
    [id, moves].every((text) => typeof text === "string") &&
    [cursor, ms, parkedMs, started ?? 0].every((n) => Number.isSafeInteger(n) && n >= 0) &&
    isDealNumber(game, number) &&
    Array.isArray(automatic) &&
    (attempt === null ||
      ([attempt?.id, attempt?.date].every((text) => typeof text === "string") &&
        Array.isArray(attempt.events)))
  );
}
