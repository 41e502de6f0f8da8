// One record for each game played. Each has a key of its own, so that tabs never overwrite
// each other's, and a game that is restarted or won twice is still one game.

import { device } from "../storage.js";

/**
 * @typedef {object} Result
 * @property {string} id The id of the game's save.
 * @property {string} game
 * @property {number} number
 * @property {string | null} daily The date of the daily that it was, if any.
 * @property {number} started When the first move was made, in ms since 1970.
 * @property {boolean} won
 * @property {number} moves
 * @property {number} ms
 * @property {number | null} score
 * @property {number | null} bestStreak
 * @property {string | null} line Dropped from old results, to leave room in storage.
 */

const LINES_KEPT = 200;

/**
 * @param {any} value
 * @returns {value is Result}
 */
export function isResult(value) {
  /** @param {unknown} figure */
  const isCount = (figure) => Number.isSafeInteger(figure) && Number(figure) >= 0;
  return (
    [value?.id, value?.game].every((text) => typeof text === "string") &&
    [value.number, value.started, value.moves, value.ms].every(isCount) &&
    typeof value.won === "boolean" &&
    [value.score, value.bestStreak].every(
      (figure) => figure === null || Number.isInteger(figure),
    ) &&
    [value.daily, value.line].every((text) => text === null || typeof text === "string")
  );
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
 * Keep a game's latest state. A win gives way only to a shorter win.
 * @param {Result} result
 * @returns {boolean} Whether storage took it.
 */
export function recordResult(result) {
  const known = findResult(result.id);
  if (known?.won && !(result.won && result.moves < known.moves)) return true;
  const bestStreak = known?.bestStreak
    ? Math.max(known.bestStreak, result.bestStreak ?? 0)
    : result.bestStreak;
  // A daily that is tried again from its review is still that daily.
  const daily = known?.daily ?? result.daily;
  return device.write(`result:${result.id}`, { ...result, bestStreak, daily });
}

export function dropOldLines() {
  for (const result of allResults().slice(0, -LINES_KEPT)) {
    if (result.line !== null) device.write(`result:${result.id}`, { ...result, line: null });
  }
}
