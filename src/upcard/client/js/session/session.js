// A game in progress: a start, a list of moves and a cursor.

import { splitLine } from "../rules/notation.js";
import { isDealNumber, opening, play } from "../rules/rules.js";
import { gameOf, startOf } from "../stats/results.js";
import { uniqueId } from "../storage.js";
import { findAttempt } from "./attempts.js";
import { Clock } from "./clock.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Position } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */
/** @import { Result } from "../stats/results.js" */
/** @import { Save } from "./saves.js" */

const DAY_MS = 86_400_000;

export class Session {
  id = uniqueId();
  /** @type {string[]} Including those undone. */
  moves = [];
  /** @type {Set<number>} Which of the moves made themselves. */
  automatic = new Set();
  cursor = 0;
  /** The moves before this are final: undo, restart and rewind stop here. */
  floor = 0;
  clock = new Clock();
  /** The time that a restart took off the clock. Redoing the old moves puts it back. */
  parkedMs = 0;
  /** Whether the clock waits for the next move, as it does after a deal, a restart or a pause. */
  stopped = true;
  /** @type {number | null} When the first move was made. */
  started = null;
  touched = Date.now();
  revision = 0;
  /** Whether the position is proven to have no useful move. */
  lost = false;
  /** Whether the player has had the coach's help, or taken a move back. */
  aided = false;
  /** @type {Save["verdict"]} What the pool or the coach has told of the deal. */
  verdict = null;
  /** @type {Save["daily"]} With every move, undo and redo up to the win. */
  daily = null;
  /** Whether the server holds the game and its clock. It is then in no store, and has no coach. */
  sealed = false;
  /** Whether a move has turned up cards that the server has yet to name. */
  awaitsCards = false;
  /** @type {Position[]} One for each cursor. */
  positions;

  /**
   * @param {Game} game
   * @param {Start} start
   * @throws {Error} For a start that the rules refuse.
   */
  constructor(game, start) {
    this.game = game;
    this.start = start;
    this.positions = [opening(game, start)];
  }

  /** Null for a game that starts from a pack or a position. */
  get number() {
    return this.start.number ?? null;
  }

  /** Null for a casual game, which a daily becomes when the device changes player. */
  get attempt() {
    return this.daily && findAttempt(this.daily.attempt);
  }

  get position() {
    return this.positions[this.cursor];
  }

  get won() {
    return this.game.rules.won(this.position);
  }

  /** The moves that lead to the position. */
  get line() {
    return this.moves.slice(0, this.cursor);
  }

  /** The time to show. A daily's includes the time spent away, as the server's clock does. */
  get shownMs() {
    const { attempt, clock } = this;
    if (!attempt) return clock.ms;
    if (attempt.state !== "playing") return attempt.answer?.ms ?? clock.ms;
    const away = Date.now() - attempt.began;
    return away < DAY_MS ? Math.max(clock.ms, away) : clock.ms;
  }

  get canUndo() {
    return this.cursor > this.floor;
  }

  /** Where undo goes: back over the player's last move and those that followed by themselves. */
  get undoCursor() {
    let cursor = this.cursor - 1;
    while (this.automatic.has(cursor)) cursor -= 1;
    return Math.max(this.floor, cursor);
  }

  get redoCursor() {
    let cursor = Math.min(this.moves.length, this.cursor + 1);
    while (this.automatic.has(cursor)) cursor += 1;
    return cursor;
  }

  /**
   * Play a move, in place of any that were undone.
   * @param {string} move
   * @param {boolean} [automatic]
   */
  play(move, automatic = false) {
    const next = play(this.game.rules, this.position, move);
    for (let undone = this.cursor; undone < this.moves.length; undone += 1) {
      this.automatic.delete(undone);
    }
    if (automatic && this.cursor > 0) this.automatic.add(this.cursor);
    this.moves.splice(this.cursor, Infinity, move);
    this.cursor += 1;
    this.positions.splice(this.cursor, Infinity, next);
    this.started ??= Date.now();
  }

  /**
   * Replay the same moves from a start in which more cards are known.
   * @param {Start} start
   * @throws {Error} If the rules refuse it or a move. The game is then as it was.
   */
  replaceStart(start) {
    const positions = [opening(this.game, start)];
    for (const [index, move] of this.moves.entries()) {
      positions.push(play(this.game.rules, positions[index], move));
    }
    this.start = start;
    this.positions = positions;
  }

  /** @param {string[]} [moves] The game as a record, which the API takes. */
  toRecord(moves = this.line) {
    const { name, options } = this.game;
    return { game: name, options, ...this.start, moves: moves.join(" ") };
  }

  /** @returns {Result} */
  toResult() {
    const { id, game, number, start, won, lost, position } = this;
    return {
      id,
      game: game.name,
      options: game.options,
      number,
      ...(number === null && { start }),
      daily: this.daily?.date ?? null,
      started: this.started ?? this.touched,
      won,
      lost,
      unaided: won && !this.aided,
      moves: position.count,
      ms: this.clock.ms,
      score: position.score ?? null,
      points: position.points ?? null,
      bestStreak: position.bestStreak ?? null,
      line: this.line.join(" "),
    };
  }

  /** @returns {Save} */
  toSave() {
    return {
      ...plainFields(this),
      game: this.game.name,
      options: this.game.options,
      start: this.start,
      moves: this.moves.join(" "),
      automatic: [...this.automatic],
      ms: this.clock.ms,
      status: this.won ? "won" : this.lost ? "lost" : "open",
    };
  }

  /**
   * @param {Save | null} [save]
   * @returns {Session | null} Null for a save that is damaged.
   */
  static fromSave(save) {
    const game = save && gameOf(save);
    if (!game || (save.start.number && !isDealNumber(game, save.start.number))) return null;
    try {
      const session = new Session(game, save.start);
      const automatic = new Set(save.automatic);
      for (const [index, move] of splitLine(save.moves).entries()) {
        session.play(move, automatic.has(index));
      }
      if (save.cursor > session.moves.length || save.floor > save.cursor) return null;
      const [clock, lost] = [new Clock(save.ms), save.status === "lost"];
      return Object.assign(session, plainFields(save), { clock, lost });
    } catch {
      return null;
    }
  }

  /**
   * A game whose save is gone. With the same id, it is still the same game in the statistics.
   * @param {Result} result
   */
  static fromResult(result) {
    const { id, game, options = {}, started, ms, line: moves } = result;
    if (moves === null) return null;
    return Session.fromSave({
      ...{ id, game, options, start: startOf(result), moves, automatic: [], floor: 0 },
      ...{ cursor: splitLine(moves).length, ms, parkedMs: 0, stopped: true, started },
      ...{ touched: started, revision: 0, status: "open", aided: true, verdict: null, daily: null },
    });
  }
}

/** @param {Session | Save} from The fields that a session and its save hold in the same form. */
function plainFields(from) {
  const { id, cursor, floor, parkedMs, stopped, started, touched, revision } = from;
  const { aided, verdict, daily } = from;
  return {
    id,
    cursor,
    floor,
    parkedMs,
    stopped,
    started,
    touched,
    revision,
    aided,
    verdict,
    daily,
  };
}
