// New games: which deal comes next, and the dialog where the player chooses.

import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { optionField } from "../labels.js";
import { gameUrl, parseDealNumber, saveUrl, startUrl } from "../links.js";
import { findGame, optionsFromQuery } from "../rules/index.js";
import { isDealNumber } from "../rules/rules.js";
import { dropOldLines } from "../stats/results.js";
import { onAction, openDialog } from "../table/actions.js";
import { say } from "../table/messages.js";
import { lastChoice, rememberChoice } from "./choice.js";
import { currentSave, dropOldSaves, isUnfinished, makeCurrent } from "./saves.js";
import { Session } from "./session.js";

/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */

/** Fresh shuffles stay within the range that every game has, which also keeps links short. */
const SHUFFLES = 2 ** 31 - 1;
/** Tidying storage waits until the cards have been dealt. */
const TIDY_MS = 2000;

export class Dealer {
  #play;
  #pool;
  #form = find("#deal-dialog form", HTMLFormElement);

  /**
   * @param {Controller} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    this.#play = play;
    this.#pool = pool;
    onAction("new", () => (this.#inProgress || this.#waiting ? this.#ask() : this.deal()));
    onAction("deal-now", () => this.#resumeWaiting() || this.deal());
    onAction("resume-waiting", () => this.#resumeWaiting());
    onAction("choose-deal", () => this.#ask());
    this.#form.addEventListener("input", () => this.#showFields());
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    play.on("change", ({ cause }) => cause === "deal" && setTimeout(tidy, TIDY_MS));
  }

  get #inProgress() {
    if (!this.#play.dealt) return false;
    const { moves, won, lost, attempt } = this.#play.session;
    return moves.length > 0 && !won && !lost && !attempt;
  }

  /** The game in progress that a daily, a link or a retry has come in front of. */
  get #waiting() {
    const play = this.#play;
    const save = currentSave(play.game.name);
    const other = save && !(play.dealt && play.session.id === save.id);
    return other && isUnfinished(save) && save.status === "open" ? save : null;
  }

  #resumeWaiting() {
    const play = this.#play;
    const save = this.#waiting;
    const session = Session.fromSave(save);
    if (!save || !session) return false;
    if (session.game.key === play.game.key) {
      history.replaceState(null, "", gameUrl(play.game));
      play.begin(session, "resume");
      say(t("Back to your game in progress."));
    } else {
      location.assign(saveUrl(save));
    }
    return true;
  }

  /** Deal a new game of the kind that the player likes. */
  async deal() {
    const [{ game }, pool] = [this.#play, this.#pool];
    const { kind, grade } = lastChoice(game);
    const fromPool = kind === "winnable" && pool.applies;
    if (fromPool && pool.stale) await pool.load();
    const winnable = fromPool ? pool.next(grade) : null;
    this.#begin(winnable ?? this.#shuffle(), gameUrl(game));
    if (fromPool && !winnable) say(t("Winnable deals are out of reach: this is a shuffle."));
  }

  #shuffle() {
    const number = 1 + Math.floor(Math.random() * SHUFFLES);
    return number === this.#pool.today?.number ? number + 1 : number;
  }

  /**
   * @param {number} number
   * @param {string} url
   */
  #begin(number, url) {
    const { game } = this.#play;
    const session = new Session(game, { number });
    history.replaceState(null, "", url);
    this.#play.begin(session, "deal");
    makeCurrent({ id: session.id, game: game.name });
  }

  #ask() {
    const { game } = this.#play;
    const { kind, grade } = lastChoice(game);
    const options = Object.keys(game.choices).map((option) => optionField(game, option));
    find("#deal-options div").replaceChildren(...options);
    Object.assign(find("#deal-options"), { hidden: !options.length, open: game.key !== game.name });
    this.#form.kind.value = kind;
    this.#form.grade.value = grade;
    find("#abandon-note").hidden = !this.#inProgress && !this.#waiting;
    find("[data-action='resume-waiting']").hidden = !this.#waiting;
    this.#showFields();
    openDialog("deal");
  }

  /** The game with the options that the dialog shows. */
  get #chosenGame() {
    const { game } = this.#play;
    const selects = [...this.#form.querySelectorAll("select")];
    const query = new URLSearchParams(selects.map(({ name, value }) => [name, value]));
    return findGame(game.name, optionsFromQuery(game, query));
  }

  #showFields() {
    const { kind, number } = this.#form;
    const game = this.#chosenGame;
    const pooled = this.#pool.built && game.key === game.name;
    find("#deal-dialog [value='winnable']", HTMLInputElement).disabled = !pooled;
    if (!pooled && kind.value === "winnable") kind.value = "shuffle";
    find("#options-note").hidden = pooled || !this.#pool.built;
    find("#grades").hidden = kind.value !== "winnable";
    find("#number-field").hidden = number.disabled = kind.value !== "number";
    number.setCustomValidity("");
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const game = this.#chosenGame;
    const { kind, grade, number: field } = this.#form;
    const number = kind.value === "number" ? (parseDealNumber(field.value) ?? 0) : null;
    if (number !== null && !isDealNumber(game, number)) {
      event.preventDefault();
      field.setCustomValidity(t("Type a whole number from 1 to {most}.", { most: game.maxNumber }));
      field.reportValidity();
      return;
    }
    rememberChoice(game, { options: game.options });
    // A shuffle that options have forced says nothing of what the player likes.
    if (number === null && game.key === game.name) {
      rememberChoice(game, { kind: kind.value, grade: grade.value });
    }
    // Other options need another table.
    if (game.key !== this.#play.game.key) {
      const fresh = { new: "" };
      location.assign(number ? startUrl(game, { number }, fresh) : gameUrl(game, fresh));
    } else if (number) {
      this.#begin(number, startUrl(game, { number }));
    } else {
      this.deal();
    }
  }
}

function tidy() {
  dropOldLines();
  dropOldSaves();
}
