// Fingers and mice: tells taps from drags, and carries cards.

import { gripAt, pilesUnder } from "./aim.js";
import { isDoubleTap } from "./taps.js";

/** @import { Table, Grip } from "./table.js" */
/** @import { Box, Point } from "./geometry.js" */

/** @typedef {"always" | "among several" | "as set"} Choosing When the player says where cards go. */

/**
 * @typedef {object} Gestures
 * @property {() => void} touch The table is about to be used.
 * @property {(grip: Grip) => number} doubt How many pixels a finger may miss a better card by,
 *   and still mean that one.
 * @property {(grip: Grip | null, choosing: Choosing) => void} tap
 * @property {(grip: Grip | null) => boolean} [light] A long press, and with null its end. Whether
 *   it meant something, and so is no tap.
 * @property {(grip: Grip) => boolean} lift Whether the cards may be dragged.
 * @property {(grip: Grip, piles: string[]) => void} drop The piles beneath, most overlapped first.
 */

/**
 * @typedef {object} Press
 * @property {Grip | null} grip
 * @property {Point} start
 * @property {number} farthest
 * @property {Box[] | null} boxes Of the cards being dragged.
 * @property {boolean} refused Whether they may not be.
 * @property {boolean} repeats Whether it is the second half of a double tap or click.
 * @property {number} since
 * @property {boolean} lingered Whether it has been answered as a long press.
 */

/** A pointer that strays less than this has not begun to drag. */
const SHAKE = 7;
/** A drag that never went further than this was a shaky tap all the same. */
const LONG_SHAKE = 14;
const LONG_PRESS_MS = 550;
const CARRY_LAYER = 100_000;

export class Pointer {
  /** @type {Map<number, Press>} Two thumbs may be down at once. */
  #presses = new Map();
  /** @type {PointerEvent | undefined} */
  #lastTap;
  #table;
  #gestures;

  /**
   * @param {Table} table
   * @param {Gestures} gestures
   */
  constructor(table, gestures) {
    this.#table = table;
    this.#gestures = gestures;
    const { element } = table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("mousedown", ({ detail }) => {
      for (const press of this.#presses.values()) press.repeats ||= detail % 2 === 0;
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#cancel(event));
    // The mouse events that a browser makes up after a touch would only delay the move's first frame.
    // And a flicked drag would count as a fling, which swallows the next tap on a button.
    for (const type of ["touchmove", "touchend"]) {
      element.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
        passive: false,
      });
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Screen readers and voice control click with no pointer behind it.
    element.addEventListener("click", (event) => {
      if (event.detail === 0) gestures.tap(table.gripOf(event.target), "among several");
    });
    // A redraw, as when the phone turns, has put carried cards back.
    table.addEventListener("shown", () => {
      for (const [id, press] of this.#presses) if (press.boxes) this.#presses.delete(id);
    });
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const { x, y } = this.#table.element.getBoundingClientRect();
    return { x: event.clientX - x, y: event.clientY - y };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const table = this.#table;
    const start = this.#pointOf(event);
    const finger = event.pointerType !== "mouse";
    const repeats = finger && isDoubleTap(this.#lastTap, event);
    this.#gestures.touch();
    const grip = gripAt(table, start, (each) => (finger ? this.#gestures.doubt(each) : 0));
    const press = {
      grip,
      start,
      farthest: 0,
      boxes: null,
      refused: false,
      repeats,
      since: event.timeStamp,
      lingered: false,
    };
    this.#presses.set(event.pointerId, press);
    setTimeout(() => {
      if (this.#presses.get(event.pointerId) !== press || press.farthest > LONG_SHAKE) return;
      // The card under the finger is meant, whether or not it can move.
      press.lingered = this.#gestures.light?.(gripAt(table, start, () => 0)) ?? false;
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press?.grip || press.refused) return;
    const point = this.#pointOf(event);
    const [x, y] = [point.x - press.start.x, point.y - press.start.y];
    press.farthest = Math.max(press.farthest, Math.hypot(x, y));
    const cards = this.#table.cardsOf(press.grip);
    if (!press.boxes) {
      if (press.farthest < SHAKE) return;
      press.refused = !this.#gestures.lift(press.grip);
      if (press.refused) return;
    }
    press.boxes = cards.map(({ box }) => ({ ...box, x: box.x + x, y: box.y + y }));
    for (const [index, card] of cards.entries())
      card.carry(press.boxes[index], CARRY_LAYER + index);
    this.#table.pile(press.grip.pile).hideBuried();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    const { grip, boxes, farthest } = press;
    const cards = grip ? this.#table.cardsOf(grip) : [];
    // A busy page may run the timer before it hears of a quick release.
    const lingered = press.lingered && event.timeStamp - press.since >= LONG_PRESS_MS;
    if (press.lingered) this.#gestures.light?.(null);
    if (grip && boxes && farthest > LONG_SHAKE) {
      this.#gestures.drop(grip, pilesUnder(this.#table, boxes[0], grip.pile));
    } else if (!lingered && !this.#isEcho(press)) {
      this.#lastTap = event;
      this.#gestures.tap(grip, "as set");
    }
    if (cards.some((card) => card.carried)) this.#table.redraw("move");
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    const press = this.#presses.get(event.pointerId);
    this.#presses.delete(event.pointerId);
    if (press?.lingered) this.#gestures.light?.(null);
    if (!press?.grip || !press.boxes) return;
    this.#gestures.drop(press.grip, []);
    this.#table.redraw("move");
  }

  /**
   * Many players double-tap by habit, and do not mean to move the card beneath as well.
   * On the stock every tap counts.
   * @param {Press} press
   */
  #isEcho({ grip, repeats }) {
    return repeats && grip !== null && this.#table.pile(grip.pile).kind !== "stock";
  }
}
