// Stopping before a blunder. The coach is asked while the player thinks, so no move waits for it:
// one that is made before the answer comes is simply played.

import { ApiError } from "../api.js";
import { find, setText } from "../dom.js";
import { onSettingsChange, settings } from "../settings.js";
import { dialog, onAction, openDialog } from "../table/actions.js";
import { blindRecord } from "./adviser.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Parts } from "./parts.js" */

/** A quick run of moves makes one question. */
const QUIET_MS = 150;

export class Guard {
  /** @type {WeakMap<Position, Map<string, string>>} The warning for each blunder, until given. */
  #warnings = new WeakMap();
  #stopped = "";
  #timer = 0;
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    const { play } = parts;
    this.#parts = parts;
    const prepare = () => {
      clearTimeout(this.#timer);
      dialog("guard").close();
      if (settings.guard) this.#timer = setTimeout(() => this.#ask(), QUIET_MS);
    };
    play.on("change", prepare);
    play.on("mode", prepare);
    onSettingsChange(prepare);
    onAction("play-anyway", () => play.move(this.#stopped));
    prepare();
  }

  get #onDuty() {
    const { play, questions } = this.#parts;
    return settings.guard && play.dealt && "hint" in play.mode.actions && !questions.guarded;
  }

  /**
   * @param {string} move
   * @returns {boolean} Whether the player is being asked about it. They are asked only once.
   */
  stops(move) {
    const { play } = this.#parts;
    const warnings = this.#warnings.get(play.position);
    const warning = warnings?.get(move);
    if (!warning || !this.#onDuty || move === play.suggested) return false;
    warnings?.delete(move);
    this.#stopped = move;
    setText(find("#guard-warning"), warning);
    openDialog("guard");
    return true;
  }

  async #ask() {
    const { play, pool, questions } = this.#parts;
    const { signal } = questions;
    // The pool says which deal is today's.
    if (pool.stale) await pool.load();
    if (signal.aborted || !this.#onDuty) return;
    const { session, position } = play;
    if (session.won || this.#warnings.has(position)) return;
    const record = blindRecord(session, session.line);
    /** @type {{blunders: {move: string, warning: string}[]} | null} */
    const answer = await questions
      .ask("/api/analysis/blunders", session, record, { signal, quietly: true })
      .catch((error) => (error instanceof ApiError ? null : Promise.reject(error)));
    if (!answer) return;
    this.#warnings.set(position, new Map(answer.blunders.map((b) => [b.move, b.warning])));
    // Its silence helps too, and to leave out only the moves that it stops would flatter a rating.
    play.learn({ help: "guard" });
  }
}
