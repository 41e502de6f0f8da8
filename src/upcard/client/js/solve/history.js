// All that has been typed or played for one game, stored at every step so that Undo brings it back.

import { device, isObject } from "../storage.js";

/** @import { Start } from "../rules/start.js" */
/** @import { Draft, Slot } from "./draft.js" */

/** @typedef {{draft: Draft, slot: Slot}} Editing */
/** @typedef {{start: Start, moves: string[], floor: number}} Playing Undo stops at `floor`. */
/** @typedef {Editing | Playing} Step */

const STEPS_KEPT = 300;

export class History extends EventTarget {
  /** @type {Step[]} */
  #steps;
  #key;

  /**
   * Sends "change" whenever `current` is new.
   * @param {string} name A game's.
   */
  constructor(name) {
    super();
    this.#key = `solve:${name}`;
    const steps = device.read(this.#key)?.steps;
    this.#steps = Array.isArray(steps) ? steps.filter(isStep) : [];
  }

  get current() {
    return this.#steps.at(-1);
  }

  get canUndo() {
    return this.#steps.length > 1 || this.#hasMove;
  }

  /** @param {Step} step */
  push(step) {
    this.#keep([...this.#steps, step].slice(-STEPS_KEPT));
  }

  /** @param {Step} step */
  replace(step) {
    this.#keep([...this.#steps.slice(0, -1), step]);
  }

  undo() {
    const step = /** @type {Playing} */ (this.current);
    if (this.#hasMove) this.replace({ ...step, moves: step.moves.slice(0, -1) });
    else if (this.canUndo) this.#keep(this.#steps.slice(0, -1));
  }

  get #hasMove() {
    const step = this.current;
    return step !== undefined && "moves" in step && step.moves.length > step.floor;
  }

  /** @param {Step[]} steps */
  #keep(steps) {
    this.#steps = steps;
    device.write(this.#key, { steps });
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {any} step */
function isStep(step) {
  if (step?.draft) {
    const piles = Object.values(step.draft.piles ?? [null]);
    return isObject(step.slot) && piles.every((pile) => Array.isArray(pile?.names));
  }
  return isObject(step?.start?.piles) && Array.isArray(step.moves);
}
