// The coach's ways into the viewer. It imports this, and all behind it, on first use.

import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { dealLabel } from "../labels.js";
import { gameUrl, startUrl } from "../links.js";
import { withHelp } from "../session/help.js";
import { refuseAddress } from "../session/refusal.js";
import { findSave, writeSave } from "../session/saves.js";
import { Session } from "../session/session.js";
import { findGames } from "../stats/history.js";
import { gameOf } from "../stats/played.js";
import { paced } from "../table/motion.js";
import { siteUrl } from "../url.js";
import { Viewer } from "../viewer/viewer.js";
import { Review } from "./review/index.js";
import { solutionPlayback } from "./solution.js";

/** @import { Help, PlayedGame } from "../stats/played.js" */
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
export async function reviewPlayed(parts, id) {
  const { play, pool } = parts;
  const [played] = await findGames([id]);
  const game = played && gameOf(played);
  if (!game) return refuseAddress(t("This browser has no record of that game."));
  if (game !== play.game) return location.replace(gameUrl(game, { review: id }));
  const reviewed = Session.fromPlayed(played);
  if (!reviewed) return refuseAddress(t("The moves of that game are no longer kept."));
  setText(find("#deal-verdict"), dealLabel(reviewed.number));
  pool.load();
  new Review(parts, viewerOf(parts), reviewed, {
    async resume(cursor) {
      const session = toPlayOn(played, reviewed);
      history.replaceState(null, "", startUrl(game, session.start));
      await parts.seat(session, "resume");
      play.goTo(cursor);
    },
    close: () => location.assign(siteUrl("/stats")),
    helped: (kind) => played.ending === "won" || recordHelp(reviewed, kind),
  });
}

/**
 * The game may yet go on, from its review or from its save. Its account stays as it ended.
 * @param {Session} reviewed
 * @param {Help["kind"]} kind
 */
function recordHelp(reviewed, kind) {
  reviewed.help = withHelp(reviewed.help, { kind, at: reviewed.cursor });
  const save = findSave(reviewed.id);
  if (!save) return;
  const { help, cursor, changes } = save.table;
  const helped = { help: withHelp(help, { kind, at: cursor }), changes: changes + 1 };
  writeSave({ ...save, table: { ...save.table, ...helped } });
}

/**
 * The game's save, with its redo list and its clock, unless that has other moves by now.
 * @param {PlayedGame} played
 * @param {Session} reviewed
 */
function toPlayOn(played, reviewed) {
  const saved = Session.fromSave(findSave(played.id));
  if (!saved) return reviewed;
  if (reviewed.moves.every((move, at) => saved.moves[at] === move)) return saved;
  const { changes, notes, played: latest } = saved;
  return Object.assign(reviewed, { changes: changes + 1, notes, played: latest });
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
