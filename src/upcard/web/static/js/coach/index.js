// The coach at the table. Hints and verdicts load with the page, so that they outlive the network;
// the viewer and the review load on first use.

import { t } from "../i18n/index.js";
import { showPar } from "../session/ending.js";
import { onAction } from "../table/actions.js";
import { say } from "../table/messages.js";
import { Spotlight } from "../viewer/spotlight.js";
import { Adviser, askOfDeal } from "./adviser.js";
import { Hints } from "./hints.js";
import { showLiveVerdict } from "./live.js";
import { Note } from "./note.js";
import { Verdicts } from "./verdict.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { Pool } from "../session/pool.js" */

/**
 * All that the coach may use of the game in progress. It reads the session, and changes it only
 * through these methods: `suggest` marks a move, and `learn` records a verdict or help given.
 * @typedef {Readonly<Pick<Controller,
 *   "game" | "rules" | "table" | "session" | "position" | "dealt" | "live" | "on" | "catchUp" |
 *   "move" | "goTo" | "begin" | "suspend" | "suggest" | "learn">>} Play
 */

export class Coach {
  #hints;

  /**
   * @param {object} page
   * @param {Play} page.play
   * @param {Pool} page.pool
   * @param {{release: () => unknown}} page.input Puts down any cards that the player holds.
   * @param {{open: () => void}} page.endings Shows the dialog of a win or a loss again.
   */
  constructor({ play, pool, input, endings }) {
    this.play = play;
    this.pool = pool;
    this.input = input;
    this.endings = endings;
    this.adviser = new Adviser(play, pool);
    this.spotlight = new Spotlight(play.table);
    this.note = new Note();
    const verdicts = new Verdicts(this);
    this.#hints = new Hints(this, () => verdicts.open());
    showLiveVerdict(this);
    onAction("review", async () => (await this.#viewing())?.reviewGame(this));
    onAction("watch", async () => (await this.#viewing())?.watchWin(this));
    play.on("settle", () => play.session.won && this.#fetchPar());
  }

  /** @param {string} id A result's. */
  async reviewResult(id) {
    (await this.#viewing())?.reviewResult(this, id);
  }

  async #viewing() {
    this.#hints.dismiss();
    this.input.release();
    return import("./viewing.js").catch(() => say(t("The viewer did not load. Reload the page.")));
  }

  /** A shuffle has no par, so the solver is asked what it would have taken. */
  async #fetchPar() {
    const { play, pool } = this;
    const { session, position } = play;
    if (session.daily || pool.find(session.number)) return;
    play.learn({ verdict: "winnable" });
    const answer = await askOfDeal(session);
    if (answer?.verdict !== "winnable" || play.position !== position) return;
    const { par = answer.moves_to_win, par_shortest: shortest = answer.shortest } = answer;
    showPar(position.count, par, shortest);
  }
}
