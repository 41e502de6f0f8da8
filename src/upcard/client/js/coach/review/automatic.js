// Reviewing finished games unasked, one at a time, so that a rating is there when it is looked for.

import { ApiError, request } from "../../api.js";
import { LANGUAGE } from "../../i18n/index.js";
import { splitLine } from "../../rules/notation.js";
import { unseenCards } from "../../rules/observation.js";
import { opening } from "../../rules/rules.js";
import { settings } from "../../settings.js";
import { backlog, setDue } from "../../stats/backlog.js";
import { evidenceOf, firstTry } from "../../stats/evidence.js";
import { findGames, findReviews, keepEvidence, keepReview } from "../../stats/history.js";
import { gameOf } from "../../stats/played.js";
import { tab } from "../../storage.js";
import { blindRecord } from "../adviser.js";
import { readReview } from "./stream.js";

/** @import { Game } from "../../rules/rules.js" */
/** @import { PlayedGame } from "../../stats/played.js" */
/** @import { Summary } from "../../stats/summary.js" */

/** As many of each game as a rating counts. */
const LATEST = 40;
const WAIT_MS = 600_000;

/** @type {Promise<unknown>} */
let working = Promise.resolve();

/** Whether neither the player nor the site has turned it off. */
export function reviewsItself() {
  return settings.autoReview && !tab.read("no-auto-review");
}

/**
 * @param {Summary[]} summaries Oldest first.
 * @returns {string[]} The games that a rating lacks, the latest first.
 */
export function dueIn(summaries) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const waits = backlog();
  const due = [];
  for (let place = summaries.length - 1; place >= 0; place -= 1) {
    const { id, key, whole, ending, unreviewed } = summaries[place];
    const count = counts.get(key) ?? 0;
    if (!whole || !ending || count >= LATEST) continue;
    counts.set(key, count + 1);
    if (unreviewed && !(waits[id] > Date.now())) due.push(id);
  }
  return due;
}

/**
 * @param {string[]} ids
 * @param {{asked?: boolean, report?: (done: number) => unknown}} [how]
 * @returns {Promise<ApiError | null>} What put the rest off.
 */
export function reviewAll(ids, { asked = false, report } = {}) {
  const done = working.then(async () => {
    for (const [place, id] of ids.entries()) {
      if (!asked && !reviewsItself()) break;
      await report?.(place);
      const refusal = await reviewGame(id, asked).catch((error) => error);
      if (refusal && !(refusal instanceof ApiError)) throw refusal;
      if (refusal?.body.code === "no_auto_review") tab.write("no-auto-review", {});
      // It stays due, for the next page if leaving this one is what cut it short.
      else if (!refusal?.passing) setDue(id, refusal ? Date.now() + waitAfter(refusal) : null);
      if (refusal?.passing) return refusal;
    }
    return null;
  });
  working = done.catch(() => {});
  return done;
}

/** @param {ApiError} refusal A daily may be unranked by it yet, or a contest's game be sealed. */
function waitAfter({ final }) {
  return final ? Number.MAX_SAFE_INTEGER / 2 : WAIT_MS;
}

/**
 * @param {string} id
 * @param {boolean} asked
 */
async function reviewGame(id, asked) {
  const [played] = await findGames([id]);
  if (!played?.ending || !played.moves) return;
  const { start } = played;
  const game = /** @type {Game} */ (gameOf(played));
  /** @param {string[]} moves */
  const ask = async (moves) => {
    const flags = { over: true, keep_ranked: true, automatic: !asked };
    const record = { ...recordOf(game, start, moves), ...flags };
    return readReview(await request("POST", "/api/review", record));
  };
  let [kept] = await findReviews([id]);
  if (kept?.evidence) return;
  if (!kept) {
    const moves = splitLine(played.moves);
    await keepReview(id, moves, { ...(await ask(moves)), language: LANGUAGE, over: true });
    [kept] = await findReviews([id]);
    if (!kept) return;
  }
  const first = firstTry(played, !unseenCards(opening(game, start)).length);
  const covered = kept.answer.turns && `${kept.moves} `.startsWith(`${first.moves.join(" ")} `);
  const evidence = first.moves.length
    ? evidenceOf(first, covered ? kept.answer : await ask(first.moves))
    : { turns: [], won: null };
  await keepEvidence(kept, evidence);
}

/**
 * An import checks a game's shape alone, so its moves may be illegal.
 * @param {Game} game
 * @param {PlayedGame["start"]} start
 * @param {string[]} moves
 */
function recordOf(game, start, moves) {
  try {
    return blindRecord({ game, start }, moves);
  } catch (error) {
    throw new ApiError(422, String(error), { detail: String(error) });
  }
}
