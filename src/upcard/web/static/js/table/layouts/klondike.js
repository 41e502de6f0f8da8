import { HOMES } from "../../rules/foundations.js";
import { COLUMNS } from "../../rules/klondike.js";
import {
  column,
  forRightThumb,
  grid,
  isLow,
  mapSpots,
  mirrored,
  TALL,
  thickness,
} from "../geometry.js";

/** @import { Pile } from "../../rules/piles.js" */
/** @import { Layout, Point } from "../geometry.js" */

/** A sideways fan shows this share of each card's width: its rank and its suit. */
const INDEX_WIDTH = 0.72;

/**
 * Offsets that fan out a pile's top cards and leave the rest squared.
 * @param {Pile} pile
 * @param {number} showing
 * @param {Point} step
 */
function fanTop({ cards }, showing, step) {
  const squared = Math.max(0, cards.length - showing);
  return cards.map((_, index) => {
    const steps = Math.max(0, index - squared);
    return { x: steps * step.x, y: steps * step.y };
  });
}

/**
 * @param {number} draw
 * @returns {Layout}
 */
const railsBeside =
  (draw) =>
  (frame, { piles }) => {
    const { width, height, margin, x } = grid(frame, COLUMNS.length + 2.3, 4.6);
    const homeWidth = Math.floor(Math.min(width, (frame.height - 5 * margin) / (4 * TALL)));
    const fan = fanTop(piles.w, draw, { x: 0, y: width * (frame.strip + 0.1) });
    return {
      ...mapSpots(COLUMNS, (name, index) =>
        column(frame, piles[name], { x: x(index + 1.15), y: margin, width }),
      ),
      ...mirrored(
        frame,
        {
          s: { kind: "stock", x: x(0), y: frame.height - height - 2 * margin, width },
          w: { kind: "waste", x: x(0), y: 3 * margin, width, offsets: fan },
          ...mapSpots(HOMES, (_, index) => ({
            kind: "home",
            x: x(COLUMNS.length + 1.3) + width - homeWidth,
            y: margin + index * (homeWidth * TALL + margin),
            width: homeWidth,
          })),
        },
        forRightThumb(frame),
      ),
    };
  };

/**
 * @param {number} draw
 * @returns {Layout}
 */
const rowAbove =
  (draw) =>
  (frame, { piles }) => {
    const { width, height, pitch, margin, x } = grid(frame, COLUMNS.length, 6.2);
    const y = 1.5 * margin;
    const flip = forRightThumb(frame);
    const fanShare = 1 + (draw - 1) * INDEX_WIDTH;
    const wasteWidth = Math.floor(Math.min(width, (2 * pitch - 0.2 * width) / fanShare));
    return {
      ...mapSpots(COLUMNS, (name, index) =>
        column(frame, piles[name], { x: x(index), y: y + height + 2.4 * margin, width }),
      ),
      s: { kind: "stock", x: x(flip ? 6 : 0), y, width, offsets: thickness(piles.s, width) },
      w: {
        kind: "waste",
        x: flip ? x(5) + width - wasteWidth * fanShare : x(1),
        y: y + ((width - wasteWidth) * TALL) / 2,
        width: wasteWidth,
        offsets: fanTop(piles.w, draw, { x: wasteWidth * INDEX_WIDTH, y: 0 }),
      },
      ...mapSpots(HOMES, (_, index) => ({ kind: "home", x: x(index + (flip ? 0 : 3)), y, width })),
    };
  };

/**
 * @param {number} draw
 * @returns {Layout}
 */
export const klondike = (draw) => (frame, position) =>
  (isLow(frame) ? railsBeside : rowAbove)(draw)(frame, position);
