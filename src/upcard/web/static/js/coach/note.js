// What the coach says at the table. The note finds a place where it hides no marked card, and as
// few others as it can.

import { find } from "../dom.js";
import { announce, hush } from "../table/messages.js";
import { areaOf } from "../viewer/spotlight.js";

/** @import { Table } from "../table/table.js" */
/** @import { Area, Spotlight } from "../viewer/spotlight.js" */

const MARGIN = 8;
const STRIDE = 10;
/** What it costs to cover a pixel of each kind of thing. */
const COST = { marked: 10_000, faceUp: 4, faceDown: 1 };
/** An answer that comes sooner than this needs no word of waiting. */
const PATIENCE_MS = 350;

export class Note {
  #element = find("#coach-note");
  #timer = 0;
  #board;
  #spotlight;

  /**
   * @param {Table} board
   * @param {Spotlight} spotlight
   */
  constructor(board, spotlight) {
    this.#board = board;
    this.#spotlight = spotlight;
    board.addEventListener("shown", () => this.#element.hidden || this.#place());
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {string} [aside]
   */
  show(label, text, aside = "") {
    clearTimeout(this.#timer);
    hush();
    for (const [part, words] of Object.entries({ label, text, aside })) {
      find(`#coach-note-${part}`).textContent = words;
    }
    this.#element.hidden = false;
    this.#place();
    announce(`${label}: ${text} ${aside}`.trim());
  }

  /** Say that the coach is at work, unless there is something better to say soon. */
  wait() {
    this.clear();
    this.#timer = setTimeout(() => this.show("Coach", "Thinking…"), PATIENCE_MS);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#element.hidden = true;
  }

  #place() {
    const [wide, narrow] = [false, true].map((squeezed) => this.#bestPlace(squeezed));
    const { x, y, squeezed } = narrow.cost < wide.cost / 2 ? narrow : wide;
    this.#element.classList.toggle("squeezed", squeezed);
    this.#element.style.translate = `${Math.round(x)}px ${y}px`;
  }

  /** @param {boolean} squeezed Narrow and tall, which fits beside a pyramid. */
  #bestPlace(squeezed) {
    this.#element.classList.toggle("squeezed", squeezed);
    const { clientWidth, clientHeight } = this.#board.element;
    const { offsetWidth: width, offsetHeight: height } = this.#element;
    const obstacles = [
      ...this.#spotlight.areas.map((area) => ({ area, cost: COST.marked })),
      ...[...this.#board.piles.values()].flatMap(({ cards, kind }) =>
        (kind === "column" ? cards : cards.slice(-1)).map(({ box, name }) => ({
          area: areaOf([box]),
          cost: name ? COST.faceUp : COST.faceDown,
        })),
      ),
    ];
    const right = clientWidth - width - MARGIN;
    let best = { x: MARGIN, y: MARGIN, cost: Infinity };
    for (const x of [(MARGIN + right) / 2, right, MARGIN]) {
      for (let y = clientHeight - height - MARGIN; y >= 0; y -= STRIDE) {
        const place = { x, y, width, height };
        const cost = obstacles.reduce((sum, each) => sum + each.cost * shared(each.area, place), 0);
        if (cost < best.cost) best = { x, y, cost };
      }
    }
    return { ...best, squeezed };
  }
}

/**
 * How much of an area, with a margin around it, lies under another.
 * @param {Area} area
 * @param {Area} cover
 */
function shared({ x, y, width, height }, cover) {
  const across =
    Math.min(x + width + MARGIN, cover.x + cover.width) - Math.max(x - MARGIN, cover.x);
  const down =
    Math.min(y + height + MARGIN, cover.y + cover.height) - Math.max(y - MARGIN, cover.y);
  return Math.max(0, across) * Math.max(0, down);
}
