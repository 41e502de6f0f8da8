// What a played game tells of its player: the turns that had no help and no look ahead.

import { splitLine } from "../rules/notation.js";

/** @import { PlayedGame } from "./played.js" */

/**
 * @typedef {object} Evidence
 * @property {(number[] | null)[]} turns The chance after the best plan and after the player's own,
 *   or null where there was a hint.
 * @property {boolean | null} won Null if the unaided moves end before the game does.
 */

/**
 * @typedef {object} FirstTry
 * @property {string[]} moves
 * @property {number[]} hints How many moves came before each.
 * @property {boolean | null} won
 */

/** Where cards are hidden, these do not help with later turns. */
const PASSING = ["hint", "undo"];

/**
 * The moves as they were first played, up to any help that lasts. Rating the moves that stand
 * instead would leave out just those that their player regretted.
 * @param {PlayedGame} played
 * @param {boolean} open Whether nothing is hidden. Then a hint or an undo looks ahead too.
 * @returns {FirstTry}
 */
export function firstTry({ moves, undos, help, ending, timedOut }, open) {
  const line = undos.reduceRight(
    (later, undo) => [...later.slice(0, undo.at), ...splitLine(undo.moves)],
    splitLine(moves ?? ""),
  );
  const given = help ?? [{ kind: "unknown", at: 0 }];
  const lasting = given.filter(({ kind, at }) =>
    // An undo moves the help that it took back to its own place, and only a hint came before it.
    undos.length && ["undo", "after_loss"].includes(kind)
      ? false
      : open || !PASSING.includes(kind) || undos.some((undo) => undo.at === at),
  );
  const end = Math.min(line.length, ...lasting.map(({ at }) => at));
  const hints = given.filter(({ kind }) => kind === "hint").map(({ at }) => at);
  const lost = lasting.some(({ kind, at }) => kind === "after_loss" && at === end);
  const whole = end === line.length && !undos.length && !timedOut;
  return { moves: line.slice(0, end), hints, won: lost ? false : whole ? ending === "won" : null };
}

/**
 * @param {FirstTry} first
 * @param {{turns: number[][], chances: number[]}} review Of those moves, or of more.
 * @returns {Evidence}
 */
export function evidenceOf({ moves, hints, won }, review) {
  const turns = review.turns
    .filter(([end]) => end <= moves.length)
    .map(([end, best, own], place) => {
      const first = review.turns[place - 1]?.[0] ?? 0;
      return hints.some((at) => first <= at && at < end) ? null : [best, own];
    });
  return { turns: won === false ? [...turns, [review.chances[moves.length], 0]] : turns, won };
}

/**
 * @param {any} value
 * @returns {value is Evidence}
 */
export function isEvidence(value) {
  /** @param {unknown} each */
  const isChance = (each) => typeof each === "number" && each >= 0 && each <= 1;
  /** @param {any} turn */
  const isTurn = (turn) => turn === null || (turn?.length === 2 && [...turn].every(isChance));
  return (
    [true, false, null].includes(value?.won) &&
    Array.isArray(value.turns) &&
    value.turns.every(isTurn)
  );
}
