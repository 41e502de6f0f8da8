// The review that is kept with a played game.

import { isCount, isId } from "../storage.js";

/** @import { PlayedGame } from "./played.js" */

/**
 * @typedef {object} KeptReview
 * @property {string} id Its played game's.
 * @property {string | null} moves Those that were reviewed.
 * @property {boolean} final Whether the game was won or lost by then.
 * @property {Answer} answer As the server sent it. From earlier releases, only these fields.
 */

/**
 * @typedef {{skill: number, rated: boolean, luck: number,
 *   mistakes: {habit: string, cost: number}[]}} Answer
 */

/**
 * A final review stands, so that mending a game's mistakes does not erase them. Any other is kept
 * only while the game has the moves that it reviewed.
 * @param {PlayedGame} played
 * @param {KeptReview | null} kept
 * @param {KeptReview | null} incoming
 */
export function standingReview(played, kept, incoming) {
  if (kept?.final) return kept;
  if (incoming?.final) return incoming;
  return [incoming, kept].find((review) => review && review.moves === played.moves) ?? null;
}

/**
 * @param {any} value
 * @returns {value is KeptReview}
 */
export function isKeptReview(value) {
  const { skill, rated, luck, mistakes } = value?.answer ?? {};
  return (
    isId(value?.id) &&
    (value.moves === null || typeof value.moves === "string") &&
    [value.final, rated].every((is) => typeof is === "boolean") &&
    isCount(skill) &&
    skill <= 100 &&
    Number.isFinite(luck) &&
    Array.isArray(mistakes) &&
    mistakes.every((each) => typeof each?.habit === "string" && Number.isFinite(each.cost))
  );
}
