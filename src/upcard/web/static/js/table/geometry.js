// What layouts are made from. All lengths are CSS pixels from the board's top left corner.

/** @import { Pile } from "../rules/piles.js" */
/** @import { Position } from "../rules/rules.js" */

/** A card's height over its width. */
export const TALL = 1.4;
const WIDEST_CARD = 240;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number}} Box A card's top left corner and width. */

/**
 * @typedef {object} Frame The room that a layout has, and how the player likes it used.
 * @property {number} width
 * @property {number} height
 * @property {number} strip How much of a card's top its index takes, as a share of its width.
 * @property {boolean} leftHanded
 */

/** @typedef {"column" | "place" | "stock" | "waste" | "home" | "cell"} Kind */

/**
 * @typedef {object} Spot Where a pile lies.
 * @property {Kind} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width Of its cards.
 * @property {Point[]} [offsets] Of each card from the corner. Without them the pile is squared.
 * @property {number} [layer] Piles in a higher layer overlap those in a lower one.
 */

/** @typedef {(frame: Frame, position: Position) => Record<string, Spot>} Layout */

/**
 * A phone on its side, where height is precious: piles go beside the columns, not above them.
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
  const gapShare = frame.width < 700 ? 0.05 : 0.12;
  const fitsAcross = frame.width / (across + gapShare * (across + 1));
  const width = Math.floor(Math.min(fitsAcross, frame.height / depth, WIDEST_CARD));
  const pitch = Math.min((frame.width - width * gapShare) / across, width * 1.28);
  const left = (frame.width - pitch * (across - 1) - width) / 2;
  return {
    width,
    height: width * TALL,
    pitch,
    margin: Math.max(5, width * 0.1),
    x: (/** @type {number} */ slot) => left + slot * pitch,
  };
}

/**
 * A column fanned down to the bottom of the frame. As it grows its fan tightens, and then its
 * cards shrink, so that the index of every face-up card always shows.
 * @param {Frame} frame
 * @param {Pile} pile
 * @param {Box} box
 * @returns {Spot}
 */
export function column(frame, { cards, down }, box) {
  const room = frame.height - box.y - 4;
  const showing = Math.max(0, cards.length - down - 1);
  const tight = { down: 0.05, up: frame.strip };
  const loose = isUpright(frame) ? { down: 0.2, up: 0.62 } : { down: 0.13, up: frame.strip + 0.06 };
  /** @param {{down: number, up: number}} steps */
  const depth = (steps) => TALL + down * steps.down + showing * steps.up;

  const width = Math.min(box.width, Math.floor(room / depth(tight)));
  const slack = Math.min(1, (room / width - depth(tight)) / (depth(loose) - depth(tight) || 1));
  const [downStep, upStep] = /** @type {const} */ (["down", "up"]).map(
    (face) => width * (tight[face] + slack * (loose[face] - tight[face])),
  );
  const offsets = cards.map((_, index) => ({
    x: 0,
    y: Math.min(index, down) * downStep + Math.max(0, index - down) * upStep,
  }));
  return { kind: "column", x: box.x + (box.width - width) / 2, y: box.y, width, offsets };
}

/**
 * Offsets that move along by `step` after every `group` cards.
 * @param {Pile} pile
 * @param {Point} step
 * @returns {Point[]}
 */
export function spread({ cards }, step, group = 1) {
  return cards.map((_, index) => {
    const steps = Math.floor(index / group);
    return { x: steps * step.x, y: steps * step.y };
  });
}

/**
 * A squared pile that looks as thick as it is.
 * @param {Pile} pile
 * @param {number} width
 */
export function thickness(pile, width) {
  const edge = Math.max(1, Math.round(width / 70));
  return spread(pile, { x: 0, y: -edge }, 6);
}

/**
 * The same piles on the other side of the table, fanned the other way.
 * @param {Frame} frame
 * @param {Record<string, Spot>} spots
 * @param {boolean} wanted
 * @returns {Record<string, Spot>}
 */
export function mirrored(frame, spots, wanted) {
  if (!wanted) return spots;
  return mapSpots(Object.keys(spots), (name) => {
    const spot = spots[name];
    const offsets = spot.offsets?.map(({ x, y }) => ({ x: -x, y }));
    return { ...spot, x: frame.width - spot.x - spot.width, offsets };
  });
}

/**
 * Whether a stock that is by custom on the left should move under a right thumb.
 * @param {Frame} frame
 */
export function forRightThumb(frame) {
  return !frame.leftHanded && Math.min(frame.width, frame.height) < 480;
}

/**
 * @param {string[]} names
 * @param {(name: string, index: number) => Spot} make
 * @returns {Record<string, Spot>}
 */
export function mapSpots(names, make) {
  return Object.fromEntries(names.map((name, index) => [name, make(name, index)]));
}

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
export function distanceTo(box, { x, y }) {
  const across = Math.max(box.x - x, 0, x - box.x - box.width);
  return Math.hypot(across, Math.max(box.y - y, 0, y - box.y - box.width * TALL));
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
