// The coach's parts, joined. The board and the viewer load on their own first use.

import { t } from "../i18n/index.js";
import { say } from "../table/messages.js";
import { Spotlight } from "../viewer/spotlight.js";
import { Adviser } from "./adviser.js";
import { Guard } from "./guard.js";
import { Hints } from "./hints.js";
import { showLiveVerdict } from "./live.js";
import { Note } from "./note.js";
import { Peeker } from "./peek.js";
import { Questions } from "./questions.js";
import { Verdicts } from "./verdict.js";

/** @import { Session } from "../session/session.js" */
/** @import { Page, Studies } from "./page.js" */

export class Parts {
  #hints;
  #verdicts;
  #study;
  /** @type {Promise<Studies> | undefined} */
  #studies;

  /** @param {Page} page */
  constructor({ play, pool, input, endings, seat, study }) {
    this.play = play;
    this.pool = pool;
    this.input = input;
    this.endings = endings;
    this.seat = seat;
    this.#study = study;
    this.questions = new Questions(play, pool);
    this.adviser = new Adviser(play, this.questions);
    this.peeker = new Peeker(play, this.questions);
    this.spotlight = new Spotlight(play.table);
    this.note = new Note();
    this.#verdicts = new Verdicts(this);
    this.#hints = new Hints(this);
    this.guard = new Guard(this);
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

  spoilers() {
    this.#verdicts.spoil();
  }

  rewind() {
    this.#verdicts.rewind();
  }

  async analyse() {
    (await this.#studying())?.analyse();
  }

  async review() {
    (await this.#studying())?.review();
  }

  async watch() {
    (await this.#studying())?.watch();
  }

  /**
   * @param {string} id
   * @param {number} [move]
   */
  async reviewPlayed(id, move) {
    await (await this.#studying())?.reviewPlayed(id, move);
  }

  /**
   * @param {Session} session
   * @param {() => void} close
   * @param {number} [move]
   */
  async reviewSession(session, close, move) {
    (await this.#studying())?.reviewSession(session, close, move);
  }

  async #studying() {
    this.#hints.dismiss();
    this.input.release();
    this.#studies ??= this.#study(this);
    return this.#studies.catch(() => say(t("The coach did not load. Reload the page.")));
  }
}
