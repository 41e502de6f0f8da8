// The analysis board at the table: the cards move, the coach values each move, and the game is
// left alone. A review and a puzzle are this board with more to say.

import { ApiError } from "../api.js";
import { blindRecord } from "../coach/adviser.js";
import { analysisOf, Board } from "../coach/board/board.js";
import { commentary } from "../coach/board/commentary.js";
import { MoveList } from "../coach/board/moves.js";
import { Plans } from "../coach/board/plans.js";
import { askToSuppose } from "../coach/board/suppose.js";
import { isPicked } from "../coach/words.js";
import { element } from "../dom.js";
import { t } from "../i18n/index.js";
import { Mode } from "../session/mode.js";
import { Session } from "../session/session.js";
import { hush, say } from "../table/messages.js";
import { moveWords, turnedUpWords } from "../table/words.js";

/** @import { Ask } from "../coach/board/board.js" */
/** @import { Marked } from "../coach/board/moves.js" */
/** @import { Tree, TreeNode } from "../coach/board/tree.js" */
/** @import { Parts } from "../coach/parts.js" */
/** @import { Controller } from "../session/controller.js" */
/** @import { Facts } from "../session/session.js" */
/** @import { Offer, Scene } from "../viewer/panel.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

/**
 * @typedef {object} Study A game that is being looked into.
 * @property {Controller} play
 * @property {Parts} parts
 * @property {Viewer} viewer
 * @property {Session} session The game's own. Only `learn` changes it.
 * @property {Tree} tree
 * @property {(facts: Facts) => void} learn
 * @property {() => void} close
 * @property {(cursor: number) => unknown} [resume] Put the game on the table after so many moves.
 */

/** @type {Marked[]} */
const UNMARKED = [];

export class Analysis extends Mode {
  /** @type {TreeNode | null} The one on the table. */
  #shown = null;
  #spoken = "";
  /** @type {string | null} */
  #pointedOut = null;
  #plans;
  #moves;

  /** @param {Study} study */
  constructor(study) {
    const { play, parts, session, tree } = study;
    super(play, new Session(session.game, session.start));
    this.study = study;
    this.board = new Board(tree, (node, move, manner) => this.#ask(node, move, manner));
    this.#plans = new Plans(this.board, play.table, isPicked(session, parts.pool));
    this.#moves = new MoveList(this.board, play.table);
  }

  get actions() {
    return {};
  }

  get suggested() {
    return this.#pointedOut;
  }

  get title() {
    return t("Analysis");
  }

  /** @returns {Facts["help"]} What its plans count as. */
  get help() {
    return "analysis";
  }

  /** @returns {Marked[]} */
  get marks() {
    return UNMARKED;
  }

  /** The place in the game that the board shows, or has left. */
  get index() {
    return this.board.node.fork.position.count;
  }

  /** @param {number} index */
  open(index) {
    const { board, study } = this;
    board.backToGame(study.tree.nodes[index]);
    this.#follow();
    const host = {
      title: this.title,
      mode: this,
      start: study.tree.nodes[0].position,
      last: study.tree.last,
      back: () => this.back(),
      forward: () => this.forward(),
      seek: this.seek.bind(this),
      close: study.close,
      cancel: () => (board.node.inGame ? study.close() : this.backToGame()),
    };
    study.viewer.panel.open(host, () => this.#nextScene());
    board.addEventListener("change", () => this.draw(), { signal: this.signal });
  }

  draw() {
    if (!this.signal.aborted) this.study.viewer.panel.draw(this.#nextScene());
  }

  /** @returns {Scene} */
  scene() {
    const { board, play } = this;
    const { node, plan, step, astray } = board;
    const waiting = node.unnamed.length > 0;
    const total = plan?.line.length ?? 0;
    const place = t("Move {index} of {total}", { index: this.index, total: board.tree.last });
    const { caption, marks } = commentary(board, play.table);
    const stepping = astray && total > 1 && marks.better !== undefined && !marks.played;
    const where = node.inGame ? place : t("Side line");
    return {
      position: node.position,
      index: this.index,
      back: node.parent !== null,
      forward: Boolean(board.planned ?? node.onward) || waiting,
      counter: stepping ? t("Step {index} of {total}", { index: step + 1, total }) : where,
      caption: board.tree.growth || !marks.better ? caption : [...caption, " ", invitation()],
      marks,
      plans: board.analysing ? [this.#plans.draw()] : [],
      moves: [this.#moves.draw(this.marks)],
      offers: astray
        ? [{ label: t("Back to the game"), press: () => this.backToGame() }, ...this.supposing]
        : this.resuming,
    };
  }

  /** @returns {Offer[]} */
  get supposing() {
    const offer = { label: t("Suppose a card"), press: () => this.#suppose() };
    return this.board.node.unnamed.length ? [offer] : [];
  }

  /** @returns {Offer[]} */
  get resuming() {
    const offer = { label: t("Play from here"), press: () => this.resume() };
    return this.study.resume && !this.board.node.won ? [offer] : [];
  }

  /** @param {string} move */
  move(move) {
    if (this.board.node.unnamed.length) say(t("First suppose the card that has turned up."));
    else this.board.move(move);
  }

  back() {
    this.board.back();
  }

  forward() {
    const { unnamed, onward } = this.board.node;
    if (unnamed.length && !onward) this.#suppose();
    else this.board.forward();
  }

  /**
   * @param {number} index
   * @param {number} [reach] A mark that is this near is taken to be meant.
   */
  seek(index, reach = 0) {
    const gap = (/** @type {number} */ place) => Math.abs(place - index);
    const places = this.marks.map(({ at }) => at - 1).filter((place) => gap(place) <= reach);
    const [nearest = index] = places.sort((a, b) => gap(a) - gap(b));
    this.board.backToGame(this.board.tree.nodes[nearest]);
  }

  backToGame() {
    this.board.backToGame();
  }

  async resume() {
    const { index, study } = this;
    study.viewer.panel.leave();
    await study.resume?.(index);
  }

  /** The player would rather stay ranked than hear the coach. */
  declined() {
    this.study.close();
  }

  leave() {
    super.leave();
    this.board.stop();
  }

  #nextScene() {
    this.#follow();
    const scene = this.scene();
    this.#pointedOut = scene.marks?.better ?? null;
    return { ...scene, spoken: this.#spoken };
  }

  /** Bring the session, by which the table judges a tap, to the board's position. */
  #follow() {
    const [before, { node }] = [this.#shown, this.board];
    this.#spoken = "";
    if (node === before) return;
    this.#shown = node;
    const { path, line: moves, start } = node;
    const last = path.filter((_, at) => path[at + 1]?.move !== "");
    const positions = last.map(({ position }) => position);
    Object.assign(this.session, { start, moves, positions, cursor: moves.length });
    this.study.parts.input.release();
    hush();
    if (before && before === node.parent && node.move) {
      const { table } = this.play;
      const turned = turnedUpWords(table, before.position, node.position);
      this.#spoken = `${moveWords(table, before.position, node.move)} ${turned}`;
    }
  }

  async #suppose() {
    const { node } = this.board;
    const names = await askToSuppose(node);
    if (names.length) this.board.goTo(node.supposing(names));
  }

  /** @type {Ask} */
  async #ask({ start, line }, move, manner) {
    const { parts, session, learn } = this.study;
    const record = { ...blindRecord({ game: session.game, start }, line), move };
    const answer = await parts.questions.ask("/api/analysis", session, record, manner);
    if (!answer) {
      if (!manner.signal.aborted) this.declined();
      throw new ApiError(409, t("Not analysed, so that the daily stays ranked."));
    }
    learn({ help: this.help });
    return analysisOf(answer);
  }
}

function invitation() {
  return element(
    "small",
    {},
    t("Follow a plan with the arrows, or move any card to have it valued."),
  );
}
