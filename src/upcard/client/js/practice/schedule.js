// When a mistake comes back, and how many days in a row a player has come.

/** @import { Try } from "../stats/tries.js" */

const DAY_MS = 86_400_000;
/** The days until a mistake is set again, by how often in a row it has been solved. */
const INTERVALS = [1, 3, 7, 16, 35];

/**
 * @param {string} day
 * @param {number} count
 */
function daysAfter(day, count) {
  return new Date(Date.parse(day) + count * DAY_MS).toJSON().slice(0, 10);
}

/**
 * @param {string} made The day of its game.
 * @param {Pick<Try, "day" | "solved">[]} tries At it, oldest first.
 * @returns {string | null} Null once it has been learnt.
 */
export function dueDay(made, tries) {
  let [due, solved] = [daysAfter(made, INTERVALS[0]), 0];
  for (const each of tries) {
    // Solving it early, as on a second device, shows nothing new.
    if (each.solved && each.day < due) continue;
    solved = each.solved ? solved + 1 : 0;
    if (solved === INTERVALS.length) return null;
    due = daysAfter(each.day, INTERVALS[solved]);
  }
  return due;
}

/**
 * Today does not break it while there is still time to play.
 * @param {Set<string>} days On which the player played or practised.
 * @param {string} today
 */
export function streakOf(days, today) {
  const last = days.has(today) ? today : daysAfter(today, -1);
  let count = 0;
  while (days.has(daysAfter(last, -count))) count += 1;
  return count;
}
