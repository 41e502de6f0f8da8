// The coach's parts, joined. The viewer and the reviews load on their own first use.

import { t } from "../i18n/index.js";
import { showPar } from "../session/ending.js";
import { say } from "../table/messages.js";
import { Spotlight } from "../viewer/spotlight.js";
import { Adviser } from "./adviser.js";
import { Hints } from "./hints.js";
import { showLiveVerdict } from "./live.js";
import { Note } from "./note.js";
import { askOfDeal, Peeker } from "./peek.js";
import { Questions } from "./questions.js";
import { Verdicts } from "./verdict.js";

/** @import { Session } from "../session/session.js" */
/** @import { Page } from "./page.js" */

export class Parts {
  #hints;
  #verdicts;

  /** @param {Page} page */
  constructor({ play, pool, input, endings, seat, teach }) {
    this.play = play;
    this.pool = pool;
    this.input = input;
    this.endings = endings;
    this.seat = seat;
    this.teach = teach;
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
  async reviewPlayed(id) {
    await (await this.#viewing())?.reviewPlayed(this, id);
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
    const { play } = this;
    const { session, position } = play;
    if (play.mode.deal) return;
    play.learn({ verdict: "winnable" });
    const answer = await askOfDeal(session);
    if (answer?.verdict !== "winnable" || play.position !== position) return;
    const { par = answer.moves_to_win, par_shortest: shortest = answer.shortest } = answer;
    showPar(position.count, par, shortest);
  }

  async #viewing() {
    this.#hints.dismiss();
    this.input.release();
    return import("./viewing.js").catch(() => say(t("The coach did not load. Reload the page.")));
  }
}
