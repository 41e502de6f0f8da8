// The game being played. Everything else on the page acts through this, and listens to it.

import { refusalText } from "../i18n/refusals.js";
import { automaticMoves } from "../rules/assist.js";
import { DRAW } from "../rules/notation.js";
import { whyNot } from "../rules/rules.js";
import { settings } from "../settings.js";
import { paced } from "../table/motion.js";

/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Table, Grip } from "../table/table.js" */
/** @import { Session } from "./session.js" */

/** @typedef {"deal" | "resume" | "move" | "undo" | "redo" | "jump"} Cause */

/**
 * @typedef {object} Events
 * @property {{cause: Cause, from: number}} change The session or its cursor is new.
 * @property {{before: Position, after: Position}} step The table has begun to show one move.
 * @property {{cause: Cause}} settle The table has caught up with the session.
 * @property {{reason: string}} refusal
 * @property {{paused: boolean}} pause
 */

/** How long the table rests on each position when several follow from one move. */
const BEAT_MS = { few: 190, many: 75, interim: 380 };

export class Controller {
  #events = new EventTarget();
  /** @type {{position: Position, rest: number, before?: Position}[]} Yet to be shown. */
  #frames = [];
  #timer = 0;
  /** @type {Cause} */
  #cause = "resume";
  /** @type {Session | null} */
  #session = null;
  #paused = false;
  /** Set while something else, such as a replay, has the table. */
  #lent = false;
  /** Whether safe cards may go home after a move. A coach's line may need them to stay. */
  allowsSafeMoves = (/** @type {string} */ _move) => true;
  /** @type {string | null} The move that the coach has marked. A tap on its card plays it. */
  suggested = null;

  /**
   * @param {Game} game
   * @param {Table} board
   */
  constructor(game, board) {
    this.game = game;
    this.rules = game.rules;
    this.board = board;
    document.addEventListener("visibilitychange", () => this.#runClock());
  }

  get session() {
    if (!this.#session) throw new Error("No game has been dealt");
    return this.#session;
  }

  get position() {
    return this.session.position;
  }

  get dealt() {
    return this.#session !== null;
  }

  /** Whether the player can act on the cards. */
  get live() {
    return this.dealt && !this.#paused && !this.#lent;
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /**
   * @param {Session} session
   * @param {"deal" | "resume"} cause
   */
  begin(session, cause) {
    this.#session?.clock.run(false);
    this.#session = session;
    this.#lent = false;
    this.#changed(cause, session.cursor);
  }

  /**
   * Play a move with those that follow by themselves, or tell the player why not.
   * @param {string} move
   */
  move(move) {
    if (!this.live) return false;
    const { rules, session } = this;
    const reason = whyNot(rules, session.position, move);
    if (reason) {
      const blocking = move === DRAW ? (rules.blockingDraw?.(session.position) ?? []) : [];
      this.refuse(reason);
      this.board.mark(
        "blocking",
        blocking.map((pile) => ({ pile, size: 0 })),
      );
      return false;
    }
    const from = session.cursor;
    const safe = settings.autoHome && this.allowsSafeMoves(move);
    session.parkedMs = 0;
    session.play(move);
    for (const next of automaticMoves(rules, session.position, move, safe))
      session.play(next, true);
    this.#changed("move", from);
    return true;
  }

  /**
   * @param {import("../rules/refusal.js").Refusal} reason
   * @param {Grip} [grip] The cards that could not move.
   */
  refuse(reason, grip) {
    for (const card of grip ? this.board.cardsOf(grip) : []) card.shake();
    this.#send("refusal", { reason: refusalText(reason) });
  }

  undo() {
    if (this.live) this.goTo(this.session.undoCursor, "undo");
  }

  redo() {
    if (this.live) this.goTo(this.session.redoCursor, "redo");
  }

  /** Go back to the deal. Redo is kept, so that a slip of the thumb loses nothing. */
  restart() {
    if (!this.live || !this.session.cursor) return;
    const { session } = this;
    this.goTo(0);
    if (session.attempt) return;
    session.parkedMs += session.clock.ms;
    session.clock.ms = 0;
  }

  /**
   * Move the cursor, keeping every move for redo.
   * @param {number} cursor
   * @param {Cause} [cause]
   */
  goTo(cursor, cause = "jump") {
    const { session } = this;
    const from = session.cursor;
    if (cursor === from) return;
    session.clock.ms += session.parkedMs;
    session.parkedMs = 0;
    session.cursor = cursor;
    this.#changed(cause, from);
  }

  /** @param {boolean} paused A daily's clock never pauses. */
  pause(paused) {
    this.#paused = paused && !this.session.attempt;
    this.#runClock();
    this.#send("pause", { paused: this.#paused });
  }

  /**
   * Hand the board to something else, or take it back and show the game again.
   * @param {boolean} lent
   */
  lend(lent) {
    if (lent) this.#dropFrames();
    this.#lent = lent;
    if (!this.dealt) return;
    this.#runClock();
    if (!lent) this.board.show(this.position, "move");
  }

  /** Skip what the table has yet to show, so that input meets the true position. */
  catchUp() {
    if (!this.#frames.length) return;
    this.#frames = this.#frames.slice(-1);
    this.#showNextFrame();
  }

  /**
   * @param {Cause} cause
   * @param {number} from
   */
  #changed(cause, from) {
    const { session, board } = this;
    this.#cause = cause;
    this.#dropFrames();
    this.#runClock();
    board.mark("blocking");
    if (cause === "move" || cause === "redo") {
      this.#frames = framesOf(session.positions.slice(from, session.cursor + 1));
    } else {
      const motion = cause === "deal" ? "deal" : cause === "resume" ? "none" : "move";
      board.show(session.position, motion);
    }
    this.#send("change", { cause, from });
    this.#showNextFrame();
  }

  #showNextFrame() {
    clearTimeout(this.#timer);
    const frame = this.#frames.shift();
    if (frame) this.board.show(frame.position, "move");
    if (frame?.before) this.#send("step", { before: frame.before, after: frame.position });
    if (!frame || !this.#frames.length) this.#send("settle", { cause: this.#cause });
    else if (frame.rest) this.#timer = setTimeout(() => this.#showNextFrame(), frame.rest);
    else this.catchUp();
  }

  #dropFrames() {
    clearTimeout(this.#timer);
    this.#frames = [];
  }

  #runClock() {
    if (!this.dealt) return;
    const { attempt, started, won, clock } = this.session;
    const casual = started !== null && this.live && !document.hidden;
    clock.run(attempt ? !attempt.finished && !won : casual && !won);
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {Events[Type]} detail
   */
  #send(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/**
 * What the table shows, in turn, to get from the first position to the last.
 * @param {Position[]} positions
 */
function framesOf(positions) {
  const rest = paced(positions.length > 8 ? BEAT_MS.many : BEAT_MS.few);
  return positions.slice(1).flatMap((position, index) => {
    const frame = { position, rest, before: positions[index] };
    if (!position.interim) return [frame];
    const interim = { ...positions[index], piles: position.interim };
    return [{ position: interim, rest: paced(BEAT_MS.interim) }, frame];
  });
}
