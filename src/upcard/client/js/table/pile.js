// One pile on the table: its outline on the felt, its caption, and its cards in order.

import { element, setAttribute, setText } from "../dom.js";
import { cardFace } from "../i18n/cards.js";
import { ACE, RANKS } from "../rules/cards.js";
import { suitPicture } from "./deck.js";
import { cardBox } from "./geometry.js";

/** @import { CardView } from "./card.js" */
/** @import { Box, Kind, Point, Spot } from "./geometry.js" */

export class PileView {
  /** @type {CardView[]} */
  cards = [];
  /** @type {Box} */
  box = { x: 0, y: 0, width: 0 };
  slot = element("div", { class: "slot" });
  #caption = element("div", { class: "caption", "aria-hidden": "true" });
  /** @type {HTMLElement | null} On a foundation, the rank that starts it. */
  #base = null;
  /** @type {HTMLElement[]} */
  #outlines = [];

  /**
   * @param {string} name
   * @param {Kind} kind
   */
  constructor(name, kind) {
    this.name = name;
    this.kind = kind;
    const attributes = { class: "pile", "data-pile": name, "data-kind": kind };
    this.element = element("div", attributes, this.slot, this.#caption);
    if (kind === "home" && name.length > 1) {
      this.#base = element("b", { "aria-hidden": "true" });
      this.slot.append(this.#base, suitPicture(name[1]));
    }
  }

  /** The top card's place, or the pile's own while it is empty. */
  get topBox() {
    return this.cards.at(-1)?.box ?? this.box;
  }

  /**
   * @param {Spot} spot
   * @param {CardView[]} cards
   */
  arrange(spot, cards) {
    const box = cardBox(spot, -1);
    if (box.x !== this.box.x || box.y !== this.box.y || box.width !== this.box.width) {
      const { style } = this.element;
      [style.left, style.top] = [`${box.x}px`, `${box.y}px`];
      style.setProperty("--width", `${box.width}px`);
      this.#caption.style.setProperty("--middle", `${box.x + box.width / 2}px`);
      this.#outline(spot.outlines ?? []);
    }
    [this.box, this.cards] = [box, cards];
    /** @type {Element} */
    let previous = this.#caption;
    for (const card of cards) {
      if (previous.nextSibling !== card.element) previous.after(card.element);
      previous = card.element;
    }
  }

  /** @param {string} text */
  caption(text) {
    setText(this.#caption, text);
  }

  /** @param {number} rank */
  showBase(rank) {
    if (this.#base) setText(this.#base, rank === ACE ? "" : cardFace(RANKS[rank - 1]));
  }

  /** @param {Point[]} offsets */
  #outline(offsets) {
    for (const old of this.#outlines) old.remove();
    this.#outlines = offsets.map(({ x, y }) => {
      const outline = element("div", { class: "outline" });
      outline.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      return outline;
    });
    this.slot.after(...this.#outlines);
  }

  /** Spare the browser from painting cards, and piling up shadows, that nobody can see. */
  hideBuried() {
    let landedAbove = 0;
    let above = this.box;
    for (const card of [...this.cards].reverse()) {
      if (card.box.x !== above.x || card.box.y !== above.y) landedAbove = 0;
      above = card.box;
      const depth = card.aloft || !landedAbove ? null : landedAbove > 1 ? "deep" : "second";
      setAttribute(card.element, "data-buried", depth);
      if (!card.aloft) landedAbove += 1;
    }
  }
}
