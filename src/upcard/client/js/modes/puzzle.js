// A position to solve, on the analysis board. Until it is solved, a move is judged and not valued.

import { commentary } from "../coach/board/commentary.js";
import { element } from "../dom.js";
import { t } from "../i18n/index.js";
import { remembered } from "../practice/known.js";
import { sound } from "../table/messages.js";
import { Analysis } from "./analysis.js";

/** @import { Board, Choice } from "../coach/board/board.js" */
/** @import { TreeNode } from "../coach/board/tree.js" */
/** @import { Verdict } from "../practice/judge.js" */
/** @import { Offer, Scene } from "../viewer/panel.js" */
/** @import { Study } from "./analysis.js" */

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} counter
 * @property {(Node | string)[]} question
 * @property {Choice} answer
 * @property {Node | string} moral Told once the answer is known.
 * @property {boolean} [guided] Whether each move of the answer is pointed out.
 * @property {(after: TreeNode, board: Board) => Verdict | Promise<Verdict>} judge
 * @property {(solved: boolean) => Promise<Sequel>} settle Called once, for the first try.
 */

/** @typedef {{note?: string, offers: Offer[]}} Sequel What follows a task. */

/** “Show the answer” takes the place of “Next”, so a press this soon was meant for that. */
const SLIP_MS = 700;

export class Puzzle extends Analysis {
  /** @type {"posed" | "wrong" | "solved" | "shown"} */
  #state = "posed";
  /** @type {{node: TreeNode, headline: string, move?: string, why?: string} | null} */
  #reply = null;
  /** @type {Promise<Sequel> | undefined} */
  #settling;
  /** @type {Sequel} */
  #sequel = { offers: [] };
  #judging = false;
  #posedAt = performance.now();
  #task;

  /**
   * @param {Study} study
   * @param {Task} task
   */
  constructor(study, task) {
    super(study);
    this.#task = task;
  }

  get title() {
    return this.#task.title;
  }

  get #over() {
    return this.#state === "solved" || this.#state === "shown";
  }

  /** @returns {Scene} */
  scene() {
    const [scene, { node }, task] = [super.scene(), this.board, this.#task];
    const reply = this.#reply?.node === node ? this.#reply : null;
    const { note = "", offers } = this.#sequel;
    const analyse = { label: t("Analyse"), press: () => this.#analyse() };
    const show = { label: t("Show the answer"), press: () => this.#show() };
    const frame = {
      ...scene,
      counter: task.counter,
      chart: [element("i", { class: "unset" })],
      plans: remembered(this.play.game, node.position),
      moves: [],
      forward: this.#over && scene.forward,
      offers: this.#over ? [...offers, analyse].slice(0, 2) : [show],
      more: this.#over && offers.length > 1 ? [...offers.slice(2), analyse] : [],
    };
    if (this.#state === "wrong") frame.offers.push(analyse);
    const ending = this.#over ? [task.moral, " ", element("small", {}, note)] : [];
    if (reply) {
      const { headline, move, why = "" } = reply;
      const lead = element("b", { "data-puzzle": this.#state }, headline);
      return { ...frame, caption: [lead, " ", why, " ", ...ending], marks: { played: move } };
    }
    if (this.#over) {
      const { caption } = commentary(this.board, this.play.table);
      return { ...frame, caption: [...caption, " ", ...ending] };
    }
    const { line } = task.answer;
    const onLine = task.guided && node.line.every((move, at) => move === line[at]);
    const better = onLine ? line[node.line.length] : undefined;
    return { ...frame, caption: task.question, marks: { better } };
  }

  /** @param {string} move */
  async move(move) {
    const { board } = this;
    const { node } = board;
    if (this.#over) return move === board.planned ? super.move(move) : this.#analyse(move);
    if (this.#judging) return;
    this.#judging = true;
    this.#say({ node, headline: t("Thinking…") });
    const after = node.after(move);
    const { kind, why } = await this.#task.judge(after, board);
    [this.#judging, this.#reply] = [false, null];
    if (this.signal.aborted || this.#over || board.node !== node) return;
    if (kind === "open") board.goTo(after);
    else if (kind === "right") this.#solve(after, why);
    else if (kind === "wrong") this.#fail(move, why);
    else
      this.#say({
        node,
        headline: why ?? t("That does no harm, but it can wait. Look for the move that matters."),
      });
  }

  forward() {
    if (this.#over) super.forward();
  }

  seek() {}

  declined() {}

  /**
   * @param {TreeNode} end
   * @param {string} [why]
   */
  #solve(end, why) {
    const headline = this.#settling ? t("Yes, that is it.") : t("Solved!");
    this.#state = "solved";
    this.#reply = { node: end, headline, why };
    this.board.goTo(end);
    sound("feat");
    this.#settle(true);
  }

  /**
   * @param {string} move
   * @param {string} [why]
   */
  #fail(move, why = t("The coach’s trials favour another plan.")) {
    this.#state = "wrong";
    this.#say({ node: this.board.node, headline: t("Not this one. Try again."), move, why });
    sound("refusal");
    this.#settle(false);
  }

  #show() {
    if (!this.#settling && performance.now() - this.#posedAt < SLIP_MS) return;
    [this.#state, this.#reply] = ["shown", null];
    this.board.choose(this.#task.answer);
    this.#settle(false);
  }

  /** @param {boolean} solved */
  async #settle(solved) {
    this.#settling ??= this.#task.settle(solved);
    this.#sequel = await this.#settling;
    this.draw();
  }

  /** @param {{node: TreeNode, headline: string, move?: string, why?: string}} reply */
  #say(reply) {
    this.#reply = reply;
    this.draw();
  }

  /** @param {string} [move] To be valued. By default it is the one that was wrong. */
  #analyse(move = this.#state === "wrong" ? this.#reply?.move : undefined) {
    const { node } = this.board;
    const analysis = new Analysis({ ...this.study, close: () => this.#again() });
    analysis.open(0);
    if (move && !node.unnamed.length) {
      analysis.board.goTo(node);
      analysis.board.move(move);
    } else {
      analysis.board.analyse(true);
    }
  }

  /** A mode has the table only once, so another takes over as this one stood. */
  #again() {
    const twin = new Puzzle(this.study, this.#task);
    [twin.#state, twin.#settling, twin.#sequel] = [this.#state, this.#settling, this.#sequel];
    twin.open(0);
    if (this.#over) twin.#show();
  }
}
