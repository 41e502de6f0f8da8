// The cards on the felt. The board knows no rules: it is shown a position, and animates the
// difference from the last one.

import { onSettingsChange, settings } from "../settings.js";
import { CardView } from "./card.js";
import { cardBox, distanceTo } from "./geometry.js";
import { paced } from "./motion.js";
import { PileView } from "./pile.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Box, Layout, Point, Spot } from "./geometry.js" */

/**
 * @typedef {object} Grip A card and all that lie on it; the pile itself when `size` is 0.
 * @property {string} pile
 * @property {number} size
 */

/** @typedef {"none" | "move" | "deal"} Motion */
/** @typedef {{card: CardView, from: Box, travels: boolean}} Flight */

const AIR_LAYER = 2000;
/** How far beside a card a finger may land and still mean it. */
const REACH = 14;
/** The pause between cards that set off together, and the most that all the pauses may take. */
const STAGGER_MS = { move: { each: 30, total: 360 }, deal: { each: 22, total: 620 } };

export class Table extends EventTarget {
  /** @type {Map<string, PileView>} */
  piles = new Map();
  /** @type {Position | null} */
  position = null;
  /** @type {Map<number, CardView>} */
  #cards = new Map();
  /** @type {Map<string, Element[]>} */
  #marks = new Map();
  #size;
  #takeOffs = 0;
  #layout;

  /**
   * Sends "shown" after each position that it draws.
   * @param {HTMLElement} element
   * @param {Layout} layout
   */
  constructor(element, layout) {
    super();
    this.element = element;
    this.#layout = layout;
    this.#size = element.getBoundingClientRect();
    new ResizeObserver(() => this.#resize()).observe(element);
    onSettingsChange(() => this.redraw("none"));
  }

  /** @param {Motion} motion */
  redraw(motion) {
    if (this.position) this.show(this.position, motion);
  }

  /**
   * @param {Position} position
   * @param {Motion} motion
   */
  show(position, motion) {
    this.position = position;
    const { width, height } = this.#size;
    const strip = settings.print === "large" ? 0.42 : 0.33;
    const frame = { width, height, strip, leftHanded: settings.hand === "left" };
    const spots = this.#layout(frame, position);
    // Every reading of the screen comes before any writing, so the browser lays out only once.
    const aloft = [...this.#cards.values()].filter((card) => card.aloft);
    const seen = new Map(aloft.map((card) => [card, card.seenAt(this.element)]));

    const flights = Object.entries(spots).flatMap(([name, spot]) =>
      this.#arrange(name, spot, position, motion, seen),
    );
    const delays = motion === "none" ? new Map() : this.#launch(flights, motion);
    for (const pile of this.piles.values()) {
      const { cards, down } = position.piles[pile.name];
      const hidden = pile.kind === "place" && settings.openPeaks ? 0 : down;
      for (const [index, card] of pile.cards.entries()) {
        const delay = motion === "none" ? null : (delays.get(card) ?? paced(60));
        card.turn(index < hidden ? "" : cards[index].name, delay);
      }
      pile.hideBuried();
    }
    this.dispatchEvent(new Event("shown"));
  }

  /** @param {string} name */
  pile(name) {
    const pile = this.piles.get(name);
    if (!pile) throw new Error(`The table has no pile ${name}`);
    return pile;
  }

  /** @param {Grip} grip */
  cardsOf({ pile, size }) {
    return size ? this.pile(pile).cards.slice(-size) : [];
  }

  /**
   * The element that stands for a grip: its lowest card, or the pile's outline.
   * @param {Grip} grip
   */
  elementOf(grip) {
    return this.cardsOf(grip)[0]?.element ?? this.pile(grip.pile).slot;
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Grip | null}
   */
  gripOf(target) {
    const name = target instanceof Element && target.closest(".pile")?.getAttribute("data-pile");
    if (!name) return null;
    const { cards } = this.pile(name);
    const index = cards.findIndex((card) => card.element.contains(target));
    return { pile: name, size: index < 0 ? 0 : cards.length - index };
  }

  /**
   * What lies at a point, or nearest within reach, once every card has landed.
   * @param {Point} point
   * @returns {Grip | null}
   */
  gripAt(point) {
    let [nearest, found] = [REACH, /** @type {Grip | null} */ (null)];
    for (const { name, kind, box, cards } of this.piles.values()) {
      const boxes = [kind === "place" ? null : box, ...cards.map((card) => card.box)];
      for (const [index, candidate] of boxes.entries()) {
        const distance = candidate ? distanceTo(candidate, point) : Infinity;
        if (distance > nearest) continue;
        [nearest, found] = [distance, { pile: name, size: index && boxes.length - index }];
      }
    }
    return found;
  }

  get moving() {
    return [...this.#cards.values()].some((card) => card.aloft);
  }

  /**
   * Give a class to these cards and outlines, and take it from all others.
   * @param {string} mark
   * @param {Grip[]} grips
   */
  mark(mark, grips = []) {
    for (const marked of this.#marks.get(mark) ?? []) marked.classList.remove(mark);
    const elements = grips.flatMap((grip) =>
      grip.size ? this.cardsOf(grip).map((card) => card.element) : [this.pile(grip.pile).slot],
    );
    for (const marked of elements) marked.classList.add(mark);
    this.#marks.set(mark, elements);
  }

  /**
   * A pile's top card, or its outline while it is empty.
   * @param {string} pile
   * @returns {Grip}
   */
  topOf(pile) {
    return { pile, size: Math.min(1, this.pile(pile).cards.length) };
  }

  #resize() {
    const size = this.element.getBoundingClientRect();
    if (size.width === this.#size.width && size.height === this.#size.height) return;
    this.#size = size;
    this.redraw("none");
  }

  /**
   * Put one pile's cards in their places.
   * @param {string} name
   * @param {Spot} spot
   * @param {Position} position
   * @param {Motion} motion
   * @param {Map<CardView, Box>} seen
   * @returns {Flight[]} The cards that were somewhere else.
   */
  #arrange(name, spot, position, motion, seen) {
    if (!this.piles.has(name)) {
      this.piles.set(name, new PileView(name, spot.kind));
      this.element.append(this.pile(name).element);
    }
    const pile = this.pile(name);
    const cards = position.piles[name].cards.map(({ id }) => this.#card(id));
    const shifted = pile.box;
    pile.arrange(spot, cards);
    const steady = motion === "move" && shifted.x === pile.box.x && shifted.y === pile.box.y;

    return cards.flatMap((card, index) => {
      const box = cardBox(spot, index);
      const from = seen.get(card) ?? card.box;
      const travels = card.pile !== name || card.carried;
      const stays = box.x === card.box.x && box.y === card.box.y && box.width === card.box.width;
      if (steady && stays && !travels && card.index === index) return [];
      [card.pile, card.index] = [name, index];
      card.put(box, pile.box, 1 + (spot.layer ?? 0) + index);
      const airborne = travels || seen.has(card);
      return airborne || !card.buried ? [{ card, from, travels: airborne }] : [];
    });
  }

  /** @param {number} id */
  #card(id) {
    const card = this.#cards.get(id) ?? new CardView();
    this.#cards.set(id, card);
    return card;
  }

  /**
   * @param {Flight[]} flights
   * @param {"move" | "deal"} motion
   * @returns {Map<CardView, number>} When each card sets off.
   */
  #launch(flights, motion) {
    const going = motion === "deal" ? this.#fromTheDealer() : flights;
    const travellers = going.filter((flight) => flight.travels);
    const { each, total } = STAGGER_MS[motion];
    const targets = [...new Set(travellers.map(({ card }) => this.pile(card.pile)))];
    const oneRun = targets.length === 1 && targets[0].kind === "column";
    const pause = oneRun ? 0 : paced(Math.min(each, total / travellers.length));
    const delays = new Map(travellers.map(({ card }, order) => [card, order * pause]));
    if (!this.moving) this.#takeOffs = 0;
    for (const { card, from, travels } of going) {
      const delay = delays.get(card) ?? 0;
      card.flyIn(from, {
        delay,
        waitsInPlace: motion === "move" && targets.length === 1,
        layer: travels ? AIR_LAYER + this.#takeOffs++ : null,
        onLanding: () => this.pile(card.pile).hideBuried(),
      });
    }
    return delays;
  }

  /** @returns {Flight[]} Every card but the stock's, face down and in dealing order. */
  #fromTheDealer() {
    const stock = [...this.piles.values()].find((pile) => pile.kind === "stock");
    return [...this.#cards]
      .sort(([first], [second]) => first - second)
      .filter(([, card]) => card.pile !== stock?.name)
      .map(([, card]) => {
        const { width } = card.box;
        card.turn("", null);
        const from = stock?.box ?? { x: (this.#size.width - width) / 2, y: -2 * width, width };
        return { card, from, travels: true };
      });
  }
}
