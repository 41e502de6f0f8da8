// The first two releases kept a game twice, as a save and as a result. These make one of them.

import { Clock } from "../session/clock.js";
import { isSave } from "../session/saves.js";
import { Session } from "../session/session.js";
import { isPlayed } from "../stats/played.js";
import { isKeptReview } from "../stats/reviews.js";
import { isCount } from "../storage.js";

/** @import { Save } from "../session/saves.js" */
/** @import { Help, PlayedGame } from "../stats/played.js" */
/** @import { KeptReview } from "../stats/reviews.js" */
/** @import { Stored } from "../storage.js" */

/** @type {Help[]} They recorded only whether there had been any. */
const SOME_HELP = [{ kind: "unknown", at: 0 }];

/**
 * @param {Stored | null} [result]
 * @returns {{played: PlayedGame, review: KeptReview | null} | null} Null if it is damaged.
 */
export function fromResult(result) {
  if (typeof result?.won !== "boolean") return null;
  const { id, game, options = {}, number, start = { number }, daily, started, won, lost } = result;
  const { unaided, line: moves, moves: count, score, points = null, bestStreak, rating } = result;
  const help = unaided === undefined ? null : unaided && !start?.piles ? [] : SOME_HELP;
  const played = {
    ...{ id, revision: 0, game, options, mode: daily ? "daily" : "casual", ref: daily, started },
    ...{ start, moves, ending: won ? "won" : lost ? "lost" : "given_up", help, undos: [] },
    // A game could be won twice, and its faster time is the one that the statistics showed.
    ...{ ms: result.bestMs ?? result.ms, count, score, points, bestStreak },
  };
  if (!isPlayed(played)) return null;
  // A win's review from before its end, or after a restart, was of other moves.
  if (!rating || (won && !rating.over)) return { played, review: null };
  const review = { id, moves, final: rating.over, answer: answerOf(rating) };
  return isKeptReview(review) ? { played, review } : null;
}

/** @param {Stored} rating */
function answerOf({ skill, luck, habits }) {
  const mistakes =
    Array.isArray(habits) && habits.map((each) => ({ habit: each?.[0], cost: each?.[1] / 100 }));
  return { skill: skill ?? 0, rated: skill !== null, luck, mistakes };
}

/**
 * @param {Stored} old A save.
 * @param {Stored | null} [result] The same game's.
 * @returns {Save | null} Null if it is damaged.
 */
export function fromSave(old, result) {
  const { id, game, options, start, moves, automatic, cursor, ms, parkedMs, started, daily } = old;
  const help = old.aided || start?.piles ? SOME_HELP : [];
  const account = fromResult(result)?.played;
  const draft = {
    played: {
      ...{ id, revision: old.revision, game, options, started: started ?? old.touched, start },
      ...{ mode: daily ? "daily" : "casual", ref: daily?.date ?? null, moves: "", ending: null },
      ...{ help, undos: [], ms, count: 0, score: null, points: null, bestStreak: null },
    },
    table: {
      ...{ moves, automatic, cursor, help, undos: [], touched: old.touched, changes: old.revision },
      clock: isCount(ms) && new Clock({ ms, parkedMs, waiting: old.stopped }).reading,
      lostAt: old.status === "lost" ? cursor : null,
      verdict: daily ? "winnable" : old.verdict,
      begun: started !== null,
      notes: daily ? { attempt: daily.attempt, events: daily.events } : null,
    },
  };
  const session = isSave(draft) ? Session.fromSave(draft) : null;
  if (!session) return null;
  if (account?.ending === "won") session.played = { ...account, revision: old.revision };
  session.revise();
  // Every device that has this save must make the same of it.
  delete session.played.stints;
  return session.toSave();
}
