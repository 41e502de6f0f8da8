// Cards as rectangles. All lengths are CSS pixels from the felt's top left corner.

/** A card's height over its width. */
export const TALL = 1.4;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number}} Box A card's top left corner and width. */
/** @typedef {"column" | "place" | "stock" | "waste" | "home" | "cell" | "reserve"} Kind */
/** @typedef {"normal" | "large" | "small"} Face Classic, large print, or for small cards. */

/**
 * @typedef {object} Spot Where a pile lies.
 * @property {Kind} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width Of its cards.
 * @property {Face} face
 * @property {Point[]} [offsets] Of each card from the corner. Without them the pile is squared.
 * @property {Point[]} [outlines] Further places that the pile will fill.
 * @property {number} [layer] Piles in a higher layer overlap those in a lower one.
 */

/**
 * @param {Spot} spot
 * @param {number} index
 * @returns {Box}
 */
export function cardBox({ x, y, width, offsets }, index) {
  const offset = offsets?.[index] ?? { x: 0, y: 0 };
  return { x: Math.round(x + offset.x), y: Math.round(y + offset.y), width };
}

/**
 * How far a point is from a card: 0 when it is on it.
 * @param {Box} box
 * @param {Point} point
 */
export function distanceTo(box, { x, y }, height = box.width * TALL) {
  const across = Math.max(box.x - x, 0, x - box.x - box.width);
  return Math.hypot(across, Math.max(box.y - y, 0, y - box.y - height));
}

/**
 * The area that a card shares with another, whose height may be stretched.
 * @param {Box} card
 * @param {Box} box
 */
export function overlap(card, box, height = box.width * TALL) {
  const across = Math.min(card.x + card.width, box.x + box.width) - Math.max(card.x, box.x);
  const down = Math.min(card.y + card.width * TALL, box.y + height) - Math.max(card.y, box.y);
  return Math.max(0, across) * Math.max(0, down);
}
