// The Hint button: one press marks the card, the next its target, and one more plays the move.

import { ApiError } from "../api.js";
import { cardWords } from "../i18n/cards.js";
import { t } from "../i18n/index.js";
import { DRAW, parseMove } from "../rules/notation.js";
import { lead } from "../rules/piles.js";
import { onAction } from "../table/actions.js";
import { announce } from "../table/messages.js";
import { Heuristic } from "./heuristic.js";
import { stepWords, troubleWords } from "./words.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Advice } from "./adviser.js" */
/** @import { Coach } from "./index.js" */
/** @import { Step } from "./plan.js" */

/**
 * @typedef {object} Hint
 * @property {string} move
 * @property {string} [reason]
 * @property {string} label
 * @property {string} source Where it comes from, for the player to judge it by.
 * @property {boolean} whole Whether its target has been shown.
 */

/** How long a hint waits for the solver before it makes do with a rule of thumb. */
const PATIENCE_MS = 2500;

export class Hints {
  /** @type {Hint | null} The one on the table. */
  #hint = null;
  /** @type {object | null} The press that is waiting for an answer. */
  #waiting = null;
  #coach;
  #heuristic;
  #showLoss;

  /**
   * @param {Coach} coach
   * @param {() => void} showLoss
   */
  constructor(coach, showLoss) {
    const { play } = coach;
    this.#coach = coach;
    this.#showLoss = showLoss;
    this.#heuristic = new Heuristic(play.rules);
    onAction("hint", () => this.#press());
    play.on("change", ({ cause }) => {
      if (cause === "deal") this.#heuristic = new Heuristic(play.rules);
      this.dismiss();
    });
    play.table.element.addEventListener("pointerdown", ({ target }) => {
      const marked = target instanceof Element && target.closest("[data-hint]");
      if (!marked && !this.#waiting) this.dismiss();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && play.live && this.dismiss());
  }

  /** Take the marks and the note off the table. */
  dismiss() {
    [this.#hint, this.#waiting] = [null, null];
    this.#coach.spotlight.clear();
    this.#coach.note.clear();
  }

  #press() {
    const { play, input, note } = this.#coach;
    if (!play.live || this.#waiting) return;
    play.catchUp();
    input.release();
    const hint = this.#hint;
    if (play.session.won) note.show(t("Coach"), t("The game is won."));
    else if (!hint) this.#seek();
    else if (hint.whole) play.move(hint.move);
    else this.#show({ ...hint, whole: true });
  }

  async #seek() {
    const { adviser, note } = this.#coach;
    const press = {};
    this.#waiting = press;
    note.wait();
    const advice = adviser.known ?? (await this.#ask());
    const hint = advice && this.#waiting === press && (await this.#choose(advice));
    if (this.#waiting !== press) return;
    this.dismiss();
    if (hint) this.#show(hint);
    else if (advice?.verdict === "unwinnable") this.#showLoss();
    else if (advice) note.show(t("No hint"), whySilent(advice), this.#whyNoGuess());
  }

  /**
   * The solver's answer is kept when it comes late, for the next press.
   * @returns {Promise<Advice | null>}
   */
  #ask() {
    const { adviser } = this.#coach;
    if (adviser.guarded) return adviser.ask();
    const trouble = new ApiError(0, t("The coach has not answered yet."));
    const late = new Promise((resolve) =>
      setTimeout(resolve, PATIENCE_MS, { verdict: "unknown", steps: [], trouble }),
    );
    return Promise.race([adviser.ask(), late]);
  }

  /**
   * @param {Advice} advice
   * @returns {Promise<Hint | null>}
   */
  async #choose(advice) {
    const { adviser, play } = this.#coach;
    const [best] = advice.steps;
    if (best) return newHint(best, t("Hint"), t("The coach sees the hidden cards."));
    if (advice.verdict === "unwinnable" || adviser.guarded) return null;
    const { positions, cursor } = play.session;
    const guess = await this.#heuristic.suggest(positions.slice(0, cursor + 1));
    return guess && newHint(guess, t("Rule of thumb"), whySilent(advice));
  }

  #whyNoGuess() {
    return this.#coach.adviser.guarded
      ? t("A daily deal gets no rule of thumb, so that its ranking stays fair.")
      : t("The rule of thumb finds no useful move either.");
  }

  /** @param {Hint} hint */
  #show(hint) {
    const { play, adviser, spotlight, note } = this.#coach;
    const { move, label, source, whole } = hint;
    this.#hint = hint;
    play.suggest({ move, allowsSafeMoves: () => adviser.bearsSafeMoves(move) });
    spotlight.show(move, whole);
    // The marks say where. A pile's number is not on the screen.
    const text = whole
      ? hint.reason || stepWords(play, play.position, hint)
      : this.#cardWords(move);
    const next = whole ? t("Press Hint again to play it.") : t("Press Hint again to see where.");
    note.show(label, text, whole && move !== DRAW ? next : `${source} ${next}`);
    if (whole) announce(stepWords(play, play.position, { move }));
  }

  /** @param {string} text */
  #cardWords(text) {
    const { position } = this.#coach.play;
    const { source, size } = /** @type {Move} */ (parseMove(text));
    const card = cardWords(lead(position.piles[source], size));
    return t("Play the {card}.", { card });
  }
}

/**
 * @param {Step} step
 * @param {string} label
 * @param {string} source
 * @returns {Hint}
 */
function newHint(step, label, source) {
  return { ...step, label, source, whole: step.move === DRAW };
}

/** @param {Advice} advice */
function whySilent({ trouble }) {
  return trouble ? troubleWords(trouble) : t("The solver found no win from here.");
}
