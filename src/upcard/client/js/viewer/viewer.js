// Plays a line of positions in the panel: a replay, or the solver's win.

import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { onAction } from "../table/actions.js";
import { Panel } from "./panel.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Play, Scene } from "./panel.js" */
/** @import { Marks, Spotlight } from "./spotlight.js" */

/**
 * @typedef {object} Playback
 * @property {string} title
 * @property {Position[]} positions
 * @property {(index: number) => string} caption
 * @property {(index: number) => string} [counter] In place of "Move 3 of 57".
 * @property {(index: number) => number} [wait] How long playing takes to reach a position, in ms.
 * @property {(index: number) => Marks | undefined} [mark] Moves to point out. Playing stops there.
 * @property {() => void} [onClose] The player has closed it.
 */

const BEAT_MS = 750;
const SPEEDS = [1, 2, 4];

export class Viewer {
  index = 0;
  /** @type {Playback} */
  #playback = { title: "", positions: [], caption: () => "" };
  #playing = false;
  #speed = SPEEDS[0];
  #timer = 0;

  /**
   * @param {Play} play
   * @param {Spotlight} spotlight
   */
  constructor(play, spotlight) {
    this.panel = new Panel(play, spotlight);
    onAction("viewer-play", () => this.play(!this.#playing));
    onAction("viewer-speed", () => this.#changeSpeed());
  }

  get #last() {
    return this.#playback.positions.length - 1;
  }

  /**
   * @param {Playback} playback
   * @param {number} [index]
   */
  open(playback, index = 0) {
    this.#playback = playback;
    const host = {
      title: playback.title,
      start: playback.positions[0],
      last: this.#last,
      back: () => this.seek(this.index - 1),
      forward: () => this.seek(this.index + 1),
      seek: (/** @type {number} */ place) => this.seek(place),
      toggle: () => this.play(!this.#playing),
      close: playback.onClose ?? (() => this.panel.leave()),
      onLeave: () => this.#setPlaying(false),
    };
    this.panel.open(host, () => this.#sceneAt(index));
  }

  /** @param {number} index */
  seek(index) {
    this.#setPlaying(false);
    this.panel.draw(this.#sceneAt(index));
  }

  /** @param {boolean} playing */
  play(playing) {
    if (!playing) return this.seek(this.index);
    if (this.index === this.#last) this.seek(0);
    this.#setPlaying(this.#last > 0);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    find("#viewer").classList.toggle("running", playing);
    setText(find("#viewer-play span"), playing ? t("Pause") : t("Watch"));
    clearTimeout(this.#timer);
    if (!playing) return;
    const next = this.index + 1;
    const advance = () => {
      if (next === this.#last || this.#playback.mark?.(next)) return this.seek(next);
      this.panel.draw(this.#sceneAt(next));
      this.#setPlaying(true);
    };
    this.#timer = setTimeout(advance, (this.#playback.wait?.(next) ?? BEAT_MS) / this.#speed);
  }

  /**
   * @param {number} wanted
   * @returns {Scene}
   */
  #sceneAt(wanted) {
    const [playback, total] = [this.#playback, this.#last];
    const index = Math.max(0, Math.min(total, wanted));
    this.index = index;
    return {
      position: playback.positions[index],
      index,
      back: index > 0,
      forward: index < total,
      counter: playback.counter?.(index) ?? t("Move {index} of {total}", { index, total }),
      caption: [playback.caption(index)],
      marks: playback.mark?.(index),
      quiet: this.#playing,
    };
  }

  #changeSpeed() {
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    setText(find("#viewer-speed"), `${this.#speed}×`);
  }
}
