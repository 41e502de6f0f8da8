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
import { Review } from "./review/index.js";
import { solutionPlayback } from "./solution.js";

/** @import { Parts } from "./parts.js" */

/** @type {Viewer | undefined} */
let theViewer;

/** @param {Parts} parts */
function viewerOf({ play, spotlight }) {
  theViewer ??= new Viewer(play, spotlight);
  return theViewer;
}

/**
 * Review the game on the table.
 * @param {Parts} parts
 */
export function reviewGame(parts) {
  const { play, endings } = parts;
  const viewer = viewerOf(parts);
  new Review(parts, viewer, play.session, {
    resume: (cursor) => play.goTo(cursor),
    close() {
      viewer.leave();
      if (play.session.won) endings.open();
    },
  });
}

/**
 * Review a game from the statistics.
 * @param {Parts} parts
 * @param {string} id
 */
export function reviewResult(parts, id) {
  const { play, pool } = parts;
  const result = findResult(id);
  if (!result) return refuseAddress(t("This browser has no record of that game."));
  // Its save, while there is one, has the moves that wait for redo as well.
  const load = () => Session.fromSave(findSave(id)) ?? Session.fromResult(result);
  const reviewed = load();
  if (!reviewed) return refuseAddress(t("The moves of that game are no longer kept."));
  setText(find("#deal-verdict"), dealLabel(reviewed.number));
  pool.load();
  new Review(parts, viewerOf(parts), reviewed, {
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
 * @param {Parts} parts
 * @param {Session} session
 * @param {() => void} close
 */
export function reviewSession(parts, session, close) {
  const viewer = viewerOf(parts);
  new Review(parts, viewer, session, {
    close() {
      viewer.leave();
      close();
    },
  });
}

/**
 * Watch the win that the coach knows from the position on the table.
 * @param {Parts} parts
 */
export function watchWin(parts) {
  const { play, peeker } = parts;
  const moves = peeker.known?.steps.map(({ move }) => move) ?? [];
  const viewer = viewerOf(parts);
  viewer.open(solutionPlayback(play, play.position, moves));
  if (paced(1)) viewer.play(true);
}
