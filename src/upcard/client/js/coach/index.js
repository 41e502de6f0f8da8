// The coach at the table. All of it but this loads at the first move or the first question, so
// that it is no part of a first visit and still outlives the network.

import { t } from "../i18n/index.js";
import { settings } from "../settings.js";
import { onAction } from "../table/actions.js";
import { say } from "../table/messages.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { Pool } from "../session/pool.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Diversion } from "./diversion.js" */
/** @import { Parts } from "./parts.js" */

/**
 * All that the coach may use of the game in progress. It reads the session, and changes it only
 * through these methods: `suggest` marks a move, and `learn` records a verdict or help given.
 * @typedef {Readonly<Pick<Controller,
 *   "game" | "rules" | "table" | "session" | "position" | "dealt" | "live" | "on" | "catchUp" |
 *   "move" | "goTo" | "begin" | "suspend" | "suggest" | "learn">>} Play
 */

/**
 * @typedef {object} Page
 * @property {Play} play
 * @property {Pool} pool
 * @property {{release: () => unknown}} input Puts down any cards that the player holds.
 * @property {{open: () => void}} endings Shows the dialog of a win or a loss again.
 * @property {Diversion} diversion
 */

const ACTIONS = /** @type {const} */ (["hint", "peek", "coach", "rewind", "review", "watch"]);

export class Coach {
  /** @type {Parts | undefined} */
  #parts;
  #page;

  /** @param {Page} page */
  constructor(page) {
    const { play } = page;
    this.#page = page;
    for (const action of ACTIONS) onAction(action, () => this.#use((parts) => parts[action]()));
    play.on("settle", async () => {
      if (!play.session.moves.length && !settings.liveCoach) return;
      const parts = await this.#load().catch(() => null);
      if (play.session.won) parts?.fetchPar();
    });
  }

  /** @param {string} id A result's. */
  reviewResult(id) {
    return this.#use((parts) => parts.reviewResult(id));
  }

  /**
   * Review a game that is neither on the table nor in storage.
   * @param {Session} session
   * @param {() => void} close
   */
  reviewSession(session, close) {
    return this.#use((parts) => parts.reviewSession(session, close));
  }

  /** @param {(parts: Parts) => unknown} use */
  async #use(use) {
    const parts = this.#parts ?? (await this.#load().catch(sayNotLoaded));
    if (parts) await use(parts);
  }

  async #load() {
    const { Parts } = await import("./parts.js");
    this.#parts ??= new Parts(this.#page);
    return this.#parts;
  }
}

export function sayNotLoaded() {
  say(t("The coach did not load. Reload the page."));
}
