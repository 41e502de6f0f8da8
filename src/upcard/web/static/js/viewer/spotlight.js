// Pointing out a move: its cards stay bright and get a ring, and an arrow shows where they go.

import { svgElement } from "../dom.js";
import { parseMove, STOCK } from "../rules/notation.js";
import { TALL } from "../table/geometry.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Position } from "../rules/rules.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Box } from "../table/geometry.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {{elements: HTMLElement[], area: Area}} End Where a move starts or finishes. */

export class Spotlight {
  #drawing = svgElement("svg", { class: "spotlight", "aria-hidden": "true" });
  /** @type {{move: Move, withTarget: boolean, position: Position | null} | null} */
  #shown = null;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.addEventListener("shown", () => this.#draw());
  }

  /**
   * Mark a move for as long as the table shows the position that it shows now.
   * @param {string} move
   * @param {boolean} [withTarget]
   */
  show(move, withTarget = true) {
    const { position } = this.#table;
    this.#shown = { move: /** @type {Move} */ (parseMove(move)), withTarget, position };
    this.#draw();
  }

  clear() {
    this.#shown = null;
    this.#draw();
  }

  #draw() {
    const table = this.#table;
    if (this.#shown?.position !== table.position) this.#shown = null;
    if (!this.#shown && !this.#drawing.isConnected) return;
    for (const lit of table.element.querySelectorAll("[data-hint]"))
      lit.removeAttribute("data-hint");
    table.element.classList.toggle("spotlit", this.#shown !== null);
    if (!this.#shown) return this.#drawing.remove();

    const ends = this.#ends().slice(0, this.#shown.withTarget ? 2 : 1);
    const shapes = ends.flatMap(({ elements, area }, index) => {
      const role = index ? "target" : "source";
      for (const lit of elements) lit.dataset.hint = role;
      return stroked(ring(area), `${role}-ring`);
    });
    if (ends.length > 1) shapes.push(...stroked(arrow(ends[0].area, ends[1].area), "arrow"));
    this.#drawing.replaceChildren(...shapes);
    this.#drawing.style.setProperty(
      "--width",
      `${table.pile(this.#shown.move.source).box.width}px`,
    );
    table.element.append(this.#drawing);
  }

  /** @returns {End[]} */
  #ends() {
    if (!this.#shown?.position) return [];
    const table = this.#table;
    const { piles } = this.#shown.position;
    const { source, target, size } = this.#shown.move;
    if (!target) return [this.#end(STOCK, 0, piles[STOCK].down)];
    return [this.#end(source, -size), this.#end(table.landing(this.#shown.move), -1)];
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
