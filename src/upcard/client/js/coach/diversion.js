// Stands between the controls and the game, so that a move can be tried without being played.

/** @import { Position } from "../rules/rules.js" */
/** @import { Play } from "../table/controls/index.js" */

/** @implements {Play} */
export class Diversion {
  /** @type {{position: Position, move: (move: string) => unknown} | null} Takes the moves if set. */
  to = null;
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
    this.game = play.game;
    this.on = play.on.bind(play);
    this.refuse = play.refuse.bind(play);
    this.catchUp = play.catchUp.bind(play);
  }

  get session() {
    return this.#play.session;
  }

  get position() {
    return (this.to ?? this.#play).position;
  }

  get live() {
    return this.to !== null || this.#play.live;
  }

  get suggested() {
    return this.to ? null : this.#play.suggested;
  }

  /** @param {string} move */
  move(move) {
    return (this.to ?? this.#play).move(move);
  }
}
