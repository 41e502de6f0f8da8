// What a list of results adds up to.

import { formatTime, thousands } from "../format.js";

/** @import { Result } from "./results.js" */

export const NO_FIGURE = "–";

/**
 * Every figure as text. One that the game does not have, such as a score in FreeCell, is null.
 * @param {Result[]} results Oldest first.
 * @param {Set<string>} onTable The ids of the games that can still be carried on.
 * @returns {Record<string, string | null>}
 */
export function figuresOf(results, onTable) {
  const wins = results.filter((result) => result.won);
  const { run, bestRun } = runsOf(results, onTable);
  /** @param {"score" | "bestStreak"} name */
  const has = (name) => results.some((result) => result[name] !== null);
  return {
    played: thousands(results.length),
    won: thousands(wins.length),
    rate: formatRate(wins.length, results.length),
    run: thousands(run),
    bestRun: thousands(bestRun),
    bestTime: best(wins, "ms", Math.min, formatTime),
    fewestMoves: best(wins, "moves", Math.min),
    // Of wins alone, or a Spider game left after one move would score 499.
    bestScore: has("score") ? best(wins, "score", Math.max) : null,
    bestStreak: has("bestStreak") ? best(results, "bestStreak", Math.max) : null,
  };
}

/**
 * @param {Result[]} results
 * @param {Set<string>} onTable
 */
function runsOf(results, onTable) {
  let [run, bestRun] = [0, 0];
  for (const { id, won } of results) {
    if (won) run += 1;
    else if (!onTable.has(id)) run = 0;
    bestRun = Math.max(bestRun, run);
  }
  return { run, bestRun };
}

/**
 * @param {Result[]} results
 * @param {"ms" | "moves" | "score" | "bestStreak"} name
 * @param {(first: number, second: number) => number} better
 */
function best(results, name, better, format = thousands) {
  const values = results.map((result) => result[name]).filter((value) => value !== null);
  return values.length ? format(values.reduce((held, value) => better(held, value))) : NO_FIGURE;
}

/**
 * Rounding never makes it 0% with a win, or 100% with a loss.
 * @param {number} won
 * @param {number} played
 */
export function formatRate(won, played) {
  if (!played) return NO_FIGURE;
  const [lowest, highest] = [won ? 1 : 0, won < played ? 99 : 100];
  return `${Math.min(highest, Math.max(lowest, Math.round((100 * won) / played)))}%`;
}

/**
 * A way to write dates, in the device's own time zone.
 * @param {Intl.DateTimeFormatOptions} options
 * @returns {(date: Date | number) => string}
 */
export function dateFormat(options) {
  return new Intl.DateTimeFormat("en-GB", options).format;
}

export const formatDay = dateFormat({ day: "numeric", month: "long", year: "numeric" });
