// The end of a game: a win, or proof that no useful move remains.

import { element, find } from "../dom.js";
import { formatTime, plural } from "../format.js";
import { cardWords } from "../i18n/cards.js";
import { refusalText } from "../i18n/refusals.js";
import { searchForProgress } from "../rules/assist.js";
import { legalMoves } from "../rules/rules.js";
import { dialog, openDialog } from "../table/actions.js";
import { clearEffects, fountain } from "../table/effects.js";
import { announce, say } from "../table/messages.js";
import { paced } from "../table/motion.js";
import { sounds } from "../table/sound.js";
import { shownMs } from "./status.js";

/** @import { Position, Rules } from "../rules/rules.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */

/** The search for a useful move runs in slices of this length, so that it never delays a frame. */
const SLICE_MS = 4;
const ADRIFT = "Nothing new is within easy reach. The coach can tell whether a win is left.";

/** @typedef {{lost: boolean, reason: string}} Outlook */

export class Endings {
  /** @type {"win" | "loss" | null} The dialog that the position calls for. */
  ending = null;
  #timer = 0;
  /** @type {number | null} The progress at which the player was last told of a dead end. */
  #toldAt = null;
  #play;
  #pool;

  /**
   * @param {Controller} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    this.#play = play;
    this.#pool = pool;
    play.on("change", ({ cause }) => {
      clearTimeout(this.#timer);
      this.ending = null;
      for (const name of ["win", "loss"]) dialog(name).close();
      if (cause === "move") return;
      this.#toldAt = null;
      clearEffects(play.board.element);
    });
    play.on("settle", ({ cause }) => {
      if (play.session.won) this.#win(cause === "resume");
      else if (cause !== "undo" && cause !== "jump") this.#lookAhead();
    });
    // A dialog that was closed, to look at the table or by a slip, is one tap away.
    play.on("refusal", () => this.#open());
    play.board.element.addEventListener("pointerup", () => this.ending === "win" && this.#open());
  }

  /** @param {boolean} known Whether the player has seen this win before. */
  #win(known) {
    fillWin(this.#play, this.#pool);
    if (!known) celebrate(this.#play);
    const show = () => {
      this.ending = "win";
      this.#open();
    };
    this.#timer = setTimeout(show, known ? 0 : paced(1500));
  }

  #lookAhead() {
    const { rules, position } = this.#play;
    const search = outlook(rules, position);
    const searchOn = () => {
      const until = performance.now() + SLICE_MS;
      let step = search.next();
      while (!step.done && performance.now() < until) step = search.next();
      if (!step.done) this.#timer = setTimeout(searchOn);
      else if (step.value) this.#tell(step.value, rules.progress(position));
    };
    this.#timer = setTimeout(searchOn, paced(450));
  }

  /**
   * @param {Outlook} found
   * @param {number} progress
   */
  #tell({ lost, reason }, progress) {
    if (lost) this.ending = "loss";
    if (lost) find("#loss-reason").textContent = reason;
    if (this.#toldAt === progress) return;
    this.#toldAt = progress;
    if (lost) this.#open();
    else say(reason);
  }

  #open() {
    if (!this.ending || !this.#play.live) return;
    dialog("menu").close();
    openDialog(this.ending);
  }
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @returns {Generator<void, Outlook | null>} Null when there is nothing to tell the player.
 */
export function* outlook(rules, position) {
  const hopeless = rules.whyHopeless?.(position);
  if (hopeless) return { lost: true, reason: refusalText(hopeless) };
  if (!legalMoves(rules, position).length) {
    // The dialog may lie over the waste.
    const waste = position.piles.w?.cards.at(-1);
    const showing = waste ? `, with the ${cardWords(waste)} on the waste` : "";
    return { lost: true, reason: `No card can move${showing}.` };
  }
  const way = yield* searchForProgress(rules, position);
  if (way === "none") return { lost: true, reason: "The moves that are left all lead nowhere." };
  const stockSpent = position.piles.s?.cards.length === 0;
  return way === "unknown" && stockSpent ? { lost: false, reason: ADRIFT } : null;
}

/** @param {Controller} play */
function celebrate({ board, position }) {
  announce(`You won in ${plural(position.count, "move")}.`);
  sounds.win();
  fountain(board.element);
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
function fillWin({ session, position }, pool) {
  const figures = Object.entries({
    Moves: position.count,
    Time: formatTime(shownMs(session)),
    Score: position.score,
    "Best streak": position.bestStreak,
  }).filter(([, value]) => value !== undefined);
  find("#win-figures").replaceChildren(
    ...figures.map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, String(value))),
    ),
  );
  const deal = pool.deals.get(session.number);
  showPar(position.count, deal?.par ?? session.attempt?.par, deal?.shortest);
}

/**
 * Set the solver's length beside the player's in the win dialog.
 * @param {number} moves
 * @param {number} [par] Unknown for a shuffle that the solver has not seen.
 * @param {boolean} [shortest]
 */
export function showPar(moves, par, shortest) {
  const note = find("#win-par");
  note.hidden = par === undefined;
  if (par === undefined) return;
  const solver = `The solver took ${par}${shortest ? ", the best possible" : ""}`;
  if (moves === par) note.textContent = `${solver}. You matched it!`;
  else if (moves < par) note.textContent = `${solver}. You beat it by ${par - moves}!`;
  else note.textContent = `${solver}. You took ${plural(moves - par, "more move")}.`;
}
