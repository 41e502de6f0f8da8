// What the figures need of a played game and its review, in a form that is quick to read in bulk.

import { gameOf } from "./played.js";

/** @import { PlayedGame } from "./played.js" */
/** @import { KeptReview } from "./reviews.js" */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} key Its game's, with the options.
 * @property {number} started
 * @property {PlayedGame["ending"]} ending
 * @property {boolean} whole Whether it began at a deal. One from a position is in no figure.
 * @property {boolean} decided Whether it has ended, or was once lost.
 * @property {boolean | null} aided Null from before help was recorded.
 * @property {number} count
 * @property {number} ms
 * @property {number | null} score
 * @property {number | null} points
 * @property {number | null} bestStreak
 * @property {number | null} deal Its number.
 * @property {boolean} reviewed
 * @property {boolean} unreviewed Whether it is over, and has yet to be reviewed for the rating.
 * @property {number | null} skill
 */

/**
 * @param {PlayedGame} played
 * @param {KeptReview | null} review
 * @returns {any[]} A row: names would be most of what there is to read.
 */
export function rowOf(played, review) {
  const { id, start, started, moves, ending, help, count, ms, score, points } = played;
  const answer = review?.answer;
  return [
    ...[id, gameOf(played)?.key, started, ending],
    Number(!start.piles),
    Number(Boolean(ending || help?.some(({ kind }) => kind === "after_loss"))),
    help && Number(help.length > 0),
    ...[count, ms, score, points, played.bestStreak],
    start.number ?? null,
    Number(Boolean(review)),
    Number(Boolean(ending && moves && !review?.evidence)),
    answer?.rated ? answer.skill : null,
  ];
}

/**
 * @param {any[]} row
 * @returns {Summary}
 */
export function summaryOf(row) {
  return {
    id: row[0],
    key: row[1],
    started: row[2],
    ending: row[3],
    whole: row[4] === 1,
    decided: row[5] === 1,
    aided: row[6] === null ? null : row[6] === 1,
    count: row[7],
    ms: row[8],
    score: row[9],
    points: row[10],
    bestStreak: row[11],
    deal: row[12],
    reviewed: row[13] === 1,
    unreviewed: row[14] === 1,
    skill: row[15],
  };
}
