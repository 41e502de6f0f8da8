// What `?sealed=ID` opens: one's own game, or once the contest has closed, anyone's to watch.

import { ApiError, call } from "../api.js";
import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { splitLine } from "../rules/notation.js";
import { refusalReason } from "../session/reasons.js";
import { refuseAddress } from "../session/refusal.js";
import { Session } from "../session/session.js";
import { showStatus } from "../session/status.js";
import { say } from "../table/messages.js";
import { paced } from "../table/motion.js";
import { moveWords } from "../table/words.js";
import { siteUrl } from "../url.js";
import { contestUrl } from "./calls.js";
import { seatSealed } from "./table.js";

/** @import { Coach } from "../coach/index.js" */
/** @import { Controller } from "../session/controller.js" */
/** @import { Pool } from "../session/pool.js" */
/** @import { Remote } from "./sealed.js" */

const RETRY_MS = 2000;

/**
 * @param {Controller} play
 * @param {Pool} pool
 * @param {string} id
 * @param {Coach | null} coach Given for a review.
 */
export async function openSealed(play, pool, id, coach) {
  const remote = await fetchGame(id);
  if (!remote) return;
  if (remote.game !== play.game.name || (coach && remote.open)) {
    return location.replace(siteUrl(`/${remote.game}?sealed=${id}`));
  }
  if (remote.open) {
    const game = seatSealed(play, remote);
    showStatus(play, pool);
    return game.show();
  }
  const session = new Session(play.game, { cards: remote.cards });
  for (const move of splitLine(remote.moves)) session.play(move);
  const close = () => location.assign(contestUrl(remote.contest));
  if (coach) await coach.reviewSession(session, close);
  else await watch(play, session, remote, close);
  const { deal, deals } = remote;
  setText(
    find("#deal-verdict"),
    deals > 1 ? t("Deal {deal} of {deals}", { deal, deals }) : t("Contest"),
  );
}

/**
 * @param {string} id
 * @returns {Promise<Remote | null>} Null once the player has been told why there is none.
 */
async function fetchGame(id) {
  for (;;) {
    try {
      return await call("GET", `/api/games/${encodeURIComponent(id) || "-"}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.passing) {
        refuseAddress(refusalReason(error));
        return null;
      }
      say(error.message);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/**
 * @param {Controller} play
 * @param {Session} session
 * @param {Remote} remote
 * @param {() => void} onClose
 */
async function watch(play, { positions, moves, won }, { name, ms }, onClose) {
  const [{ Viewer }, { Spotlight }] = await Promise.all([
    import("../viewer/viewer.js"),
    import("../viewer/spotlight.js"),
  ]);
  const viewer = new Viewer(play, new Spotlight(play.table));
  viewer.open({
    title: t("Replay: {name}", { name: name ?? (ms === null ? t("Coach") : t("You")) }),
    positions,
    caption(index) {
      const move = index ? moveWords(play.table, positions[index - 1], moves[index - 1]) : "";
      if (index < moves.length) return move || t("At the deal.");
      return `${move} ${won ? t("Won!") : t("The game ended here.")}`;
    },
    onClose,
  });
  if (paced(1)) viewer.play(true);
}
