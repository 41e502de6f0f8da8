// A player's own mistakes, as the reviews of their games have them.

import { gameUrl } from "../links.js";
import { splitLine } from "../rules/notation.js";
import { findGames, findReviews } from "../stats/history.js";
import { gameOf } from "../stats/played.js";
import { dayOf } from "../stats/tries.js";
import { dueDay } from "./schedule.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */
/** @import { KeptReview } from "../stats/reviews.js" */
/** @import { Summary } from "../stats/summary.js" */
/** @import { Try } from "../stats/tries.js" */

/**
 * @typedef {object} Slip
 * @property {number} at
 * @property {number} cost
 * @property {string} habit
 * @property {string} line The better one.
 * @property {string[]} [steps]
 * @property {string} [comparison]
 * @property {string} [rule]
 */

/**
 * @typedef {object} Mistake
 * @property {string} ref
 * @property {string} url
 * @property {Game} game
 * @property {Start} start
 * @property {string[]} moves Of its whole game.
 * @property {number} started
 * @property {string | undefined} language Of its sentences.
 * @property {Slip} slip
 * @property {number} round How often it has been tried.
 * @property {string | null} due
 */

/** Older games give no new mistakes, and a game gives only its dearest. */
const LATEST_GAMES = 40;
const IN_A_GAME = 2;

/**
 * @param {Summary[]} summaries Oldest first.
 * @param {Try[]} tries
 * @returns {Promise<Mistake[]>} Those that are being learnt first, and then the dearest.
 */
export async function readMistakes(summaries, tries) {
  const own = tries.filter(({ kind }) => kind === "mistake");
  const latest = summaries.filter(({ reviewed }) => reviewed).slice(-LATEST_GAMES);
  const ids = new Set([...latest.map(({ id }) => id), ...own.map(({ ref }) => ref.split(":")[0])]);
  const games = await findGames([...ids]);
  const reviews = await findReviews(games.map(({ id }) => id));
  const mistakes = games.flatMap((played, place) => {
    const [review, game, { start, started }] = [reviews[place], gameOf(played), played];
    if (!review?.moves || !game) return [];
    const moves = splitLine(review.moves);
    const { language } = /** @type {{language?: string}} */ (review.answer);
    return slipsOf(review, moves.length).map((slip) => {
      const ref = `${played.id}:${slip.at}`;
      const at = own.filter((each) => each.ref === ref);
      const [url, due] = [gameUrl(game, { mistake: ref }), dueDay(dayOf(started), at)];
      return { ref, url, game, start, moves, started, language, slip, round: at.length, due };
    });
  });
  return mistakes.sort(
    (a, b) => Math.sign(b.round) - Math.sign(a.round) || b.slip.cost - a.slip.cost,
  );
}

/**
 * Giving up with a way on is a mistake too. Earlier releases kept no moves with a mistake.
 * @param {KeptReview} review
 * @param {number} length Of its game.
 * @returns {Slip[]}
 */
function slipsOf({ answer }, length) {
  const stop = { ...answer.way_on, at: length + 1, cost: answer.given_up, habit: "stops_early" };
  return /** @type {Slip[]} */ ([...answer.mistakes, stop])
    .filter(({ at, line }) => at && line && typeof line === "string")
    .sort((a, b) => b.cost - a.cost)
    .slice(0, IN_A_GAME);
}
