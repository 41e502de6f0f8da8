// Fingers and mice: tells taps from drags, and carries cards.

import { overlap, TALL } from "./geometry.js";

/** @import { Table, Grip } from "./table.js" */
/** @import { Box, Point } from "./geometry.js" */

/**
 * @typedef {object} Gestures
 * @property {() => void} touch The table is about to be used.
 * @property {(grip: Grip | null, how: {choosing: boolean}) => void} tap
 * @property {(grip: Grip) => boolean} lift Whether the cards may be dragged.
 * @property {(grip: Grip, piles: string[]) => void} drop The piles beneath, most overlapped first.
 */

/** @typedef {{grip: Grip | null, start: Point, boxes: Box[] | null, refused: boolean}} Press */

/** A pointer that strays less than this has not begun to drag. */
const SHAKE = 7;
/** A drag that never went further than this was a shaky tap all the same. */
const LONG_SHAKE = 14;
/** A dropped card means a pile only if at least this share of it lies there. */
const LEAST_OVERLAP = 0.08;
const CARRY_LAYER = 100_000;

export class Pointer {
  /** @type {Map<number, Press & {farthest: number}>} Two thumbs may be down at once. */
  #presses = new Map();
  /** Whether the mouse is down for the second half of a double click. */
  #doubleClicking = false;
  #board;
  #gestures;

  /**
   * @param {Table} board
   * @param {Gestures} gestures
   */
  constructor(board, gestures) {
    this.#board = board;
    this.#gestures = gestures;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("mousedown", ({ detail }) => {
      this.#doubleClicking = detail % 2 === 0;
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
      if (event.detail === 0) gestures.tap(board.gripOf(event.target), { choosing: true });
    });
    // A redraw, as when the phone turns, has put carried cards back.
    board.addEventListener("shown", () => {
      for (const [id, press] of this.#presses) if (press.boxes) this.#presses.delete(id);
    });
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const { x, y } = this.#board.element.getBoundingClientRect();
    return { x: event.clientX - x, y: event.clientY - y };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const board = this.#board;
    const start = this.#pointOf(event);
    this.#doubleClicking = false;
    this.#gestures.touch();
    // A card in flight must not catch a tap that was meant for what lies beneath it.
    const grip = (board.moving ? null : board.gripOf(event.target)) ?? board.gripAt(start);
    this.#presses.set(event.pointerId, { grip, start, boxes: null, refused: false, farthest: 0 });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press?.grip || press.refused) return;
    const point = this.#pointOf(event);
    const [x, y] = [point.x - press.start.x, point.y - press.start.y];
    press.farthest = Math.max(press.farthest, Math.hypot(x, y));
    const cards = this.#board.cardsOf(press.grip);
    if (!press.boxes) {
      if (press.farthest < SHAKE) return;
      press.refused = !this.#gestures.lift(press.grip);
      if (press.refused) return;
    }
    press.boxes = cards.map(({ box }) => ({ ...box, x: box.x + x, y: box.y + y }));
    for (const [index, card] of cards.entries())
      card.carry(press.boxes[index], CARRY_LAYER + index);
    this.#board.pile(press.grip.pile).hideBuried();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    const { grip, boxes, farthest } = press;
    const cards = grip ? this.#board.cardsOf(grip) : [];
    if (grip && boxes && farthest > LONG_SHAKE) {
      this.#gestures.drop(grip, this.#pilesUnder(boxes[0], grip.pile));
    } else if (!this.#isEcho(grip)) {
      this.#gestures.tap(grip, { choosing: false });
    }
    if (cards.some((card) => card.carried)) this.#board.redraw("move");
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    const press = this.#presses.get(event.pointerId);
    this.#presses.delete(event.pointerId);
    if (!press?.grip || !press.boxes) return;
    this.#gestures.drop(press.grip, []);
    this.#board.redraw("move");
  }

  /**
   * Many players double-click by habit, and do not mean to move the card beneath as well.
   * On the stock every click counts.
   * @param {Grip | null} grip
   */
  #isEcho(grip) {
    return this.#doubleClicking && grip !== null && this.#board.pile(grip.pile).kind !== "stock";
  }

  /**
   * @param {Box} card
   * @param {string} source
   * @returns {string[]} None when the card is mostly back over its own pile.
   */
  #pilesUnder(card, source) {
    const names = [...this.#board.piles.values()]
      .filter((pile) => pile.kind !== "place" || pile.cards.length)
      .map(({ name, kind, box, topBox }) => {
        // A column takes a card anywhere along its length, and a little beyond.
        const length = topBox.y - box.y + box.width * TALL * 2;
        return {
          name,
          area: kind === "column" ? overlap(card, box, length) : overlap(card, topBox),
        };
      })
      .filter(({ area }) => area > LEAST_OVERLAP * card.width ** 2 * TALL)
      .sort((first, second) => second.area - first.area)
      .map(({ name }) => name);
    return names[0] === source ? [] : names.filter((name) => name !== source);
  }
}
