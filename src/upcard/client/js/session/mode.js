// A way to play. The controller is given one, and does what it says without asking which it is.

/** @import { Cause, Controller } from "./controller.js" */
/** @import { PoolDeal } from "./pool.js" */
/** @import { Session } from "./session.js" */

/** @typedef {Record<string, () => unknown>} Actions By a button's `data-action`. */

/** @typedef {{action: string, label: string, icon: string}} Tool Its icon is an SVG path. */

/**
 * @typedef {object} Heading What stands under the game's name.
 * @property {string} label
 * @property {string} [facts]
 * @property {string} [verdict] Colours its dot.
 * @property {string} [action] What a tap on it does.
 */

/** By itself it is a game with undo and a clock, which is kept nowhere and never ends. */
export class Mode {
  #seat = new AbortController();

  /**
   * @param {Controller} play
   * @param {Session} session
   */
  constructor(play, session) {
    this.play = play;
    this.session = session;
  }

  /** For its listeners: it aborts when the mode leaves the table. */
  get signal() {
    return this.#seat.signal;
  }

  /** @returns {Actions} The table's other tools are hidden, and their keys do nothing. */
  get actions() {
    return { undo: () => this.play.undo(), redo: () => this.play.redo() };
  }

  /** @returns {Tool[]} Those that the table does not have already. */
  get tools() {
    return [];
  }

  /** @returns {Heading | null} Null leaves it as it is. */
  get heading() {
    return null;
  }

  /** @returns {Partial<PoolDeal> | undefined} What the solver has found of the deal. */
  get deal() {
    return undefined;
  }

  /** Whether help could cost the player a rank. */
  get ranked() {
    return false;
  }

  /** The moves before this are final: undo, restart and rewind stop here. */
  get floor() {
    return 0;
  }

  /** @returns {string | null} While it borrows the table: the move that a tap on its card plays. */
  get suggested() {
    return null;
  }

  get shownMs() {
    return this.session.clock.ms;
  }

  /** @param {boolean} attended Whether the page is in view, and the cards can be played. */
  clockRuns(attended) {
    return attended && !this.session.won && !this.session.clock.waiting;
  }

  /** @param {string} move The player has made it, and it is legal. */
  move(move) {
    this.play.advance(move);
  }

  /** It has been given the table, and its game is about to show. */
  enter() {}

  /**
   * The session or its cursor is new. This is the moment to keep the game.
   * @param {Cause} _cause
   * @param {number} _from The cursor before.
   */
  changed(_cause, _from) {}

  /** Something has been learnt of the game, and no card has moved. */
  learnt() {}

  /** @param {Cause} _cause The table has caught up. This is the moment to end the game. */
  settled(_cause) {}

  /** The player has asked for a new deal in this one's place. */
  abandon() {}

  leave() {
    this.#seat.abort();
  }
}
