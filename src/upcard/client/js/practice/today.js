// Where a player stands today, and what comes next.

import { readSummaries } from "../stats/history.js";
import { TAUGHT } from "../stats/lessons.js";
import { dayOf, readTries } from "../stats/tries.js";
import { siteUrl } from "../url.js";
import { levelOf } from "./level.js";
import { readMistakes } from "./mistakes.js";
import { streakOf } from "./schedule.js";
import { dailyPuzzle } from "./sets.js";

/** About five minutes of tries, of which at most so many are at one's own mistakes. */
export const ROUND = 5;
const MISTAKES_IN_A_ROUND = 3;

/** @typedef {Awaited<ReturnType<typeof readToday>>} Today */

export async function readToday() {
  const [summaries, tries, today] = [await readSummaries(), await readTries(), dayOf()];
  const mistakes = await readMistakes(summaries, tries);
  const waiting = mistakes.filter(({ due }) => due && due <= today);
  const made = tries.filter(({ day, kind }) => day === today && kind !== "lesson");
  const room = MISTAKES_IN_A_ROUND - made.filter(({ kind }) => kind === "mistake").length;
  const chosen = tries.filter(({ kind }) => kind !== "daily");
  const { game = TAUGHT[0] } =
    [...summaries.map(({ key, started }) => ({ game: key?.split("?")[0], at: started })), ...chosen]
      .filter(({ game }) => TAUGHT.includes(game))
      .sort((a, b) => a.at - b.at)
      .pop() ?? {};
  const days = [...summaries.map(({ started }) => dayOf(started)), ...tries.map(({ day }) => day)];
  const daily = dailyPuzzle();
  return {
    day: today,
    tries,
    mistakes,
    waiting,
    /** The one that was last played or practised. */
    game,
    /** How many of today's round have been tried. */
    made: made.length,
    streak: streakOf(new Set(days), today),
    next: room > 0 && waiting.length ? waiting[0].url : puzzleUrl(game),
    daily: { ...daily, tried: tries.find(({ kind, at }) => kind === "daily" && at >= daily.since) },
    /** @param {string} name */
    levelIn: (name) => levelOf(tries.filter((each) => each.game === name)),
  };
}

/**
 * @param {string} game
 * @param {string} [which] An id, `daily` or `next`.
 */
export function puzzleUrl(game, which = "next") {
  return siteUrl(`/${game}?puzzle=${which}`);
}
