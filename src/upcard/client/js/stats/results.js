// One record for each game played. Each has a key of its own, so that tabs never overwrite
// each other's, and a game that is restarted or won twice is still one game.

import { isDate } from "../format.js";
import { findGame } from "../rules/index.js";
import { isDealNumber } from "../rules/rules.js";
import { device, isCount, isId, isObject } from "../storage.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */

/**
 * @typedef {object} Result The optional fields are absent from the first release's.
 * @property {string} id The id of the game's save.
 * @property {string} game
 * @property {Game["options"]} [options]
 * @property {number | null} number
 * @property {Start} [start] Where there is no number.
 * @property {string | null} daily The date of the daily that it was, if any.
 * @property {number} started When the first move was made, in ms since 1970.
 * @property {boolean} won
 * @property {boolean} [lost] Whether it ended with no useful move left.
 * @property {boolean} [unaided] Whether it was won with no hint and no move taken back.
 * @property {number} moves
 * @property {number} ms
 * @property {number} [bestMs] The fastest of its wins, where that is not the shortest.
 * @property {number | null} score
 * @property {number | null} [points]
 * @property {number | null} bestStreak
 * @property {string | null} line Dropped from old results, to leave room in storage.
 * @property {Rating} [rating] What its review said.
 */

/**
 * @typedef {object} Rating
 * @property {number | null} skill Null where little was ever at stake.
 * @property {number} luck
 * @property {boolean} over Whether the game was won or lost by then.
 * @property {[string, number][]} habits Each mistake's kind, and the points of chance that it cost.
 */

const LINES_KEPT = 200;
const LATEST_TIME = Date.UTC(9999, 0);

/**
 * The game, with its options, of a stored result or save.
 * @param {{game: string, options?: Game["options"]}} record
 * @returns {Game | null} Null if there is none such.
 */
export function gameOf({ game, options }) {
  try {
    const found = findGame(game, options);
    return found.name === game ? found : null;
  } catch {
    return null;
  }
}

/** @param {any} start By its shape: only the rules can judge its cards. */
export function isStart(start) {
  return start?.number > 0 || typeof start?.cards === "string" || isObject(start?.piles);
}

/**
 * @param {any} value
 * @returns {value is Result}
 */
export function isResult(value) {
  const game = isId(value?.id) && gameOf(value);
  return (
    Boolean(game && (value.start ? isStart(value.start) : isDealNumber(game, value.number))) &&
    [value.started, value.moves, value.ms, value.bestMs ?? 0].every(isCount) &&
    value.started < LATEST_TIME &&
    [value.won, value.lost ?? false, value.unaided ?? false].every((is) => is === Boolean(is)) &&
    [value.score, value.bestStreak, value.points ?? null].every(
      (figure) => figure === null || Number.isInteger(figure),
    ) &&
    (value.daily === null || isDate(value.daily)) &&
    (value.line === null || typeof value.line === "string") &&
    (value.rating === undefined || isRating(value.rating))
  );
}

/** @param {any} rating */
function isRating(rating) {
  const { skill, luck, habits } = rating ?? {};
  /** @param {any} habit */
  const isHabit = (habit) =>
    Array.isArray(habit) && typeof habit[0] === "string" && isCount(habit[1]);
  const figures = (skill === null || (isCount(skill) && skill <= 100)) && Number.isInteger(luck);
  return figures && Array.isArray(habits) && habits.every(isHabit);
}

/**
 * @param {Result} result
 * @returns {Start}
 */
export function startOf({ start, number }) {
  return start ?? { number: Number(number) };
}

/** @param {string} id */
export function findResult(id) {
  const result = device.read(`result:${id}`);
  return isResult(result) ? result : null;
}

/** @returns {Result[]} Oldest first. */
export function allResults() {
  return device
    .keys("result:")
    .map((key) => device.read(key))
    .filter(isResult)
    .sort((first, second) => first.started - second.started);
}

/**
 * Two states of one game as one. A win gives way only to a shorter win, and each best figure
 * stands whichever of the two set it.
 * @param {Result} earlier
 * @param {Result} later
 * @returns {Result}
 */
export function combine(earlier, later) {
  const stands = earlier.won && !(later.won && later.moves < earlier.moves);
  const result = { ...(stands ? earlier : later), daily: earlier.daily ?? later.daily };
  const rating = earlier.rating?.over ? earlier.rating : (later.rating ?? earlier.rating);
  if (rating) result.rating = rating;
  if (result.bestStreak !== null) {
    result.bestStreak = Math.max(earlier.bestStreak ?? 0, later.bestStreak ?? 0);
  }
  if (!(earlier.won && later.won)) return result;
  const bestMs = Math.min(earlier.bestMs ?? earlier.ms, later.bestMs ?? later.ms);
  if (bestMs < result.ms) result.bestMs = bestMs;
  if (earlier.unaided || later.unaided) result.unaided = true;
  for (const figure of /** @type {const} */ (["score", "points"])) {
    const values = [earlier[figure] ?? [], later[figure] ?? []].flat();
    if (values.length) result[figure] = Math.max(...values);
  }
  return result;
}

/** @param {Result} result A game's latest state. */
export function recordResult(result) {
  const known = findResult(result.id);
  device.write(`result:${result.id}`, known ? combine(known, result) : result);
}

export function dropOldLines() {
  for (const result of allResults().slice(0, -LINES_KEPT)) {
    if (result.line !== null) device.write(`result:${result.id}`, { ...result, line: null });
  }
}
