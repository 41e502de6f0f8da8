// Playing on from a position that was typed in, on the analysis board, with a question for each
// card that turns up.

import { Board } from "../coach/board/board.js";
import { commentary } from "../coach/board/commentary.js";
import { Plans } from "../coach/board/plans.js";
import { Tree } from "../coach/board/tree.js";
import { find, setText } from "../dom.js";
import { formatPercent } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { refusalText } from "../i18n/refusals.js";
import { reveal, unknownFaceUp, unknownNames } from "../rules/observation.js";
import { whyNot } from "../rules/rules.js";
import { enableAction, onAction } from "../table/actions.js";
import { announce, hush, say } from "../table/messages.js";
import { moveWords } from "../table/words.js";
import { Spotlight } from "../viewer/spotlight.js";
import { askAbout } from "./answers.js";

/** @import { Refusal } from "../rules/refusal.js" */
/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Answer, Solved } from "./answers.js" */
/** @import { History, Playing } from "./history.js" */
/** @import { Keypad } from "./keypad.js" */

/** It is the table's `Play`, so the cards move as in any game. */
export class Walkthrough {
  live = false;
  /** @type {string | null} */
  suggested = null;
  /** @type {{positions: Position[], moves: string[], cursor: number}} */
  session = { positions: [], moves: [], cursor: 0 };
  /** @type {{board: Board, plans: Plans} | null} */
  #open = null;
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
    const { start, moves, floor } = this.#step;
    const motion = this.#open ? "move" : "none";
    const kept = this.#open?.board.node.start === start ? this.#open : null;
    const { board } = kept ?? this.#openBoard(moves.slice(0, floor));
    const node = moves.reduce((at, move) => at.after(move), board.tree.nodes[0]);
    const positions = node.path.map(({ position }) => position);
    this.session = { positions, moves, cursor: moves.length };
    this.#unmark();
    this.live = !this.asked;
    this.#table.show(this.position, motion);
    if (this.asked) this.#askForCard(this.asked.id);
    if (kept && node === board.node) this.#draw();
    else board.goTo(node);
  }

  hide() {
    this.#open?.board.stop();
    [this.#open, this.live] = [null, false];
    this.#unmark();
  }

  /** @param {string} move */
  move(move) {
    const reason = whyNot(this.game.rules, this.position, move);
    if (reason) return this.refuse(reason);
    hush();
    this.#open?.board.move(move);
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
    setText(find("#verdict"), t("Which card turned up?"));
    const left = unknownNames(game, this.position);
    this.#keypad.ask(left, (name) => {
      if (!left.includes(name)) return this.refuse({ code: "doubled", cards: [name] });
      const { start, moves } = this.#step;
      hush();
      this.#history.push({ start: reveal(game, start, id, name), moves, floor: moves.length });
    });
  }

  #unmark() {
    for (const marked of this.#table.element.querySelectorAll(".cursor")) {
      marked.classList.remove("cursor");
    }
    this.suggested = null;
    enableAction("step", false);
    find("#verdict").classList.remove("fault");
  }

  /** @param {string[]} moves Those that cannot be taken back. */
  #openBoard(moves) {
    this.#open?.board.stop();
    const board = new Board(
      new Tree(this.game, this.#step.start, moves, { blind: false }),
      askAbout,
    );
    board.analysing = true;
    board.addEventListener("change", () => {
      const { line } = board.node;
      if (line.join() === this.#step.moves.join()) this.#draw();
      else this.#history.replace({ ...this.#step, moves: line });
    });
    this.#open = { board, plans: new Plans(board, this.#table) };
    find("#solve-plans").replaceChildren(this.#open.plans.element);
    return this.#open;
  }

  #draw() {
    if (!this.#open || this.asked) return;
    const { board, plans } = this.#open;
    const { caption, marks } = commentary(board, this.#table);
    const next = marks.better ?? board.planned ?? null;
    if (next && next !== this.suggested) announce(moveWords(this.#table, this.position, next));
    this.suggested = next;
    enableAction("step", next !== null);
    this.#spotlight.show(marks.better, marks.played);
    setText(find("#verdict"), verdictOf(board));
    find("#solve-caption").replaceChildren(...caption);
    plans.draw();
  }
}

/** @param {Board} board */
function verdictOf({ tree, node, analysis, plan, choices, step, status }) {
  if (node.won) return t("You won!");
  /** @type {Partial<Solved>} */
  const { chance, toWin = 0, ...solved } = plan ?? choices[0] ?? {};
  const verdict = solved.move ? solved.verdict : /** @type {Answer} */ (analysis)?.verdict;
  if (verdict === "unwinnable") return t("This position cannot be won.");
  if (verdict === "unknown") return t("The solver found no win, and no proof that there is none.");
  if (verdict) return tn("Winnable in {count} move.", "Winnable in {count} moves.", toWin - step);
  if (chance === undefined)
    return analysis ? t("The coach sees no way on.") : status || t("Thinking…");
  if (!tree.game.fitted) return t("The coach sees a way on.");
  // With a card unknown it is an estimate, which must not be rounded into a certainty.
  const estimate = node.candidates.length ? Math.min(0.99, Math.max(0.01, chance)) : chance;
  return t("Coach’s chance: {chance}", { chance: formatPercent(estimate) });
}
