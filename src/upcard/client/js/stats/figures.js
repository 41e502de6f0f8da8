// What a list of results adds up to.

import { formatPercent } from "../format.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Result } from "./results.js" */

export const NO_FIGURE = "–";

/**
 * Every figure. It is null while there is none to show, and undefined in a game that does not
 * count it, such as a score in FreeCell.
 * @param {Result[]} results Oldest first.
 * @param {Set<string>} inPlay The ids of the games that the player is still at.
 */
export function figuresOf(results, inPlay) {
  const wins = results.filter((result) => result.won);
  /**
   * @param {"score" | "points" | "bestStreak"} name
   * @param {Result[]} among
   */
  const highest = (name, among) =>
    results.some((result) => typeof result[name] === "number")
      ? best(Math.max, among, (result) => result[name])
      : undefined;
  return {
    played: results.length,
    won: wins.length,
    unaided: wins.filter((result) => result.unaided).length,
    ...runsOf(results, inPlay),
    bestTime: best(Math.min, wins, (win) => win.bestMs ?? win.ms),
    fewestMoves: best(Math.min, wins, (win) => win.moves),
    // Of wins alone, or a Spider game left after one move would score 499.
    bestScore: highest("score", wins),
    bestPoints: highest("points", results),
    bestStreak: highest("bestStreak", results),
  };
}

/** @param {Game} game Whether its scores add up from game to game. */
export function keepsBalance(game) {
  return game.options.scoring === "vegas";
}

/** @param {Result[]} results */
export function balanceOf(results) {
  return results.reduce((sum, result) => sum + (result.score ?? 0), 0);
}

/**
 * Only wins join a run, so a best run can never shrink. The latest games do not end the current
 * one while they are still being played.
 * @param {Result[]} results
 * @param {Set<string>} inPlay
 */
function runsOf(results, inPlay) {
  const decided = results.findLastIndex(({ id, won, lost }) => won || lost || !inPlay.has(id));
  let [run, bestRun] = [0, 0];
  for (const { won } of results.slice(0, decided + 1)) {
    run = won ? run + 1 : 0;
    bestRun = Math.max(bestRun, run);
  }
  return { run, bestRun };
}

/**
 * @param {(first: number, second: number) => number} better
 * @param {Result[]} results
 * @param {(result: Result) => number | null | undefined} figure
 */
function best(better, results, figure) {
  const values = results.flatMap((result) => figure(result) ?? []);
  return values.length ? values.reduce((held, value) => better(held, value)) : null;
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
