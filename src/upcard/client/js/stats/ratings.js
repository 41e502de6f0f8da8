// What reviews have said of the games, kept with their results: skill, luck and habits.

import { device } from "../storage.js";
import { findResult } from "./results.js";

/** @import { Result } from "./results.js" */

/**
 * A game's first review once it is over stands, so that mending its mistakes does not erase them.
 * @param {string} id A result's.
 * @param {{skill: number, rated: boolean, luck: number, code: string,
 *   mistakes: {habit: string, cost: number}[]}} review
 */
export function keepRating(id, { skill, rated, luck, code, mistakes }) {
  const result = findResult(id);
  if (!result || result.rating?.over) return;
  /** @type {[string, number][]} */
  const habits = mistakes.map(({ habit, cost }) => [habit, Math.round(100 * cost)]);
  const rating = { skill: rated ? skill : null, luck, over: !code.startsWith("open_"), habits };
  device.write(`result:${id}`, { ...result, rating });
}

/**
 * @param {Result[]} results
 * @returns {{habit: string, times: number, points: number}[]} The dearest first.
 */
export function habitsOf(results) {
  /** @type {Map<string, {habit: string, times: number, points: number}>} */
  const totals = new Map();
  for (const [habit, cost] of results.flatMap(({ rating }) => rating?.habits ?? [])) {
    const { times = 0, points = 0 } = totals.get(habit) ?? {};
    totals.set(habit, { habit, times: times + 1, points: points + cost });
  }
  return [...totals.values()].sort((first, second) => second.points - first.points);
}

/**
 * @param {Result[]} results
 * @param {"skill" | "luck"} figure
 * @returns {number | null} Null where none has been reviewed.
 */
export function meanRating(results, figure) {
  const values = results.flatMap(({ rating }) => rating?.[figure] ?? []);
  const sum = values.reduce((total, value) => total + value, 0);
  return values.length ? Math.round(sum / values.length) : null;
}
