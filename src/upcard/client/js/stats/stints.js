// A stint is the moves made in a game on one page. A played game lists its stints, so that two
// copies of it can tell, with no clock, whether one has gone on from the other.

import { isCount, isObject, uniqueId } from "../storage.js";
import { stintsOf } from "./played.js";

/** @typedef {Record<string, number>} Stints By id, the game's revision at each one's last move. */
/** @typedef {{id: string, moves: string | null, stints?: Stints}} Account */
/** @typedef {{played: Account, table?: {moves: string}}} Copy */

/**
 * @param {Stints} stints
 * @param {Stints} other
 * @returns {string[]} Those that hold moves which the other lacks, the earliest first.
 */
export function beyond(stints, other) {
  return Object.keys(stints)
    .filter((id) => !(stints[id] <= other[id]))
    .sort((first, second) => stints[first] - stints[second]);
}

/** @param {Copy} copy With the moves that can be redone. */
export function lineOf({ played, table }) {
  const moves = table?.moves ?? played.moves;
  return moves ? `${moves} ` : "";
}

/**
 * Whether each has moves that the other neither has nor has taken back.
 * @param {Copy} copy
 * @param {Copy} other
 */
export function wentApart(copy, other) {
  /** @type {(first: Copy, second: Copy) => boolean} */
  const adds = (first, second) =>
    beyond(stintsOf(first.played), stintsOf(second.played)).length > 0 &&
    !lineOf(second).startsWith(lineOf(first));
  return adds(copy, other) && adds(other, copy);
}

/**
 * The id under which a copy goes on as a game of its own, the same for whoever finds that it must.
 * @param {Account} played
 * @param {Account} other The copy that keeps theirs.
 */
export function partedId(played, other) {
  const theirs = stintsOf(other);
  const [stint] = beyond(stintsOf(played), theirs);
  return stint
    ? `${played.id.slice(0, 20)}-${stint}-${theirs[stint] ?? 0}`.slice(0, 64)
    : uniqueId();
}

/**
 * @param {unknown} value
 * @returns {value is Stints}
 */
export function isStints(value) {
  return (
    isObject(value) &&
    Object.entries(value).every(([id, last]) => /^[\da-z]{1,30}$/.test(id) && isCount(last))
  );
}
