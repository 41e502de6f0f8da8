// Playing on from a position that was typed in: the solver's win if every card is known, or else
// the player's advice, with a question for each card that turns up.

import { ApiError, outOfReach, request } from "../api.js";
import { find } from "../dom.js";
import { formatPercent } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { refusalText } from "../i18n/refusals.js";
import { splitLine } from "../rules/notation.js";
import { reveal, unknownFaceUp, unknownNames } from "../rules/observation.js";
import { opening, play, whyNot } from "../rules/rules.js";
import { enableAction, onAction } from "../table/actions.js";
import { announce, hush, say } from "../table/messages.js";
import { moveWords } from "../table/words.js";
import { Spotlight } from "../viewer/spotlight.js";

/** @import { Refusal } from "../rules/refusal.js" */
/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Table } from "../table/table.js" */
/** @import { History, Playing } from "./history.js" */
/** @import { Keypad } from "./keypad.js" */

/**
 * @typedef {object} Answer About the position after `moves`.
 * @property {string[]} moves
 * @property {string[]} line
 * @property {{moves: number, reason: string}[]} ideas The player's, stretch by stretch of the line.
 * @property {string} [verdict] The solver's.
 * @property {number} [chance] The player's.
 */

const RETRY_MS = 2000;

/** It is the table's `Play`, so the cards move as in any game. */
export class Walkthrough {
  live = false;
  /** @type {string | null} */
  suggested = null;
  /** @type {{positions: Position[], moves: string[], cursor: number}} */
  session = { positions: [], moves: [], cursor: 0 };
  /** @type {Answer | null} */
  #answer = null;
  #asking = new AbortController();
  /** @type {Playing["start"] | null} */
  #start = null;
  #table;
  #history;
  #keypad;
  #spotlight;

  /**
   * @param {Game} game
   * @param {Table} table
   * @param {History} history
   * @param {Keypad} keypad
   */
  constructor(game, table, history, keypad) {
    this.game = game;
    this.#table = table;
    this.#history = history;
    this.#keypad = keypad;
    this.#spotlight = new Spotlight(table);
    onAction("step", () => this.suggested && this.move(this.suggested));
  }

  get #step() {
    return /** @type {Playing} */ (this.#history.current);
  }

  get position() {
    return this.session.positions[this.session.cursor];
  }

  /** The card that has turned up and has no name yet. */
  get asked() {
    return unknownFaceUp(this.position).at(0);
  }

  /** @throws {import("../rules/refusal.js").RefusalError} If the options no longer allow it. */
  show() {
    const [{ rules }, { start, moves }] = [this.game, this.#step];
    const positions = [opening(this.game, start)];
    for (const [at, move] of moves.entries()) positions.push(play(rules, positions[at], move));
    this.session = { positions, moves, cursor: moves.length };
    const motion = this.#start ? "move" : "none";
    if (this.#start !== start) this.#answer = null;
    this.hide();
    [this.#start, this.live] = [start, !this.asked];
    this.#table.show(this.position, motion);
    if (this.asked) this.#askForCard(this.asked.id);
    else if (rules.won(this.position)) this.#tell(t("You won!"));
    else if (!this.#advise()) this.#ask();
  }

  hide() {
    this.#asking.abort();
    [this.#start, this.live, this.suggested] = [null, false, null];
    for (const marked of this.#table.element.querySelectorAll(".cursor")) {
      marked.classList.remove("cursor");
    }
    enableAction("step", false);
    find("#verdict").classList.remove("fault");
  }

  /** @param {string} move */
  move(move) {
    const reason = whyNot(this.game.rules, this.position, move);
    if (reason) return this.refuse(reason);
    hush();
    this.#history.replace({ ...this.#step, moves: [...this.#step.moves, move] });
  }

  /** @param {Refusal} reason */
  refuse(reason) {
    say(refusalText(reason));
  }

  /** Every move shows at once, so there is nothing to catch up with, or to listen for. */
  catchUp() {}

  on() {}

  /** @param {number} id */
  #askForCard(id) {
    const [game, { piles }] = [this.game, this.position];
    for (const [name, { cards }] of Object.entries(piles)) {
      const index = cards.findIndex((card) => card.id === id);
      this.#table.pile(name).cards[index]?.element.classList.add("cursor");
    }
    this.#tell(t("Which card turned up?"));
    const left = unknownNames(game, this.position);
    this.#keypad.ask(left, (name) => {
      if (!left.includes(name)) return this.refuse({ code: "doubled", cards: [name] });
      const { start, moves } = this.#step;
      hush();
      this.#history.push({ start: reveal(game, start, id, name), moves, floor: moves.length });
    });
  }

  async #ask() {
    const [{ name, options }, { start, moves }] = [this.game, this.#step];
    const record = { game: name, options, ...start, moves: moves.join(" ") };
    const path = unknownNames(this.game, this.position).length ? "/api/advice" : "/api/coach";
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#tell(t("Thinking…"));
    while (!signal.aborted) {
      try {
        const answer = await (await request("POST", path, record, signal)).json().catch(outOfReach);
        const { verdict, chance, line = "", ideas = [] } = answer;
        this.#answer = { moves, line: splitLine(line), ideas, verdict, chance };
        return this.#advise();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (signal.aborted) return;
        this.#tell(
          error.body.code === "warming_up" ? t("The coach is warming up…") : error.message,
        );
        if (!error.passing) return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** @returns {boolean} Whether the last answer covers this position. */
  #advise() {
    const [answer, { moves }] = [this.#answer, this.#step];
    if (!answer) return false;
    const made = moves.length - answer.moves.length;
    const whole = [...answer.moves, ...answer.line];
    if (made < 0 || moves.some((move, at) => move !== whole[at])) return false;
    const move = answer.line[made];
    if (!move && made) return false;
    const words = move ? moveWords(this.#table, this.position, move) : "";
    const reason = answer.ideas.flatMap((idea) => Array(idea.moves).fill(idea.reason))[made];
    this.#tell(verdictOf(answer, answer.line.length - made), answer.verdict ? words : reason);
    if (move) {
      if (!answer.verdict) announce(words);
      this.suggested = move;
      this.#spotlight.show(move);
      enableAction("step", true);
    }
    return true;
  }

  /**
   * @param {string} verdict
   * @param {string} [detail]
   */
  #tell(verdict, detail = "") {
    const lines = [verdict, detail].filter(Boolean);
    find("#verdict").textContent = lines.join("\n");
  }
}

/**
 * @param {Answer} answer
 * @param {number} movesLeft
 */
function verdictOf({ verdict, chance = 0 }, movesLeft) {
  if (verdict === "unwinnable") return t("This position cannot be won.");
  if (verdict === "unknown") return t("The solver found no win, and no proof that there is none.");
  if (verdict) return tn("Winnable in {count} move.", "Winnable in {count} moves.", movesLeft);
  if (!movesLeft) return t("The coach sees no way on.");
  // With a card unknown it is an estimate, which must not be rounded into a certainty.
  const estimate = Math.min(0.99, Math.max(0.01, chance));
  return t("Coach’s chance: {chance}", { chance: formatPercent(estimate) });
}
