// What played games add up to.

import { formatPercent } from "../format.js";

/** @import { Summary } from "./summary.js" */

export const NO_FIGURE = "–";

/**
 * Every figure. It is null while there is none to show, and undefined in a game that does not
 * count it, such as a score in FreeCell.
 * @param {Summary[]} games Oldest first.
 */
export function figuresOf(games) {
  const wins = games.filter(({ ending }) => ending === "won");
  /**
   * @param {"score" | "points" | "bestStreak"} name
   * @param {Summary[]} among
   */
  const highest = (name, among) =>
    games.some((game) => game[name] !== null) ? best(Math.max, among, name) : undefined;
  return {
    played: games.length,
    won: wins.length,
    unaided: wins.filter(({ aided }) => aided === false).length,
    ...winStreaksOf(games),
    bestTime: best(Math.min, wins, "ms"),
    fewestMoves: best(Math.min, wins, "count"),
    // Of wins alone, or a Spider game left after one move would score 499.
    bestScore: highest("score", wins),
    bestPoints: highest("points", games),
    bestStreak: highest("bestStreak", games),
    balance: games.reduce((sum, { score }) => sum + (score ?? 0), 0),
  };
}

/**
 * Only wins join a streak, so the best can never shrink. The latest games do not end the current
 * one while they are still being played.
 * @param {Summary[]} games
 */
function winStreaksOf(games) {
  let [streak, winStreak, bestWinStreak] = [0, 0, 0];
  for (const { ending, decided } of games) {
    streak = ending === "won" ? streak + 1 : 0;
    if (decided) winStreak = streak;
    bestWinStreak = Math.max(bestWinStreak, streak);
  }
  return { winStreak, bestWinStreak };
}

/**
 * @param {(first: number, second: number) => number} better
 * @param {Summary[]} games
 * @param {"ms" | "count" | "score" | "points" | "bestStreak"} name
 */
function best(better, games, name) {
  /** @type {number | null} */
  let held = null;
  for (const { [name]: value } of games) if (value !== null) held = better(held ?? value, value);
  return held;
}

/**
 * @param {Summary[]} games
 * @returns {number | null} Null where none has a figure for it.
 */
export function meanSkill(games) {
  const judged = games.filter(({ skill }) => skill !== null);
  const sum = judged.reduce((total, { skill }) => total + Number(skill), 0);
  return judged.length ? Math.round(sum / judged.length) : null;
}

/**
 * @param {Summary[]} games
 * @returns {{habit: string, times: number, points: number}[]} The dearest first.
 */
export function habitsOf(games) {
  /** @type {Map<string, {habit: string, times: number, points: number}>} */
  const totals = new Map();
  for (const { habits } of games) {
    for (const [habit, cost] of habits ?? []) {
      const { times = 0, points = 0 } = totals.get(habit) ?? {};
      totals.set(habit, { habit, times: times + 1, points: points + cost });
    }
  }
  return [...totals.values()].sort((first, second) => second.points - first.points);
}

/** @param {number} chance From 0 to 1. */
export function formatChance(chance) {
  return formatRate(Math.max(0, Math.min(1, chance)), 1);
}

/**
 * Rounding never makes it 0% with a win, or 100% with a loss.
 * @param {number} won
 * @param {number} played
 */
export function formatRate(won, played) {
  if (!played) return NO_FIGURE;
  const [lowest, highest] = [won ? 0.01 : 0, won < played ? 0.99 : 1];
  return formatPercent(Math.min(highest, Math.max(lowest, won / played)));
}
