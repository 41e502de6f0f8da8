// One card on the table. Its element is always where the card belongs; an animation only shows
// it arriving, so nothing ever waits for one.

import { element } from "../dom.js";
import { artOf, cardPicture } from "./deck.js";
import { TALL } from "./geometry.js";
import { paced } from "./motion.js";

/** @import { Box, Face, Point } from "./geometry.js" */

export const FLIGHT_MS = 290;
const FLIP_MS = 220;
const GLIDE = "cubic-bezier(0.25, 0.8, 0.3, 1)";

export class CardView {
  #picture = cardPicture("");
  element = element("div", { class: "card", "data-card": "" }, this.#picture);
  /** Empty while it is face down. */
  name = "";
  /** @type {Face} */
  face = "normal";
  pile = "";
  index = 0;
  /** @type {Box} */
  box = { x: 0, y: 0, width: 0 };
  /** @type {Point} The corner of its pile, which its transform is measured from. */
  #origin = { x: 0, y: 0 };
  #art = artOf("");
  /** @type {Animation | null} */
  #flip = null;
  #layer = 0;
  /** The layer that it had before it was last put down, which it keeps until it takes off. */
  #formerLayer = "";
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Box | null} Where the player has dragged it. */
  #carried = null;

  /** Whether it is drawn anywhere but in its place. */
  get aloft() {
    return this.#flight !== null || this.#carried !== null;
  }

  get carried() {
    return this.#carried !== null;
  }

  /** Whether another card hides it wholly. */
  get buried() {
    return this.element.hasAttribute("data-buried");
  }

  /**
   * Where it is drawn at this moment.
   * @param {HTMLElement} felt
   * @returns {Box}
   */
  seenAt(felt) {
    if (!this.#flight) return this.#carried ?? this.box;
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const corner = felt.getBoundingClientRect();
    // Its height tells its size, because a card that is turning is narrower than it is.
    const size = height / TALL;
    return { x: x - corner.x + (width - size) / 2, y: y - corner.y, width: size };
  }

  /**
   * @param {Box} box
   * @param {Point} origin
   * @param {number} layer
   */
  put(box, origin, layer) {
    this.#halt();
    this.#carried = null;
    this.#formerLayer = this.element.style.zIndex;
    [this.box, this.#origin, this.#layer] = [box, origin, layer];
    this.#draw(box, layer);
    this.element.classList.remove("carried");
  }

  /**
   * @param {Box} box
   * @param {number} layer
   */
  carry(box, layer) {
    this.#halt();
    this.#carried = box;
    this.#draw(box, layer);
    this.element.classList.add("carried");
  }

  /**
   * Show it arriving in its place. Cards that set off in turn still finish together, so that
   * the browser has nothing to paint again until they have all landed.
   * @param {Box} from
   * @param {object} flight
   * @param {number} flight.delay
   * @param {number} flight.span From now until the last card lands.
   * @param {number | null} flight.layer Null for a card that only shifts within its pile.
   * @param {boolean} flight.waitsInPlace Whether it keeps its old layer until it takes off.
   * @param {boolean} flight.turns Whether it sets off edge on, and opens on the way.
   * @param {() => void} flight.onLanding
   */
  flyIn(from, { delay, span, layer, waitsInPlace, turns, onLanding }) {
    const { style } = this.element;
    const start = this.#transform(from, turns);
    const end = this.#transform(this.box);
    const duration = span - delay;
    const keyframes = [
      { transform: start, easing: GLIDE },
      { transform: end, offset: Math.min(1, paced(FLIGHT_MS) / duration) },
      { transform: end },
    ];
    const flight = this.element.animate(keyframes, { delay, duration, fill: "backwards" });
    this.#flight = flight;
    const rise = () => {
      if (this.#flight === flight && layer !== null) style.zIndex = String(layer);
    };
    if (waitsInPlace && delay) {
      style.zIndex = this.#formerLayer;
      setTimeout(rise, delay);
    } else rise();
    flight.onfinish = () => {
      if (this.#flight !== flight) return;
      this.#flight = null;
      style.zIndex = String(this.#layer);
      onLanding();
    };
  }

  /**
   * Show a face, or the back for no name. A face-down card holds no trace of what it is.
   * @param {string} name
   * @param {number | null} delay Null for no flip.
   */
  turn(name, delay) {
    if (name === this.name) return this.#flip ? undefined : this.#paint();
    this.#endFlip();
    this.name = this.element.dataset.card = name;
    const duration = paced(FLIP_MS) / 2;
    if (delay === null || !duration || !name) return this.#paint();

    const [flat, edgeOn] = ["scaleX(1)", "scaleX(0)"];
    this.element.classList.add("turning");
    this.#flip = this.#picture.animate(
      { transform: [flat, edgeOn] },
      { duration, delay, fill: "both" },
    );
    this.#flip.onfinish = () => {
      this.#flip?.cancel();
      this.#paint();
      this.#flip = this.#picture.animate({ transform: [edgeOn, flat] }, { duration });
      this.#flip.onfinish = () => this.#endFlip();
    };
  }

  #halt() {
    this.#flight?.cancel();
    this.#flight = null;
    this.#endFlip();
  }

  #paint() {
    const art = artOf(this.name, this.face);
    if (art !== this.#art) this.#picture.src = art;
    this.#art = art;
  }

  #endFlip() {
    if (!this.#flip) return;
    this.#flip.onfinish = null;
    this.#flip.cancel();
    this.#flip = null;
    this.element.classList.remove("turning");
    this.#paint();
  }

  shake() {
    const translate = ["0", "-5px", "5px", "-3px", "2px", "0"];
    this.element.animate({ translate }, { duration: paced(280) });
  }

  /**
   * @param {Box} box
   * @param {number} layer
   */
  #draw(box, layer) {
    const { style } = this.element;
    style.width = `${this.box.width}px`;
    style.transform = this.#transform(box);
    style.zIndex = String(layer);
  }

  /** @param {Box} box */
  #transform({ x, y, width }, edgeOn = false) {
    const scale = width / this.box.width;
    const left = x - this.#origin.x + (edgeOn ? width / 2 : 0);
    return `translate(${left}px, ${y - this.#origin.y}px) scale(${edgeOn ? 0 : scale}, ${scale})`;
  }
}
