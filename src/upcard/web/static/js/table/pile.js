// One pile on the table: its outline on the felt, its caption, and its cards in order.

import { element, setAttribute, setText } from "../dom.js";
import { suitPicture } from "./deck.js";
import { cardBox } from "./geometry.js";

/** @import { CardView } from "./card.js" */
/** @import { Box, Kind, Spot } from "./geometry.js" */

export class PileView {
  /** @type {CardView[]} */
  cards = [];
  /** @type {Box} */
  box = { x: 0, y: 0, width: 0 };
  slot = element("div", { class: "slot" });
  #caption = element("div", { class: "caption", "aria-hidden": "true" });

  /**
   * @param {string} name
   * @param {Kind} kind
   */
  constructor(name, kind) {
    this.name = name;
    this.kind = kind;
    const attributes = { class: "pile", "data-pile": name, "data-kind": kind };
    this.element = element("div", attributes, this.slot, this.#caption);
    if (kind === "home" && name.length > 1) this.slot.append(suitPicture(name[1]));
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

  /** Spare the browser from painting cards, and piling up shadows, that nobody can see. */
  hideBuried() {
    let landedAbove = 0;
    let above = this.box;
    for (const card of this.cards.toReversed()) {
      if (card.box.x !== above.x || card.box.y !== above.y) landedAbove = 0;
      above = card.box;
      const depth = card.aloft || !landedAbove ? null : landedAbove > 1 ? "deep" : "second";
      setAttribute(card.element, "data-buried", depth);
      if (!card.aloft) landedAbove += 1;
    }
  }
}
