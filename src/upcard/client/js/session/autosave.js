// Keeps a mode's game among the saves and in the history, and follows the copies of it that
// other tabs and devices make.

import { find } from "../dom.js";
import { keepPlayed, loadHistory } from "../stats/played.js";
import { onOtherTabs, uniqueId } from "../storage.js";
import { onceMoving } from "../table/motion.js";
import { copies, findSave, SAVED, writeSave } from "./saves.js";
import { Session } from "./session.js";

/** @import { Cause } from "./controller.js" */
/** @import { Mode } from "./mode.js" */

export class Autosave {
  /** The revision of the account that the history has been given. */
  #recorded;
  #mode;

  /** @param {Mode} mode It has just been seated. */
  constructor(mode) {
    const { signal, session } = mode;
    this.#mode = mode;
    this.#recorded = session.played.revision;
    for (const type of ["pagehide", "blur"]) addEventListener(type, () => this.save(), { signal });
    const onVisibility = () => (document.hidden ? this.save() : this.#follow());
    document.addEventListener("visibilitychange", onVisibility, { signal });
    onOtherTabs(SAVED, () => this.#follow(), signal);
    signal.addEventListener("abort", () => this.#write());
    addEventListener("popstate", () => this.#onBack(), { signal });
  }

  /** @param {Cause} cause */
  changed(cause) {
    const { session, signal } = this.#mode;
    if (cause !== "resume" && cause !== "deal") {
      const stored = findSave(session.id);
      // Another tab's move has not been heard of yet: both go on, as two games.
      if (stored && stored.table.changes > session.changes && stored.played.ending !== "won") {
        this.#part(copies.partedId?.(session.toSave(), stored) ?? uniqueId());
      }
      session.changes += 1;
      session.touched = Date.now();
    }
    this.#pin();
    // Storage is slow enough to hold up the card.
    if (cause === "move" || cause === "redo") onceMoving(() => signal.aborted || this.save());
    else this.save();
  }

  save() {
    this.#follow();
    this.#write();
  }

  #write() {
    const save = this.#mode.session.toSave();
    const { played, table } = save;
    if ((findSave(played.id)?.table.changes ?? 0) > table.changes) return;
    find("#unsaved").hidden = writeSave(save);
    if (!table.begun || played.revision === this.#recorded) return;
    this.#recorded = played.revision;
    keepPlayed(played);
    if (played.ending) moveIntoHistory();
  }

  #follow() {
    const mode = this.#mode;
    const { session } = mode;
    const stored = findSave(session.id);
    if (!stored) return;
    const id = copies.partedId?.(session.toSave(), stored);
    if (id) {
      this.#part(id);
      return this.#write();
    }
    const { played, table } = stored;
    // Storage has no locks, so a tab may write its clock over a move that it has not heard of.
    if (table.changes < session.changes) return this.#write();
    if (table.changes === session.changes) {
      session.clock.keepUpWith(table.clock);
      if (played.revision <= session.played.revision) return;
      Object.assign(session, { played, help: table.help, lostAt: table.lostAt });
      this.#recorded = played.revision;
      return;
    }
    const newer = Session.fromSave(stored);
    if (!newer) return;
    newer.clock.keepUpWith(session.clock.reading);
    [mode.session, this.#recorded] = [newer, played.revision];
    mode.play.begin(mode, "resume");
  }

  /** @param {string} id Under which this copy goes on, as a game of its own. */
  #part(id) {
    const { session } = this.#mode;
    session.played = { ...session.played, id };
    this.#recorded = -1;
    this.#pin();
  }

  /** A reload, or Back, comes to this very game. */
  #pin() {
    const { id } = this.#mode.session;
    if (history.state?.save !== id) history.replaceState({ save: id }, "");
  }

  /** A link within the page makes a second entry in the history, and each keeps its own game. */
  #onBack() {
    if (!history.state?.save) this.#pin();
    else if (history.state.save !== this.#mode.session.id) location.reload();
  }
}

/** If the history's code is out of reach, the accounts wait for a later page. */
export function moveIntoHistory() {
  return loadHistory().then(
    ({ flush }) => flush(),
    () => null,
  );
}
