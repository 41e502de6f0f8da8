// The review that is kept with a played game.

import { isCount, isId } from "../storage.js";
import { isEvidence } from "./evidence.js";

/** @import { Evidence } from "./evidence.js" */
/** @import { PlayedGame } from "./played.js" */

/**
 * @typedef {object} KeptReview
 * @property {string} id Its played game's.
 * @property {string | null} moves Those that were reviewed.
 * @property {boolean} final Whether the game was won or lost by then.
 * @property {Answer} answer As the server sent it. From earlier releases, only the first fields.
 * @property {Evidence} [evidence] What the game adds to its player's rating.
 */

/**
 * @typedef {{skill: number, rated: boolean, luck: number,
 *   mistakes: {habit: string, cost: number, at?: number}[], turns?: number[][], chances?: number[],
 *   given_up?: number, way_on?: object}} Answer
 */

/**
 * A final review stands, so that mending a game's mistakes does not erase them. Any other is kept
 * only while the game has the moves that it reviewed.
 * @param {PlayedGame} played
 * @param {KeptReview | null} kept
 * @param {KeptReview | null} incoming
 */
export function standingReview(played, kept, incoming) {
  const final = [kept, incoming].find((review) => review?.final);
  const standing = final ?? [incoming, kept].find((each) => each && each.moves === played.moves);
  if (!standing) return null;
  const { evidence } =
    [kept, incoming].find((r) => r?.evidence && r.moves === standing.moves) ?? {};
  return evidence ? { ...standing, evidence } : standing;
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
    (value.evidence === undefined || isEvidence(value.evidence)) &&
    isCount(skill) &&
    skill <= 100 &&
    Number.isFinite(luck) &&
    Array.isArray(mistakes) &&
    mistakes.every((each) => typeof each?.habit === "string" && Number.isFinite(each.cost))
  );
}
