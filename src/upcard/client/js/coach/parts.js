// The coach's parts, joined. The viewer and the reviews load on their own first use.

import { showPar } from "../session/ending.js";
import { Spotlight } from "../viewer/spotlight.js";
import { Adviser } from "./adviser.js";
import { Hints } from "./hints.js";
import { sayNotLoaded } from "./index.js";
import { showLiveVerdict } from "./live.js";
import { Note } from "./note.js";
import { askOfDeal, Peeker } from "./peek.js";
import { Questions } from "./questions.js";
import { Verdicts } from "./verdict.js";

/** @import { Session } from "../session/session.js" */
/** @import { Page } from "./index.js" */

export class Parts {
  #hints;
  #verdicts;

  /** @param {Page} page */
  constructor({ play, pool, input, endings, diversion }) {
    this.play = play;
    this.pool = pool;
    this.input = input;
    this.endings = endings;
    this.diversion = diversion;
    this.questions = new Questions(play, pool);
    this.adviser = new Adviser(play, this.questions);
    this.peeker = new Peeker(play, this.questions);
    this.spotlight = new Spotlight(play.table);
    this.note = new Note();
    this.#verdicts = new Verdicts(this);
    this.#hints = new Hints(this);
    showLiveVerdict(this);
  }

  hint() {
    this.#hints.press();
  }

  peek() {
    this.#hints.peek();
  }

  coach() {
    this.#verdicts.open();
  }

  rewind() {
    this.#verdicts.rewind();
  }

  async review() {
    (await this.#viewing())?.reviewGame(this);
  }

  async watch() {
    (await this.#viewing())?.watchWin(this);
  }

  /** @param {string} id */
  async reviewResult(id) {
    (await this.#viewing())?.reviewResult(this, id);
  }

  /**
   * @param {Session} session
   * @param {() => void} close
   */
  async reviewSession(session, close) {
    (await this.#viewing())?.reviewSession(this, session, close);
  }

  /** A shuffle has no par, so the solver is asked what it would have taken. */
  async fetchPar() {
    const { play, pool } = this;
    const { session, position } = play;
    if (session.daily || pool.find(session.number)) return;
    play.learn({ verdict: "winnable" });
    const answer = await askOfDeal(session);
    if (answer?.verdict !== "winnable" || play.position !== position) return;
    const { par = answer.moves_to_win, par_shortest: shortest = answer.shortest } = answer;
    showPar(position.count, par, shortest);
  }

  async #viewing() {
    this.#hints.dismiss();
    this.input.release();
    return import("./viewing.js").catch(sayNotLoaded);
  }
}
