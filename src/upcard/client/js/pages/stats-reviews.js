// The button that reviews the latest finished games, so that skill and habits have games to go by.

import { ApiError, request } from "../api.js";
import { blindRecord } from "../coach/adviser.js";
import { readReview } from "../coach/review/stream.js";
import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { Session } from "../session/session.js";
import { findGames, keepReview } from "../stats/history.js";

/**
 * @param {string[]} ids
 * @param {() => unknown} onReviewed
 */
export async function reviewAll(ids, onReviewed) {
  const note = find("#review-note");
  const games = await findGames(ids);
  for (const [place, played] of games.entries()) {
    setText(note, t("Reviewing {index} of {total}…", { index: place + 1, total: games.length }));
    const session = Session.fromPlayed(played);
    if (!session) continue;
    try {
      const record = { ...blindRecord(session, session.moves), over: true, keep_ranked: true };
      const review = await readReview(await request("POST", "/api/review", record));
      await keepReview(played.id, session.moves, review);
      await onReviewed();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Today's daily is refused, and so stays ranked.
      if (error.passing) return setText(note, error.message);
    }
  }
  setText(note, "");
}
