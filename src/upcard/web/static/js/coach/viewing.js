// The coach's ways into the viewer. It imports this, and all behind it, on first use.

import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { dealLabel } from "../labels.js";
import { dailyUrl, startUrl } from "../links.js";
import { refuseAddress } from "../session/refusal.js";
import { findSave } from "../session/saves.js";
import { Session } from "../session/session.js";
import { findResult } from "../stats/results.js";
import { paced } from "../table/motion.js";
import { siteUrl } from "../url.js";
import { Viewer } from "../viewer/viewer.js";
import { Review } from "./review.js";
import { solutionPlayback } from "./solution.js";

/** @import { Coach } from "./index.js" */

/** @type {Viewer | undefined} */
let theViewer;

/** @param {Coach} coach */
function viewerOf({ play, spotlight }) {
  theViewer ??= new Viewer(play, spotlight);
  return theViewer;
}

/**
 * Review the game on the table.
 * @param {Coach} coach
 */
export function reviewGame(coach) {
  const { play, endings } = coach;
  const viewer = viewerOf(coach);
  new Review(coach, viewer, play.session, {
    resume: (cursor) => play.goTo(cursor),
    close() {
      viewer.leave();
      if (play.session.won) endings.open();
    },
  });
}

/**
 * Review a game from the statistics.
 * @param {Coach} coach
 * @param {string} id
 */
export function reviewResult(coach, id) {
  const { play, pool } = coach;
  const result = findResult(id);
  if (!result) return refuseAddress(t("This browser has no record of that game."));
  // Its save, while there is one, has the moves that wait for redo as well.
  const load = () => Session.fromSave(findSave(id)) ?? Session.fromResult(result);
  const reviewed = load();
  if (!reviewed) return refuseAddress(t("The moves of that game are no longer kept."));
  setText(find("#deal-verdict"), dealLabel(reviewed.number));
  pool.load();
  new Review(coach, viewerOf(coach), reviewed, {
    resume(cursor) {
      // Another tab may have played on since the review began.
      const session = load() ?? reviewed;
      const { game, start, attempt } = session;
      const url = attempt ? dailyUrl(game.name, attempt.date) : startUrl(game, start);
      history.replaceState(null, "", url);
      play.begin(session, "resume");
      play.goTo(Math.min(cursor, session.moves.length));
    },
    close: () => location.assign(siteUrl("/stats")),
  });
}

/**
 * Watch the win that the coach knows from the position on the table.
 * @param {Coach} coach
 */
export function watchWin(coach) {
  const { play, adviser } = coach;
  const viewer = viewerOf(coach);
  viewer.open(solutionPlayback(play, play.position, adviser.known?.steps ?? []));
  if (paced(1)) viewer.play(true);
}
