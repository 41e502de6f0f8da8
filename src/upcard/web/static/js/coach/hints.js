// The Hint button: one press marks the card, the next its target, and one more plays the move.

import { cardWords } from "../i18n/cards.js";
import { DRAW, parseMove } from "../rules/notation.js";
import { lead } from "../rules/piles.js";
import { onAction } from "../table/actions.js";
import { pileWords } from "../table/words.js";
import { RuleOfThumb } from "./heuristic.js";
import { stepWords, troubleWords } from "./words.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Advice } from "./adviser.js" */
/** @import { Coach } from "./index.js" */
/** @import { Step } from "./plan.js" */

/**
 * @typedef {object} Hint
 * @property {string} move
 * @property {string} reason
 * @property {string} label
 * @property {string} source Where it comes from, for the player to judge it by.
 * @property {boolean} whole Whether its target has been shown.
 */

export class Hints {
  /** @type {Hint | null} The one on the table. */
  #hint = null;
  /** @type {object | null} The press that is waiting for an answer. */
  #waiting = null;
  #coach;
  #thumb;
  #showLoss;

  /**
   * @param {Coach} coach
   * @param {() => void} showLoss
   */
  constructor(coach, showLoss) {
    const { play, adviser } = coach;
    this.#coach = coach;
    this.#showLoss = showLoss;
    this.#thumb = new RuleOfThumb(play.rules);
    onAction("hint", () => this.#press());
    play.allowsSafeMoves = (move) => move !== play.suggested || adviser.bearsSafeMoves(move);
    play.on("change", ({ cause }) => {
      if (cause === "deal") this.#thumb = new RuleOfThumb(play.rules);
      play.suggested = null;
      this.dismiss();
    });
    play.board.element.addEventListener("pointerdown", ({ target }) => {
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
    const { play, hand, note } = this.#coach;
    if (!play.live || this.#waiting) return;
    play.catchUp();
    hand.release();
    const hint = this.#hint;
    if (play.session.won) note.show("Coach", "The game is won.");
    else if (!hint) this.#seek();
    else if (hint.whole) play.move(hint.move);
    else this.#show({ ...hint, whole: true });
  }

  async #seek() {
    const { adviser, note } = this.#coach;
    const press = {};
    this.#waiting = press;
    note.wait();
    const advice = adviser.known ?? (await adviser.ask());
    const hint = advice && this.#waiting === press && (await this.#choose(advice));
    if (this.#waiting !== press) return;
    this.dismiss();
    if (hint) this.#show(hint);
    else if (advice?.verdict === "unwinnable") this.#showLoss();
    else if (advice) note.show("No hint", `${whySilent(advice)} ${this.#whyNoThumb()}`);
  }

  /**
   * @param {Advice} advice
   * @returns {Promise<Hint | null>}
   */
  async #choose(advice) {
    const { adviser, play } = this.#coach;
    const [best] = advice.steps;
    if (best) return newHint(best, "Hint", "The coach sees the hidden cards.");
    if (advice.verdict === "unwinnable" || adviser.guarded) return null;
    const { positions, cursor } = play.session;
    const guess = await this.#thumb.suggest(positions.slice(0, cursor + 1));
    return guess && newHint(guess, "Rule of thumb", `${whySilent(advice)} This may not win.`);
  }

  #whyNoThumb() {
    return this.#coach.adviser.guarded
      ? "A daily deal gets no rule of thumb, so that its ranking stays fair."
      : "The rule of thumb finds no useful move either.";
  }

  /** @param {Hint} hint */
  #show(hint) {
    const { play, spotlight, note } = this.#coach;
    const { move, label, source, whole } = hint;
    this.#hint = hint;
    play.suggested = move;
    spotlight.show(move, whole);
    const text = whole ? stepWords(play, play.position, hint) : this.#cardWords(move);
    note.show(label, text, `${source}\nPress Hint again to ${whole ? "play it" : "see where"}.`);
  }

  /** @param {string} text */
  #cardWords(text) {
    const { board, position } = this.#coach.play;
    const { source, size } = /** @type {Move} */ (parseMove(text));
    const card = cardWords(lead(position.piles[source], size));
    return `Play the ${card} (${pileWords(board.pile(source))}).`;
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
  return trouble ? troubleWords(trouble) : "The solver found no win from here.";
}
