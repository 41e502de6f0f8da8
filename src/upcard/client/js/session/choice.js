// What the player last asked New game for, in each game.

import { gameOf } from "../stats/played.js";
import { device } from "../storage.js";

/** @import { Game } from "../rules/rules.js" */

/** @typedef {{kind: string, grade: string, among: "fair" | "all", options: Game["options"]}} Choice */

const GRADES = ["any", "easy", "medium", "hard"];

/**
 * @param {Game} game
 * @returns {Choice}
 */
export function lastChoice({ name, startsOn }) {
  const { kind, grade, among, options } = device.read(`choice:${name}`) ?? {};
  return {
    kind: ["winnable", "shuffle"].includes(kind) ? kind : startsOn,
    grade: GRADES.includes(grade) ? grade : "any",
    among: among === "all" ? "all" : "fair",
    options: gameOf({ game: name, options })?.options ?? {},
  };
}

/** @param {Game} game Whether the player has asked for neither shuffles nor a difficulty. */
export function takesAnyDeal(game) {
  const { kind } = device.read(`choice:${game.name}`) ?? {};
  return kind !== "shuffle" && lastChoice(game).grade === "any";
}

/**
 * @param {Game} game
 * @param {Partial<Choice>} changes
 */
export function rememberChoice(game, changes) {
  device.write(`choice:${game.name}`, { ...lastChoice(game), ...changes });
}
