// The cards on the felt. The table knows no rules: it is shown a position, and animates the
// difference from the last one.

import { HOME } from "../rules/notation.js";
import { onSettingsChange, settings } from "../settings.js";
import { captionOf } from "./captions.js";
import { CardView, FLIGHT_MS } from "./card.js";
import { prepareArt } from "./deck.js";
import { cardBox } from "./geometry.js";
import { layOut, planOf } from "./layout/index.js";
import { onceMoving, paced } from "./motion.js";
import { PileView } from "./pile.js";

/** @import { Move } from "../rules/notation.js" */
/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Box, Spot } from "./geometry.js" */

/**
 * @typedef {object} Grip A card and all that lie on it; the pile itself when `size` is 0.
 * @property {string} pile
 * @property {number} size
 */

/** @typedef {"none" | "move" | "deal"} Motion */
/** @typedef {{card: CardView, from: Box, travels: boolean}} Flight */

const AIR_LAYER = 2000;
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
  #pack;
  #size;
  #takeOffs = 0;

  /**
   * Sends "shown" after each position that it draws.
   * @param {HTMLElement} element
   * @param {Game} game
   */
  constructor(element, game) {
    super();
    this.element = element;
    this.#pack = game.pack;
    this.plan = planOf(game);
    element.classList.toggle("fanned-waste", this.plan.waste > 1);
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
    const largePrint = settings.print === "large";
    const frame = { width, height, largePrint, leftHanded: settings.hand === "left" };
    const spots = layOut({ frame, plan: this.plan, piles: position.piles });
    // Every reading of the screen comes before any writing, so the browser lays out only once.
    const aloft = [...this.#cards.values()].filter((card) => card.aloft);
    const seen = new Map(aloft.map((card) => [card, card.seenAt(this.element)]));

    const flights = Object.entries(spots).flatMap(([name, spot]) =>
      this.#arrange(name, spot, position, motion, seen),
    );
    if (motion === "none") this.#dropAbsentCards();
    const animated = motion !== "none" && paced(1) > 0;
    const going = !animated ? [] : motion === "deal" ? this.#fromTheDealer() : flights;
    const travelling = new Set(going.filter(({ travels }) => travels).map(({ card }) => card));
    // Edge on, the cards that wait to be dealt are not drawn, and pile up no shadows.
    const turning = new Set([...travelling].filter((card) => motion === "deal" || !card.name));
    for (const pile of this.piles.values()) {
      const { cards, down } = position.piles[pile.name];
      for (const [index, card] of pile.cards.entries()) {
        // A card that is not known yet lies face down, and turns when it is shown with its name.
        const known = index >= down && cards[index].rank > 0;
        if (!known && motion !== "deal") turning.delete(card);
        card.turn(
          known ? cards[index].name : "",
          animated && !turning.has(card) ? paced(60) : null,
        );
      }
    }
    if (motion !== "none") this.#launch(going, motion, turning);
    for (const pile of this.piles.values()) pile.hideBuried();
    onceMoving(() => this.#caption());
    prepareArt(this.#pack, spots[this.plan.tableau[0]].face);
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
   * The pile that a move ends on. A move home ends on the foundation that fits its card.
   * @param {Move} move
   */
  landing({ source, target }) {
    if (target !== HOME || this.piles.has(HOME) || !this.position) return target;
    const { piles } = this.position;
    const card = piles[source].cards.at(-1);
    const own = this.plan.foundations.filter((name) => name[1] === card?.suit);
    /** @param {string} name */
    const fits = (name) => (piles[name].cards.at(-1)?.rank ?? 0) + 1 === card?.rank;
    return own.find(fits) ?? own[0];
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
    const elements = grips.flatMap((grip) =>
      grip.size ? this.cardsOf(grip).map((card) => card.element) : [this.pile(grip.pile).slot],
    );
    this.#markOnly(mark, elements);
  }

  /**
   * As `mark`, but for each grip's lowest card alone.
   * @param {string} mark
   * @param {Grip[]} grips
   */
  markCards(mark, grips) {
    const elements = grips.map((grip) => this.elementOf(grip));
    this.#markOnly(mark, elements);
  }

  /**
   * @param {string} mark
   * @param {Element[]} elements
   */
  #markOnly(mark, elements) {
    for (const marked of this.#marks.get(mark) ?? []) marked.classList.remove(mark);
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

  #caption() {
    const position = /** @type {Position} */ (this.position);
    for (const pile of this.piles.values()) {
      pile.caption(captionOf(this.plan, position, pile.kind));
      pile.showBase(position.base);
    }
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
      card.face = spot.face;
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

  /** A position that is being typed in gains and loses cards. */
  #dropAbsentCards() {
    const present = new Set([...this.piles.values()].flatMap(({ cards }) => cards));
    for (const [id, card] of this.#cards) {
      if (present.has(card)) continue;
      card.element.remove();
      this.#cards.delete(id);
    }
  }

  /** @param {number} id */
  #card(id) {
    const card = this.#cards.get(id) ?? new CardView();
    this.#cards.set(id, card);
    return card;
  }

  /**
   * @param {Flight[]} going
   * @param {"move" | "deal"} motion
   * @param {Set<CardView>} turning
   */
  #launch(going, motion, turning) {
    const travellers = going.filter((flight) => flight.travels);
    const { each, total } = STAGGER_MS[motion];
    const targets = [...new Set(travellers.map(({ card }) => this.pile(card.pile)))];
    const oneRun = targets.length === 1 && targets[0].kind === "column";
    const pause = oneRun ? 0 : paced(Math.min(each, total / travellers.length));
    const delays = new Map(travellers.map(({ card }, order) => [card, order * pause]));
    const span = paced(FLIGHT_MS) + Math.max(0, ...delays.values());
    if (!this.moving) this.#takeOffs = 0;
    for (const { card, from, travels } of going) {
      card.flyIn(from, {
        delay: delays.get(card) ?? 0,
        span,
        turns: turning.has(card),
        waitsInPlace: motion === "move" && targets.length === 1,
        layer: travels ? AIR_LAYER + this.#takeOffs++ : null,
        onLanding: () => this.pile(card.pile).hideBuried(),
      });
    }
  }

  /** @returns {Flight[]} Every card but the stock's, in dealing order. */
  #fromTheDealer() {
    const stock = [...this.piles.values()].find((pile) => pile.kind === "stock");
    return [...this.#cards]
      .sort(([first], [second]) => first - second)
      .filter(([, card]) => card.pile !== stock?.name)
      .map(([, card]) => {
        const { width } = card.box;
        const from = stock?.box ?? { x: (this.#size.width - width) / 2, y: -2 * width, width };
        return { card, from, travels: true };
      });
  }
}
