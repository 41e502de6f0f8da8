// One viewer for replays, reviews and the solver's wins. It takes over the table, and its controls
// stand in for the tools.

import { element, find, setAttribute, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { enableAction, onAction } from "../table/actions.js";
import { announce, hush } from "../table/messages.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Marks, Spotlight } from "./spotlight.js" */
/** @import { Controller } from "../session/controller.js" */
/** @import { Mode } from "../session/mode.js" */

/** @typedef {Pick<Controller, "table" | "mode" | "on" | "lend" | "reclaim">} Play */

/**
 * @typedef {object} Playback
 * @property {string} title
 * @property {string} [figures] Beside the title.
 * @property {Position[]} positions
 * @property {Mode} [mode] With one, the cards can be played, and there is no timeline.
 * @property {(index: number) => string | (Node | string)[]} caption
 * @property {(index: number) => string | undefined} [counter] In place of "Move 3 of 57".
 * @property {(index: number) => number} [wait] How long playing takes to reach a position, in ms.
 * @property {(index: number) => Marks | undefined} [mark] Moves to point out. Playing stops there.
 * @property {Node[]} [chart] Drawn behind the timeline.
 * @property {Node[]} [extras] Further controls.
 * @property {(index: number) => void} [onShow]
 * @property {() => void} [onLeave] The viewer has stopped showing it, for whatever reason.
 * @property {() => void} [onClose] The player has closed it.
 */

const BEAT_MS = 750;
const SPEEDS = [1, 2, 4];

// Like this module, its styles are no part of a first visit.
await new Promise((onload, onerror) => {
  const { href } = new URL("../../css/table-viewer.css", import.meta.url);
  const styles = element("link", { rel: "stylesheet", href });
  document.head.append(Object.assign(styles, { onload, onerror }));
});

export class Viewer {
  index = 0;
  /** @type {Playback | null} */
  #playback = null;
  #panel = find("#viewer");
  #slider = find("#viewer-slider", HTMLInputElement);
  #playing = false;
  #speed = SPEEDS[0];
  #timer = 0;
  #play;
  #spotlight;

  /**
   * @param {Play} play
   * @param {Spotlight} spotlight
   */
  constructor(play, spotlight) {
    this.#play = play;
    this.#spotlight = spotlight;
    onAction("viewer-close", () => this.#close());
    onAction("viewer-back", () => this.seek(this.index - 1));
    onAction("viewer-forward", () => this.seek(this.index + 1));
    onAction("viewer-play", () => this.play(!this.#playing));
    onAction("viewer-speed", () => this.#changeSpeed());
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    addEventListener("keydown", (event) => {
      if (this.#playback && this.#press(event)) event.preventDefault();
    });
    play.on("change", () => play.mode === this.#playback?.mode || this.leave());
  }

  get #last() {
    return (this.#playback?.positions.length ?? 1) - 1;
  }

  /**
   * @param {Playback} playback
   * @param {number} [index]
   */
  open(playback, index = 0) {
    this.#playback?.onLeave?.();
    this.#playback = playback;
    this.#play.lend(playback.mode);
    hush();
    this.#panel.hidden = false;
    find("#table").classList.add("viewing");
    this.#panel.classList.toggle("interactive", Boolean(playback.mode));
    setText(find("#viewer-title"), playback.title);
    this.#slider.max = String(this.#last);
    announce(playback.title);
    this.#furnish();
    this.seek(index);
    const first = playback.mode ? "#viewer-extras button" : "#viewer-play";
    find(first).focus({ preventScroll: true });
  }

  /** Show what has changed in the playback. */
  refresh() {
    const said = find("#viewer-caption").textContent;
    this.#furnish();
    this.#show(this.index);
    if (find("#viewer-caption").textContent !== said) this.#tell();
  }

  #furnish() {
    const { chart = [], extras = [], figures = "" } = this.#playback ?? {};
    setText(find("#viewer-figures"), figures);
    find("#viewer-chart").replaceChildren(...chart);
    // Controls that are put back would lose the focus.
    const shown = find("#viewer-extras");
    const same = shown.children.length === extras.length;
    if (!same || extras.some((control, place) => shown.children[place] !== control))
      shown.replaceChildren(...extras);
  }

  /** Give the table back to the game. */
  leave() {
    const playback = this.#playback;
    if (!playback) return;
    this.#setPlaying(false);
    this.#playback = null;
    playback.onLeave?.();
    const focused = this.#panel.contains(document.activeElement);
    this.#panel.hidden = true;
    find("#table").classList.remove("viewing");
    this.#spotlight.clear();
    this.#play.reclaim();
    if (focused) find(".tools [data-action='coach']").focus({ preventScroll: true });
  }

  /** @param {number} index */
  seek(index) {
    this.#setPlaying(false);
    this.#show(Math.max(0, Math.min(this.#last, index)));
    this.#tell();
  }

  /** @param {boolean} playing */
  play(playing) {
    if (!playing) return this.seek(this.index);
    if (this.index === this.#last) this.#show(0);
    this.#setPlaying(this.#last > 0);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#panel.classList.toggle("running", playing);
    setText(find("#viewer-play span"), playing ? t("Pause") : t("Watch"));
    clearTimeout(this.#timer);
    if (!playing) return;
    const next = this.index + 1;
    const advance = () => {
      if (next === this.#last || this.#playback?.mark?.(next)) return this.seek(next);
      this.#show(next);
      this.#setPlaying(true);
    };
    this.#timer = setTimeout(advance, (this.#playback?.wait?.(next) ?? BEAT_MS) / this.#speed);
  }

  /** @param {number} index */
  #show(index) {
    const playback = this.#playback;
    if (!playback) return;
    const [play, spotlight] = [this.#play, this.#spotlight];
    const adjacent = play.table.position !== null && Math.abs(index - this.index) <= 1;
    this.index = index;
    play.table.show(playback.positions[index], adjacent ? "move" : "none");
    const marks = playback.mark?.(index);
    spotlight.show(marks?.better, marks?.played);

    const counter =
      playback.counter?.(index) ?? t("Move {index} of {total}", { index, total: this.#last });
    setText(find("#viewer-counter"), counter);
    find("#viewer-caption").replaceChildren(...[playback.caption(index)].flat());
    this.#slider.value = String(index);
    setAttribute(this.#slider, "aria-valuetext", counter);
    this.#panel.style.setProperty("--played", String(index / (this.#last || 1)));
    enableAction("viewer-back", index > 0);
    enableAction("viewer-forward", index < this.#last);
    playback.onShow?.(index);
  }

  /** Only a position that the viewer rests on is read out: speech cannot keep up with playing. */
  #tell() {
    const parts = ["counter", "caption"].map((part) => find(`#viewer-${part}`).textContent);
    announce(parts.join(". "));
  }

  #changeSpeed() {
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    setText(find("#viewer-speed"), `${this.#speed}×`);
  }

  #close() {
    const playback = this.#playback;
    if (playback?.onClose) playback.onClose();
    else this.leave();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key meant something here.
   */
  #press({ key, target, altKey, ctrlKey, metaKey }) {
    const here =
      target === document.body || (target instanceof Element && target.closest("#table"));
    if (!here || altKey || ctrlKey || metaKey || document.querySelector("dialog:modal"))
      return false;
    if (this.#playback?.mode && key !== "Escape") return false;
    const onButton = target instanceof Element && target.closest("button, a");
    if (key === "ArrowLeft") this.seek(this.index - 1);
    else if (key === "ArrowRight") this.seek(this.index + 1);
    else if (key === "Home" || key === "End") this.seek(key === "Home" ? 0 : this.#last);
    else if (key === " " && !onButton) this.play(!this.#playing);
    else if (key === "Escape") this.#close();
    else return false;
    return true;
  }
}

/**
 * A button for a playback's extras.
 * @param {string} label
 * @param {() => void} press
 */
export function extraButton(label, press) {
  const button = element("button", { class: "button", type: "button" }, label);
  button.addEventListener("click", () => button.ariaDisabled === "true" || press());
  return button;
}
