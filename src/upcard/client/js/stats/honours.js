// The records and firsts that a win sets.

import { t, tn } from "../i18n/index.js";
import { figuresOf } from "./figures.js";

/** @import { Summary } from "./summary.js" */

const MILESTONES = [10, 25, 50, 100, 250, 500, 1000];
const MOST_TOLD = 3;

/**
 * @param {Summary[]} summaries Oldest first.
 * @param {string} id Of a game that has been won.
 * @returns {string[]} The rarest first.
 */
export function honoursOf(summaries, id) {
  const own = summaries.find((each) => each.id === id);
  if (!own?.whole) return [];
  const games = summaries.filter(({ key, whole }) => whole && key === own.key);
  const [before, now] = [figuresOf(games.filter((each) => each !== own)), figuresOf(games)];
  if (!before.won) return [t("Your first win at this game!")];
  /** @param {"bestTime" | "fewestMoves" | "bestScore" | "bestPoints" | "bestStreak"} figure */
  const beats = (figure) => now[figure] !== before[figure];
  const row = figuresOf(games.slice(0, games.indexOf(own) + 1)).winStreak;
  return [
    now.unaided && !before.unaided && t("Your first win without help!"),
    MILESTONES.includes(now.won) && t("Win number {count}!", { count: now.won }),
    row > 1 &&
      row === now.bestWinStreak &&
      tn("{count} win in a row, your best.", "{count} wins in a row, your best.", row),
    beats("bestTime") && t("Your fastest win."),
    beats("fewestMoves") && t("Your fewest moves."),
    (beats("bestScore") || beats("bestPoints")) && t("Your best score."),
    beats("bestStreak") && t("Your longest streak."),
  ]
    .flatMap((honour) => honour || [])
    .slice(0, MOST_TOLD);
}
