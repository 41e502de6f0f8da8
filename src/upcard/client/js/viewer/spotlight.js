// Pointing out a move: its cards stay bright and get a ring, and an arrow shows where they go.

import { svgElement } from "../dom.js";
import { parseMove, STOCK } from "../rules/notation.js";
import { TALL } from "../table/geometry.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Position } from "../rules/rules.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Box } from "../table/geometry.js" */

/** @typedef {{better?: string, played?: string}} Marks A move to make, and one to avoid. */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {{elements: HTMLElement[], area: Area}} End Where a move starts or finishes. */

export class Spotlight {
  #drawing = svgElement("svg", { class: "spotlight", "aria-hidden": "true" });
  /** @type {Marks} */
  #marks = {};
  /** @type {Position | null} */
  #position = null;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.addEventListener("shown", () => this.#draw());
  }

  /**
   * Mark moves for as long as the table shows the position that it shows now.
   * @param {string} [better]
   * @param {string} [played]
   */
  show(better, played) {
    this.#marks = { better, played };
    this.#position = this.#table.position;
    this.#draw();
  }

  clear() {
    this.show();
  }

  #draw() {
    const table = this.#table;
    if (this.#position !== table.position) this.#marks = {};
    const { better, played } = this.#marks;
    if (!better && !played && !this.#drawing.isConnected) return;
    for (const lit of table.element.querySelectorAll("[data-hint]"))
      lit.removeAttribute("data-hint");
    table.element.classList.toggle("spotlit", Boolean(better));
    if (!better && !played) return this.#drawing.remove();

    const wrong = played ? this.#light(played, ["played", "played"]) : [];
    const right = better ? this.#light(better, ["source", "target"]) : [];
    this.#drawing.replaceChildren(...playedShapes(wrong, right), ...betterShapes(right));
    this.#drawing.style.setProperty("--width", `${(right[0] ?? wrong[0]).width}px`);
    table.element.append(this.#drawing);
  }

  /**
   * Keep a move's cards bright.
   * @param {string} text
   * @param {string[]} roles Of its two ends.
   * @returns {Area[]} Where it starts, and where it finishes unless it is a draw.
   */
  #light(text, roles) {
    const move = /** @type {Move} */ (parseMove(text));
    const ends = move.target
      ? [this.#end(move.source, -move.size), this.#end(this.#table.landing(move), -1)]
      : [this.#end(STOCK, 0, this.#position?.piles[STOCK].down)];
    return ends.map(({ elements, area }, index) => {
      for (const lit of elements) lit.dataset.hint = roles[index];
      return area;
    });
  }

  /**
   * A slice of a pile's cards, or its outline where that is empty.
   * @param {string} name
   * @param {number} first
   * @param {number} [last]
   * @returns {End}
   */
  #end(name, first, last) {
    const pile = this.#table.pile(name);
    const cards = pile.cards.slice(first, last);
    if (!cards.length) return { elements: [pile.slot], area: areaOf([pile.box]) };
    return {
      elements: cards.map((card) => card.element),
      area: areaOf(cards.map(({ box }) => box)),
    };
  }
}

/** @param {Area[]} ends */
function betterShapes([from, to]) {
  const source = from ? stroked(ring(from), "source-ring") : [];
  return to
    ? [...source, ...stroked(ring(to), "target-ring"), ...stroked(arrow(from, to), "arrow")]
    : source;
}

/**
 * A cross tells it from the better move without its colour.
 * @param {Area[]} ends
 * @param {Area[]} better If that moves the same card, the cross goes on the target.
 */
function playedShapes([from, to], [better]) {
  if (!from) return [];
  const crossed = to && better?.x === from.x && better.y === from.y ? to : from;
  return [...stroked(ring(crossed) + (to ? arrow(from, to) : ""), "played"), ...cross(crossed)];
}

/** @param {Area} area It goes on a dark disc, which shows against a card's back too. */
function cross({ x, y, width, height }) {
  const r = Math.min(width, height) * 0.26;
  const [cx, cy, arm] = [x + width / 2, y + height - r * 2.6, r * 0.4];
  const d = `M${cx - arm} ${cy - arm}L${cx + arm} ${cy + arm}M${cx + arm} ${cy - arm}L${cx - arm} ${cy + arm}`;
  return [
    svgElement("circle", { cx: `${cx}`, cy: `${cy}`, r: `${r}` }),
    svgElement("path", { d, class: "cross" }),
  ];
}

/**
 * The smallest area that holds these cards.
 * @param {Box[]} boxes
 * @returns {Area}
 */
function areaOf(boxes) {
  const [xs, ys] = [boxes.map((box) => box.x), boxes.map((box) => box.y)];
  const [x, y, { width }] = [Math.min(...xs), Math.min(...ys), boxes[0]];
  return { x, y, width: Math.max(...xs) - x + width, height: Math.max(...ys) - y + width * TALL };
}

/**
 * A bright line with a dark edge, which shows against both paper and felt.
 * @param {string} d
 * @param {string} role
 */
function stroked(d, role) {
  return ["edge", role].map((kind) => svgElement("path", { d, class: kind }));
}

/** @param {Area} area */
function ring({ x, y, width, height }) {
  const [gap, r] = [2, Math.min(width, height) * 0.1];
  const [across, down] = [width + 2 * (gap - r), height + 2 * (gap - r)];
  const corner = `a${r} ${r} 0 0 1`;
  return `M${x - gap + r} ${y - gap}h${across}${corner} ${r} ${r}v${down}${corner} ${-r} ${r}
    h${-across}${corner} ${-r} ${-r}v${-down}${corner} ${r} ${-r}z`;
}

/**
 * A curved arrow between the lower parts of two cards, clear of their indexes.
 * @param {Area} from
 * @param {Area} to
 */
function arrow(from, to) {
  const [start, end] = [from, to].map(({ x, y, width, height }) => ({
    x: x + width / 2,
    y: y + height - width * 0.45,
  }));
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const sag = dx < 0 ? -0.16 : 0.16;
  const bend = { x: start.x + dx / 2 - dy * sag, y: start.y + dy / 2 + dx * sag };
  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const length = 7 + Math.min(from.width, to.width) * 0.13;
  const [left, right] = [heading - 0.55, heading + 0.55].map(
    (angle) => `${end.x - length * Math.cos(angle)} ${end.y - length * Math.sin(angle)}`,
  );
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}M${left}L${end.x} ${end.y} ${right}`;
}
