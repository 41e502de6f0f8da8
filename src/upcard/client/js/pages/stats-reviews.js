// The button that reviews the latest finished games, so that skill and habits have games to go by.

import { ApiError, request } from "../api.js";
import { blindRecord } from "../coach/adviser.js";
import { readReview } from "../coach/review/stream.js";
import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { Session } from "../session/session.js";
import { keepRating } from "../stats/ratings.js";

/** @import { Result } from "../stats/results.js" */

/**
 * @param {Result[]} results
 * @param {() => void} onRated
 */
export async function reviewAll(results, onRated) {
  const note = find("#review-note");
  for (const [place, result] of results.entries()) {
    setText(note, t("Reviewing {index} of {total}…", { index: place + 1, total: results.length }));
    const session = Session.fromResult(result);
    if (!session) continue;
    try {
      const record = { ...blindRecord(session, session.moves), keep_ranked: true };
      keepRating(result.id, await readReview(await request("POST", "/api/review", record)));
      onRated();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Today's daily is refused, and so stays ranked.
      if (error.passing) return setText(note, error.message);
    }
  }
  setText(note, "");
}
