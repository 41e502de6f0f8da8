// The coach at the table. Hints and verdicts load with the page, so that they outlive the network;
// the viewer, with the review and the replays that it shows, loads on first use.

import { showPar } from "../session/ending.js";
import { setDealVerdict } from "../session/status.js";
import { onAction } from "../table/actions.js";
import { say } from "../table/messages.js";
import { Spotlight } from "../viewer/spotlight.js";
import { Adviser, askOfDeal } from "./adviser.js";
import { Hints } from "./hints.js";
import { showLiveVerdict } from "./live.js";
import { Note } from "./note.js";
import { Verdicts } from "./verdict.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { MoveInput } from "../table/controls/input.js" */
/** @import { Pool } from "../session/pool.js" */

export class Coach {
  #hints;

  /**
   * @param {Controller} play
   * @param {Pool} pool
   * @param {MoveInput} hand
   */
  constructor(play, pool, hand) {
    this.play = play;
    this.pool = pool;
    this.hand = hand;
    this.adviser = new Adviser(play, pool);
    this.spotlight = new Spotlight(play.board);
    this.note = new Note(play.board, this.spotlight);
    const verdicts = new Verdicts(this);
    this.#hints = new Hints(this, () => verdicts.open());
    showLiveVerdict(this);
    onAction("review", async () => (await this.#screenings())?.reviewGame(this));
    onAction("watch", async () => (await this.#screenings())?.watchWin(this));
    play.on("settle", () => play.session.won && this.#fetchPar());
  }

  /**
   * Open the replay or the review that the page's address names.
   * @param {URLSearchParams} query
   * @returns {Promise<boolean>} Whether it has taken the table.
   */
  async openAddress(query) {
    const [replay, review] = [query.get("replay"), query.get("review")];
    const screenings = (replay ?? review) !== null && (await this.#screenings());
    if (!screenings) return false;
    if (replay !== null) await screenings.watchReplay(this, replay);
    else screenings.reviewResult(this, review ?? "");
    return true;
  }

  async #screenings() {
    this.#hints.dismiss();
    this.hand.release();
    return import("./viewing.js").catch(() => say("The viewer did not load. Reload the page."));
  }

  /** A shuffle has no par, so the solver is asked what it would have taken. */
  async #fetchPar() {
    const { play, pool } = this;
    const { session, position } = play;
    if (session.attempt || pool.deals.has(session.number)) return;
    setDealVerdict(play, pool, "winnable");
    const answer = await askOfDeal(session);
    if (answer?.verdict !== "winnable" || play.position !== position) return;
    const { par = answer.moves_to_win, par_shortest: shortest = answer.shortest } = answer;
    showPar(position.count, par, shortest);
  }
}
