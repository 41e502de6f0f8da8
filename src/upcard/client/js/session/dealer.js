// New games: which deal comes next, and the dialog where the player chooses.

import { find, setText } from "../dom.js";
import { formatFacts } from "../format.js";
import { t } from "../i18n/index.js";
import { dealLabel, optionField } from "../labels.js";
import { gameUrl, parseDealNumber, saveUrl, startUrl } from "../links.js";
import { findGame, optionsFromQuery } from "../rules/index.js";
import { unseenCards } from "../rules/observation.js";
import { isDealNumber, opening } from "../rules/rules.js";
import { gameOf, WAITING } from "../stats/played.js";
import { device } from "../storage.js";
import { dialog, openDialog } from "../table/actions.js";
import { say } from "../table/messages.js";
import { moveIntoHistory } from "./autosave.js";
import { lastChoice, rememberChoice, takesAnyDeal } from "./choice.js";
import { allSaves, currentSave, dropOldSaves, isUnfinished, makeCurrent } from "./saves.js";
import { Session } from "./session.js";

/** @import { Controller } from "./controller.js" */
/** @import { Actions } from "./mode.js" */
/** @import { Pool } from "./pool.js" */

/** Fresh shuffles stay within the range that every game has, which also keeps links short. */
const SHUFFLES = 2 ** 31 - 1;
/** Tidying storage waits until the cards have been dealt. */
const TIDY_MS = 2000;

export class Dealer {
  /** @type {Actions} For a mode to offer. */
  actions = {
    new: () => (this.#inProgress || (this.#waiting && !this.#over) ? this.#ask() : this.deal()),
    "deal-now": () => this.deal(),
    "resume-waiting": () => this.#resumeWaiting(),
    "choose-deal": () => this.#ask(),
  };
  #form = find("#deal-dialog form", HTMLFormElement);
  /** The kind of deal that the player wants, which options may rule out for now. */
  #kind = "";
  #dealing = false;
  #play;
  #pool;
  #seat;

  /**
   * @param {Controller} play
   * @param {Pool} pool
   * @param {(session: Session, cause: "deal" | "resume") => Promise<void>} seat
   */
  constructor(play, pool, seat) {
    this.#play = play;
    this.#pool = pool;
    this.#seat = seat;
    this.#form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "kind") this.#kind = target.value;
      this.#showFields();
    });
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    // The pool may arrive while the dialog is open.
    pool.addEventListener("load", () => dialog("deal").open && this.#showFields());
    play.on("change", ({ cause }) => cause === "deal" && setTimeout(tidy, TIDY_MS));
  }

  get #inProgress() {
    return this.#play.session.moves.length > 0 && !this.#over;
  }

  get #over() {
    const { won, lost } = this.#play.session;
    return won || lost;
  }

  /** The game in progress that a daily, a link or a retry has come in front of. */
  get #waiting() {
    const save = currentSave(this.#play.game.name);
    return save && save.played.id !== this.#play.session.id && isUnfinished(save) ? save : null;
  }

  async #resumeWaiting() {
    const session = Session.fromSave(this.#waiting);
    if (!session) return;
    if (session.game !== this.#play.game) return location.assign(saveUrl(session.played));
    history.replaceState(null, "", gameUrl(session.game));
    await this.#seat(session, "resume");
    say(t("Back to your game in progress."));
  }

  /** Deal a new game of the kind that the player likes. */
  async deal() {
    if (this.#dealing) return;
    const [{ game }, pool] = [this.#play, this.#pool];
    const { kind, grade, among } = lastChoice(game);
    const gentle = pool.applies && takesAnyDeal(game) && this.#lostTwice;
    const fromPool = gentle || (kind === "winnable" && pool.applies);
    this.#dealing = true;
    if (fromPool && pool.stale) await pool.load();
    this.#dealing = false;
    const easy = gentle ? pool.next("easy", among === "fair") : null;
    const winnable = easy ?? (fromPool ? pool.next(grade, among === "fair") : null);
    await this.#begin(winnable ?? this.#shuffle(), gameUrl(game));
    if (easy) say(t("Two tough ones in a row, so this deal is an easy one."));
    else if (fromPool && !winnable) say(t("Winnable deals are out of reach: this is a shuffle."));
  }

  /** The game on the table counts, since a new deal gives it up. */
  get #lostTwice() {
    const { game, dealt } = this.#play;
    const session = dealt && this.#play.session.begun ? this.#play.session : null;
    const earlier = allSaves()
      .map(({ played }) => played)
      .filter((played) => played.ending && played.id !== session?.id && gameOf(played) === game);
    const latest = [...(session ? [session.played] : []), ...earlier].slice(0, 2);
    return latest.length === 2 && latest.every(({ ending }) => ending !== "won");
  }

  #shuffle() {
    const number = 1 + Math.floor(Math.random() * SHUFFLES);
    return number === this.#pool.today?.number ? number + 1 : number;
  }

  /**
   * @param {number} number
   * @param {string} url
   */
  async #begin(number, url) {
    const play = this.#play;
    const session = new Session(play.game, { number });
    if (play.dealt) play.mode.abandon();
    history.replaceState(null, "", url);
    await this.#seat(session, "deal");
    makeCurrent(session.played);
  }

  #ask() {
    const { game, session, mode } = this.#play;
    const { label, facts } = mode.heading ?? {};
    const proof = mode.deal?.shortest && t("the best possible");
    setText(find("#this-deal"), formatFacts([dealLabel(session.number), label, facts, proof]));
    const { kind, grade, among } = lastChoice(game);
    const options = Object.keys(game.choices).map((option) => optionField(game, option));
    find("#deal-options div").replaceChildren(...options);
    Object.assign(find("#deal-options"), { hidden: !options.length, open: game.key !== game.name });
    this.#kind = kind;
    this.#form.grade.value = grade;
    this.#form.fair.checked = among === "fair";
    find("#abandon-note").hidden = !isUnfinished(session.toSave()) && !this.#waiting;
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
    kind.value = !pooled && this.#kind === "winnable" ? "shuffle" : this.#kind;
    find("#options-note").hidden = pooled || !this.#pool.built;
    find("#grades").hidden = kind.value !== "winnable";
    const hides = unseenCards(opening(game, 1)).length > 0;
    find("#fair-field").hidden = kind.value !== "winnable" || !hides || !this.#pool.mixed;
    find("#number-field").hidden = number.disabled = kind.value !== "number";
    number.setCustomValidity("");
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const game = this.#chosenGame;
    const { kind, grade, fair, number: field } = this.#form;
    const number = kind.value === "number" ? (parseDealNumber(field.value) ?? 0) : null;
    if (number !== null && !isDealNumber(game, number)) {
      event.preventDefault();
      field.setCustomValidity(t("Type a whole number from 1 to {most}.", { most: game.maxNumber }));
      field.reportValidity();
      return;
    }
    rememberChoice(game, { options: game.options });
    const among = fair.checked ? "fair" : "all";
    if (number === null) rememberChoice(game, { kind: this.#kind, grade: grade.value, among });
    // Other options need another table.
    if (game.key !== this.#play.game.key) {
      const fresh = { new: "" };
      this.#play.mode.abandon();
      location.assign(number ? startUrl(game, { number }, fresh) : gameUrl(game, fresh));
    } else if (number) {
      this.#begin(number, startUrl(game, { number }));
    } else {
      this.deal();
    }
  }
}

function tidy() {
  dropOldSaves();
  if (device.keys(WAITING).length) moveIntoHistory();
}
