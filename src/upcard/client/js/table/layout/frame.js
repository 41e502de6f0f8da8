// The room that a layout has, and the size and face of the cards that suit it.

/** @import { Face } from "../geometry.js" */

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {boolean} largePrint
 * @property {boolean} leftHanded
 */

const WIDEST_CARD = 240;
/** Below this width, a classic card's rank is too small to read at a glance. */
const SMALL_CARD = 60;

/** How much of each face its rank and suit take, in card widths. art/deck.svg.jinja draws them. */
export const INDEX = {
  normal: { down: 0.33, across: 0.72 },
  large: { down: 0.42, across: 0.74 },
  small: { down: 0.53, across: 1 },
};

/**
 * A phone on its side, where height is precious: piles go beside the tableau, not above it.
 * @param {Frame} frame
 */
export function isLow({ width, height }) {
  return height < 460 && width > height * 1.3;
}

/** @param {Frame} frame */
export function isUpright({ width, height }) {
  return height > width;
}

/**
 * The largest cards of which `across` fit in a row, in a table `depth` card widths deep.
 * @param {Frame} frame
 * @param {number} across
 * @param {number} depth
 */
export function grid(frame, across, depth) {
  const gapShare = frame.width < 800 ? 0.05 : 0.12;
  const fitsAcross = frame.width / (across + gapShare * (across + 1));
  const width = Math.floor(Math.min(fitsAcross, frame.height / depth, WIDEST_CARD));
  const pitch = Math.min((frame.width - width * gapShare) / across, width * 1.28);
  const left = (frame.width - pitch * (across - 1) - width) / 2;
  return {
    width,
    pitch,
    left,
    margin: Math.max(5, width * 0.1),
    x: (/** @type {number} */ slot) => left + slot * pitch,
  };
}

/**
 * The faces that a card may wear, the most legible first. Where the tableau's cards are small,
 * the larger ones beside them keep to the same bold style.
 * @param {Frame} frame
 * @param {number} tableauWidth
 * @returns {Face[]}
 */
export function facesFor({ largePrint }, tableauWidth, width = tableauWidth) {
  if (tableauWidth >= SMALL_CARD) return [largePrint ? "large" : "normal"];
  /** @type {Face[]} */
  const faces = largePrint ? ["small", "large"] : ["small", "large", "normal"];
  return width < SMALL_CARD ? faces : faces.slice(1);
}
