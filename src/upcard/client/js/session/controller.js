// The game being played. Everything else on the page acts through this, and listens to it.

import { automaticMoves } from "../rules/assist.js";
import { DRAW } from "../rules/notation.js";
import { whyNot } from "../rules/rules.js";
import { settings } from "../settings.js";
import { paced } from "../table/motion.js";

/** @import { Refusal } from "../rules/refusal.js" */
/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Table, Grip } from "../table/table.js" */
/** @import { Start } from "../rules/start.js" */
/** @import { Session } from "./session.js" */

/** @typedef {"deal" | "resume" | "move" | "undo" | "redo" | "jump" | "reveal"} Cause */

/**
 * @typedef {object} Events
 * @property {{cause: Cause, from: number}} change The session or its cursor is new.
 * @property {{before: Position, after: Position}} step The table has begun to show one move.
 * @property {{cause: Cause}} settle The table has caught up with the session.
 * @property {{reason: Refusal}} refusal
 * @property {{paused: boolean}} pause
 * @property {null} facts Something has been learnt of the game, and no card has moved.
 */

/**
 * @typedef {object} Suggestion A move that is marked on the table. A tap on its card plays it.
 * @property {string} move
 * @property {() => boolean} [allowsSafeMoves] Whether safe cards may follow it home.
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
  #suspended = false;
  /** @type {Suggestion | null} */
  #suggestion = null;

  /**
   * @param {Game} game
   * @param {Table} table
   */
  constructor(game, table) {
    this.game = game;
    this.rules = game.rules;
    this.table = table;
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
    return this.dealt && !this.#paused && !this.#suspended;
  }

  get suggested() {
    return this.#suggestion?.move ?? null;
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
    this.#suspended = false;
    session.stopped ||= this.#paused;
    this.#changed(cause, session.cursor);
  }

  /**
   * Play a move with those that follow by themselves, or tell the player why not.
   * @param {string} move
   */
  move(move) {
    if (!this.live) return false;
    const { rules, session } = this;
    // Tapping again at a card that is slow to show must not bury it unseen.
    if (move === DRAW && session.awaitsCards) return false;
    const reason = whyNot(rules, session.position, move);
    if (reason) {
      const blocking = move === DRAW ? (rules.blockingDraw?.(session.position) ?? []) : [];
      this.refuse(reason);
      this.table.mark(
        "blocking",
        blocking.map((pile) => ({ pile, size: 0 })),
      );
      return false;
    }
    const from = session.cursor;
    const followed = move === this.suggested ? this.#suggestion : null;
    const safe = settings.autoHome && (!followed || Boolean(followed.allowsSafeMoves?.()));
    session.parkedMs = 0;
    session.stopped = false;
    session.play(move);
    for (const next of automaticMoves(rules, session.position, move, safe))
      session.play(next, true);
    this.#changed("move", from);
    return true;
  }

  /** Play the moves that make themselves, now that more cards are known. False if there is none. */
  followUp() {
    const { rules, session } = this;
    const from = session.cursor;
    const moves = this.live ? automaticMoves(rules, session.position, "", settings.autoHome) : [];
    for (const move of moves) session.play(move, true);
    if (moves.length) this.#changed("move", from);
    return moves.length > 0;
  }

  /**
   * @param {Refusal} reason
   * @param {Grip} [grip] The cards that could not move.
   */
  refuse(reason, grip) {
    for (const card of grip ? this.table.cardsOf(grip) : []) card.shake();
    this.#send("refusal", { reason });
  }

  undo() {
    if (this.live) this.goTo(this.session.undoCursor, "undo");
  }

  redo() {
    if (this.live) this.goTo(this.session.redoCursor, "redo");
  }

  /** Go back to the deal. Redo is kept, so that a slip of the thumb loses nothing. */
  restart() {
    if (!this.live || !this.session.canUndo) return;
    const { session } = this;
    if (session.attempt || session.floor) return this.goTo(session.floor);
    session.parkedMs += session.clock.ms;
    session.clock.ms = 0;
    session.stopped = true;
    this.#seek(0, "jump");
  }

  /**
   * Move the cursor, keeping every move for redo.
   * @param {number} wanted
   * @param {Cause} [cause]
   */
  goTo(wanted, cause = "jump") {
    const { session } = this;
    const cursor = Math.max(session.floor, wanted);
    if (cursor === session.cursor) return;
    session.clock.ms += session.parkedMs;
    session.parkedMs = 0;
    session.stopped = false;
    this.#seek(cursor, cause);
  }

  /**
   * Carry on from a start in which more cards are known.
   * @param {Start} start
   */
  reveal(start) {
    this.session.replaceStart(start);
    this.#changed("reveal", this.session.cursor);
  }

  /** @param {Suggestion} suggestion It holds until the position changes. */
  suggest(suggestion) {
    this.#suggestion = suggestion;
    this.learn({ aided: true });
  }

  /** @param {Partial<Pick<Session, "aided" | "lost" | "verdict">>} facts */
  learn(facts) {
    Object.assign(this.session, facts);
    this.#send("facts", null);
  }

  /** @param {boolean} paused A daily's clock never pauses. */
  pause(paused) {
    const { session } = this;
    this.#paused = paused && !session.attempt;
    session.stopped = this.#paused || session.started === null;
    this.#runClock();
    this.#send("pause", { paused: this.#paused });
  }

  /**
   * Leave the table to something else, such as a replay, or show the game on it again.
   * @param {boolean} suspended
   */
  suspend(suspended) {
    if (suspended === this.#suspended) return;
    if (suspended) this.#dropFrames();
    this.#suspended = suspended;
    if (!this.dealt) return;
    this.#runClock();
    if (!suspended) this.table.show(this.position, "move");
  }

  /** Skip what the table has yet to show, so that input meets the true position. */
  catchUp() {
    if (!this.#frames.length) return;
    this.#frames = this.#frames.slice(-1);
    this.#showNextFrame();
  }

  /**
   * @param {number} cursor
   * @param {Cause} cause
   */
  #seek(cursor, cause) {
    const { session } = this;
    const from = session.cursor;
    session.aided ||= cursor < from;
    session.cursor = cursor;
    this.#changed(cause, from);
  }

  /**
   * @param {Cause} cause
   * @param {number} from
   */
  #changed(cause, from) {
    const { session, table } = this;
    this.#cause = cause;
    this.#suggestion = null;
    if (cause !== "resume") session.lost = false;
    this.#dropFrames();
    this.#runClock();
    table.mark("blocking");
    if (cause === "move" || cause === "redo") {
      this.#frames = framesOf(session.positions.slice(from, session.cursor + 1));
    } else {
      const motion = cause === "deal" ? "deal" : cause === "resume" ? "none" : "move";
      table.show(session.position, motion);
    }
    this.#send("change", { cause, from });
    this.#showNextFrame();
  }

  #showNextFrame() {
    clearTimeout(this.#timer);
    const frame = this.#frames.shift();
    if (frame) this.table.show(frame.position, "move");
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
    const { attempt, sealed, stopped, won, clock } = this.session;
    const going = !stopped && (sealed || (this.live && !document.hidden));
    clock.run(!won && (attempt?.state === "playing" || going));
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
