// New games: which deal comes next, and the dialog where the player chooses.

import { find } from "../dom.js";
import { thousands } from "../format.js";
import { isDealNumber } from "../rules/rules.js";
import { dropOldLines } from "../stats/results.js";
import { device } from "../storage.js";
import { onAction, openDialog } from "../table/actions.js";
import { say } from "../table/messages.js";
import { unfinishedGame } from "./saves.js";
import { Session } from "./session.js";

/** @import { Controller } from "./controller.js" */
/** @import { Endings } from "./ending.js" */
/** @import { Pool } from "./pool.js" */

/** Fresh shuffles stay within FreeCell's range, which also keeps links short. */
const SHUFFLES = 2 ** 31 - 1;
const GRADES = ["any", "easy", "medium", "hard"];

export class Dealer {
  #play;
  #pool;
  #endings;
  #form = find("#deal-dialog form", HTMLFormElement);

  /**
   * @param {Controller} play
   * @param {Pool} pool
   * @param {Endings} endings
   */
  constructor(play, pool, endings) {
    this.#endings = endings;
    this.#play = play;
    this.#pool = pool;
    onAction("new", () => (this.#wouldAbandon ? this.#ask() : this.deal()));
    onAction("deal-now", () => this.#resumeCasualGame() || this.deal());
    onAction("choose-deal", () => this.#ask());
    this.#form.addEventListener("input", () => this.#showFields());
    this.#form.addEventListener("submit", (event) => this.#submit(event));
  }

  /** @returns {{kind: string, grade: string}} What the player last asked for in this game. */
  get #choice() {
    const { name, startsOn } = this.#play.game;
    const { kind, grade } = device.read(`choice:${name}`) ?? {};
    return {
      kind: ["winnable", "shuffle"].includes(kind) ? kind : startsOn,
      grade: GRADES.includes(grade) ? grade : "any",
    };
  }

  get #wouldAbandon() {
    const play = this.#play;
    if (!play.dealt) return false;
    // A daily is kept, but a new deal takes the place of the casual game that waits behind it.
    if (play.session.attempt) return Boolean(unfinishedGame(play.game)?.cursor);
    return play.session.cursor > 0 && !play.session.won && !this.#endings.ending;
  }

  /** After a daily, go back to a casual game in progress instead of dealing over it. */
  #resumeCasualGame() {
    const play = this.#play;
    const waiting = play.session.attempt ? unfinishedGame(play.game) : undefined;
    if (!waiting?.cursor) return false;
    history.replaceState(null, "", `/${play.game.name}`);
    play.begin(waiting, "resume");
    say("Back to your game in progress.");
    return true;
  }

  /** Deal a new game of the kind that the player likes. */
  async deal() {
    const { kind, grade } = this.#choice;
    if (kind === "winnable" && this.#pool.stale) await this.#pool.load();
    const winnable = kind === "winnable" ? this.#pool.next(grade) : null;
    this.#begin(winnable ?? this.#shuffle(), "");
    if (kind === "winnable" && !winnable)
      say("Winnable deals are out of reach: this is a shuffle.");
  }

  #shuffle() {
    const number = 1 + Math.floor(Math.random() * SHUFFLES);
    return number === this.#pool.today?.number ? number + 1 : number;
  }

  /**
   * @param {number} number
   * @param {string} suffix Of the page's address.
   */
  #begin(number, suffix) {
    const { game } = this.#play;
    history.replaceState(null, "", `/${game.name}${suffix}`);
    this.#play.begin(new Session(game, number), "deal");
    setTimeout(dropOldLines, 2000);
  }

  #ask() {
    const { kind, grade } = this.#choice;
    this.#form.kind.value = kind;
    this.#form.grade.value = grade;
    find("#abandon-note").hidden = !this.#wouldAbandon;
    this.#showFields();
    openDialog("deal");
  }

  #showFields() {
    const { kind, number } = this.#form;
    find("#grades", HTMLFieldSetElement).hidden = kind.value !== "winnable";
    find("#number-field").hidden = number.disabled = kind.value !== "number";
    number.setCustomValidity("");
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const { game } = this.#play;
    const { kind, grade, number: field } = this.#form;
    if (kind.value !== "number") {
      device.write(`choice:${game.name}`, { kind: kind.value, grade: grade.value });
      this.deal();
      return;
    }
    const digits = field.value.replace(/[\s,.#']/g, "");
    const number = /^\d+$/.test(digits) ? Number(digits) : 0;
    if (isDealNumber(game, number)) return this.#begin(number, `/${number}`);
    event.preventDefault();
    field.setCustomValidity(`Type a number from 1 to ${thousands(game.maxNumber)}.`);
    field.reportValidity();
  }
}
