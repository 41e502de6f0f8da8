// The interface that every game implements, and the play that follows from it. It mirrors
// upcard/rules, and seeded random play through both holds them equal.

import { toCards } from "./cards.js";
import { DRAW, formatMove, parseMove } from "./notation.js";

/** @import { Card } from "./cards.js" */
/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */

/**
 * @typedef {object} Position Never changed once made.
 * @property {Piles} piles
 * @property {number} count Moves played.
 * @property {number} [score]
 * @property {number} [streak]
 * @property {number} [bestStreak]
 * @property {number} [redeals] How many are left, where they are limited.
 * @property {Piles} [interim] How the cards lay just before some left by themselves.
 */

/**
 * Each `whyNot` answers null when the rules allow it, and otherwise tells the player why not.
 * @typedef {object} Rules
 * @property {(cards: Card[]) => Position} start
 * @property {(position: Position) => boolean} won
 * @property {string[]} targets Everywhere that a move can end.
 * @property {(position: Position) => string | null} whyNotDraw
 * @property {(position: Position, source: string, size: number) => string | null} whyNotLift
 *   For face-up cards. Whatever cannot be lifted cannot be lifted with more cards either.
 * @property {(position: Position, move: Move) => string | null} whyNotPlace For lifted cards.
 * @property {(position: Position, source: string, size: number) => string} whyStranded
 *   For lifted cards that can go nowhere.
 * @property {(position: Position, move: Move) => Omit<Position, "count">} apply For a legal move.
 * @property {(position: Position) => number} progress Rises on the way to every win.
 * @property {(position: Position, move: Move) => number} [appeal] A tap picks the highest.
 * @property {boolean} [pairs] Whether a move joins two cards that the player picks.
 * @property {(position: Position) => string[]} [blockingDraw] The piles that keep the stock shut.
 * @property {(position: Position) => string | null} [whyHopeless] A plain proof of a loss.
 * @property {(position: Position) => string | null} [safeMove] One that can never cost the game.
 * @property {(position: Position) => string | null} [closingMove] The next of a mere tidying-up.
 * @property {(position: Position) => Record<string, string>} [captions] Shown on piles.
 * @property {(before: Position, after: Position) => Feat | null} [feat]
 */

/** @typedef {{pile: string, text: string}} Feat Something worth a small celebration. */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} family
 * @property {string} title
 * @property {Rules} rules
 * @property {(number: number) => string[]} cards The whole pack of a deal, in dealing order.
 * @property {number} maxNumber
 * @property {"winnable" | "shuffle"} startsOn The kind of deal that a newcomer gets.
 */

/**
 * @param {Game} game
 * @param {number} number
 */
export function isDealNumber(game, number) {
  return Number.isSafeInteger(number) && number >= 1 && number <= game.maxNumber;
}

/**
 * @param {Game} game
 * @param {number | string[]} deal A deal number, or the whole pack.
 */
export function opening(game, deal) {
  return game.rules.start(toCards(typeof deal === "number" ? game.cards(deal) : deal));
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {string} source
 * @param {number} size
 */
export function whyNotLift(rules, position, source, size) {
  const pile = position.piles[source];
  if (rules.won(position)) return "The game is already won.";
  if (!pile || size < 1 || size > pile.cards.length) return "There is no card there.";
  if (size > pile.cards.length - pile.down) return "That card is still covered.";
  return rules.whyNotLift(position, source, size);
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {string} text
 * @returns {string | null} Null for a legal move.
 */
export function whyNot(rules, position, text) {
  const move = parseMove(text);
  if (!move) return "That is not a move.";
  if (text === DRAW && !rules.won(position)) return rules.whyNotDraw(position);
  const reason = whyNotLift(rules, position, move.source, move.size);
  if (reason) return reason;
  if (move.target === move.source) return "It is already there.";
  if (!rules.targets.includes(move.target)) return "Cards cannot be put there.";
  return rules.whyNotPlace(position, move);
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {string} text
 * @returns {Position}
 * @throws {Error} With the reason, for a move that the rules refuse.
 */
export function play(rules, position, text) {
  const reason = whyNot(rules, position, text);
  if (reason) throw new Error(reason);
  const after = rules.apply(position, /** @type {Move} */ (parseMove(text)));
  return { ...after, count: position.count + 1 };
}

/**
 * Where cards that can be lifted can go.
 * @param {Rules} rules
 * @param {Position} position
 * @param {string} source
 * @param {number} size
 * @returns {Move[]}
 */
export function movesFrom(rules, position, source, size) {
  return rules.targets
    .map((target) => ({ source, target, size }))
    .filter((move) => move.target !== source && !rules.whyNotPlace(position, move));
}

/**
 * @param {Rules} rules
 * @param {Position} position
 */
export function legalMoves(rules, position) {
  const moves = whyNot(rules, position, DRAW) ? [] : [DRAW];
  for (const source of Object.keys(position.piles)) {
    for (let size = 1; !whyNotLift(rules, position, source, size); size += 1) {
      moves.push(...movesFrom(rules, position, source, size).map(formatMove));
    }
  }
  return moves;
}
