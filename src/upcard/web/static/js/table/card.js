// One card on the table. Its element is always where the card belongs; an animation only shows
// it arriving, so nothing ever waits for one.

import { element, setAttribute } from "../dom.js";
import { artOf, cardPicture } from "./deck.js";
import { paced } from "./motion.js";

/** @import { Box, Point } from "./geometry.js" */

const FLIGHT_MS = 240;
const FLIP_MS = 220;
const GLIDE = "cubic-bezier(0.25, 0.8, 0.3, 1)";

export class CardView {
  #picture = cardPicture("");
  element = element("div", { class: "card", "data-card": "" }, this.#picture);
  pile = "";
  index = 0;
  /** @type {Box} */
  box = { x: 0, y: 0, width: 0 };
  /** @type {Point} The corner of its pile, which its transform is measured from. */
  #origin = { x: 0, y: 0 };
  #layer = 0;
  /** The layer that it had before it was last put down, which it keeps until it takes off. */
  #formerLayer = "";
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Box | null} Where the player's hand has it. */
  #carried = null;

  /** Whether it is drawn anywhere but in its place. */
  get aloft() {
    return this.#flight !== null || this.#carried !== null;
  }

  get name() {
    return this.element.dataset.card ?? "";
  }

  /**
   * Where it is drawn at this moment.
   * @param {DOMRect} board
   * @returns {Box}
   */
  seenAt(board) {
    if (!this.#flight) return this.#carried ?? this.box;
    const { x, y, width } = this.element.getBoundingClientRect();
    return { x: x - board.x, y: y - board.y, width };
  }

  /**
   * @param {Box} box
   * @param {Point} origin
   * @param {number} layer
   */
  put(box, origin, layer) {
    this.#flight?.cancel();
    [this.#flight, this.#carried] = [null, null];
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
    this.#flight?.cancel();
    [this.#flight, this.#carried] = [null, box];
    this.#draw(box, layer);
    this.element.classList.add("carried");
  }

  /**
   * Show it arriving in its place.
   * @param {Box} from
   * @param {{delay: number, layer: number | null, onLanding: () => void}} flight
   */
  flyIn(from, { delay, layer, onLanding }) {
    const distance = Math.hypot(from.x - this.box.x, from.y - this.box.y);
    const duration = paced(FLIGHT_MS + Math.min(120, distance / 6));
    if (!duration) return;
    const transform = [this.#transform(from), this.#transform(this.box)];
    this.#flight = this.element.animate(
      { transform },
      { duration, delay, easing: GLIDE, fill: "backwards" },
    );
    if (layer !== null) this.#riseAtTakeOff(layer, delay);
    this.#flight.onfinish = ({ target }) => {
      if (target !== this.#flight) return;
      this.#flight = null;
      this.element.style.zIndex = String(this.#layer);
      onLanding();
    };
  }

  /**
   * Show a face, or the back for no name. A face-down card holds no trace of what it is.
   * @param {string} name
   * @param {number | null} delay Null for no flip.
   */
  turn(name, delay) {
    const turning = name !== this.name;
    setAttribute(this.element, "data-card", name);
    setAttribute(/** @type {Element} */ (this.#picture.firstChild), "href", artOf(name));
    if (!turning) return;
    for (const flip of this.#picture.getAnimations()) flip.cancel();
    this.#picture.nextSibling?.remove();
    const duration = paced(FLIP_MS);
    if (delay === null || !duration || !name) return;

    const back = this.element.appendChild(cardPicture(""));
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration, delay, fill: "both" };
    const [flat, edgeOn] = ["scaleX(1)", "scaleX(0)"];
    this.#picture.animate({ transform: [edgeOn, edgeOn, flat] }, { ...timing, fill: "backwards" });
    back.animate({ transform: [flat, edgeOn, edgeOn] }, timing).onfinish = () => back.remove();
  }

  /**
   * @param {number} layer
   * @param {number} delay
   */
  #riseAtTakeOff(layer, delay) {
    const flight = this.#flight;
    const { style } = this.element;
    style.zIndex = delay ? this.#formerLayer : String(layer);
    setTimeout(() => {
      if (this.#flight === flight) style.zIndex = String(layer);
    }, delay);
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
  #transform({ x, y, width }) {
    const shift = `translate(${x - this.#origin.x}px, ${y - this.#origin.y}px)`;
    return width === this.box.width ? shift : `${shift} scale(${width / this.box.width})`;
  }
}
