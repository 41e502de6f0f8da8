// What played games add up to.

import { formatPercent } from "../format.js";

/** @import { Summary } from "./summary.js" */

export const NO_FIGURE = "–";

/**
 * Every figure, in one pass. It is null while there is none to show, and undefined in a game that
 * does not count it, such as a score in FreeCell.
 * @param {Summary[]} games Oldest first.
 */
export function figuresOf(games) {
  const counts = { won: 0, unaided: 0, winStreak: 0, bestWinStreak: 0, balance: 0 };
  /** @type {{bestTime: number | null, fewestMoves: number | null, bestScore?: number | null,
   *   bestPoints?: number, bestStreak?: number}} */
  const bests = { bestTime: null, fewestMoves: null };
  let streak = 0;
  for (const { ending, decided, aided, ms, count, score, points, bestStreak } of games) {
    // The latest games do not end the current streak while they are still being played.
    streak = ending === "won" ? streak + 1 : 0;
    if (decided) counts.winStreak = streak;
    counts.balance += score ?? 0;
    if (score !== null) bests.bestScore ??= null;
    if (points !== null) bests.bestPoints = Math.max(bests.bestPoints ?? 0, points);
    if (bestStreak !== null) bests.bestStreak = Math.max(bests.bestStreak ?? 0, bestStreak);
    if (ending !== "won") continue;
    counts.won += 1;
    counts.unaided += Number(aided === false);
    counts.bestWinStreak = Math.max(counts.bestWinStreak, streak);
    bests.bestTime = Math.min(bests.bestTime ?? ms, ms);
    bests.fewestMoves = Math.min(bests.fewestMoves ?? count, count);
    // Of wins alone, or a Spider game left after one move would score 499.
    if (score !== null) bests.bestScore = Math.max(bests.bestScore ?? score, score);
  }
  return { played: games.length, ...counts, ...bests };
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
