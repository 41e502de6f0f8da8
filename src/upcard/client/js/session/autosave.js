// Keeps the game on the table in the store and in the statistics, and follows other tabs' copies.

import { findResult, recordResult } from "../stats/results.js";
import { onOtherTabs, uniqueId } from "../storage.js";
import { onceMoving } from "../table/motion.js";
import { findSave, isNewer, isUnfinished, makeCurrent, writeSave } from "./saves.js";
import { Session } from "./session.js";

/** @import { Controller } from "./controller.js" */

/** @param {Controller} play */
export function keepSaving(play) {
  /** @type {Session | null} A game whose last move is not stored yet. */
  let unsaved = null;

  play.on("change", ({ cause }) => {
    const { session } = play;
    const changed = cause !== "resume" && cause !== "deal";
    if (changed) revise(session);
    if (cause === "move" || cause === "redo") {
      unsaved = session;
      // Storage is slow enough to hold up the card.
      onceMoving(() => unsaved && save());
    } else {
      save();
      if (changed) recordScore(session);
    }
  });
  play.on("facts", () => {
    save();
    if (play.session.lost) recordResult(play.session.toResult());
  });
  play.on("pause", save);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : follow()));
  onOtherTabs("save:", follow);

  function save() {
    if (!play.dealt) return;
    const { session } = play;
    if (unsaved) recordResult(unsaved.toResult());
    if (unsaved && unsaved.id !== session.id) writeSave(unsaved.toSave());
    unsaved = null;
    const [own, stored] = [session.toSave(), findSave(session.id)];
    // A reload, or Back, comes to this very game.
    if (history.state?.save !== own.id) history.replaceState({ save: own.id }, "");
    if (stored && isNewer(stored, own)) return follow();
    writeSave({ ...own, aided: own.aided || Boolean(stored?.aided) });
    if (isUnfinished(own) && !own.daily) makeCurrent(own, { unlessTaken: true });
  }

  function follow() {
    const stored = play.dealt && findSave(play.session.id);
    if (!stored) return;
    const { session } = play;
    session.aided ||= stored.aided;
    // Storage has no locks, so a tab may write its clock over a move that it has not heard of.
    if (stored.revision < session.revision) writeSave(session.toSave());
    if (!isNewer(stored, session.toSave())) return;
    if (stored.revision === session.revision) {
      session.clock.ms = stored.ms;
      return;
    }
    const newer = Session.fromSave(stored);
    if (newer) play.begin(newer, "resume");
  }
}

/** @param {Session} session */
function revise(session) {
  // Another tab's move has not been heard of yet: both go on, as two games.
  if ((findSave(session.id)?.revision ?? 0) > session.revision) session.id = uniqueId();
  session.revision += 1;
  session.touched = Date.now();
}

/**
 * After an undo the result keeps its moves, for a review. Its score follows the table, since a
 * balance is the sum of the scores.
 * @param {Session} session
 */
function recordScore({ id, position }) {
  const result = findResult(id);
  if (result && !result.won)
    recordResult({ ...result, lost: false, score: position.score ?? null });
}
