import { KING } from "../../rules/cards.js";
import { COLUMNS } from "../../rules/spider.js";
import { column, grid, isLow, isUpright, mapSpots, mirrored, spread, TALL } from "../geometry.js";

/** @import { Layout } from "../geometry.js" */

/** @type {Layout} */
function railBeside(frame, { piles }) {
  const { width, height, margin, x } = grid(frame, COLUMNS.length + 1.25, 4.6);
  const homeY = margin + height + width * 0.5;
  const homeStep = Math.min(width * 0.4, (frame.height - homeY - height - margin) / 7);
  const railX = x(frame.leftHanded ? 0 : COLUMNS.length + 0.25);
  const stockFan = spread(piles.s, { x: 0, y: width * 0.07 }, COLUMNS.length);
  const homeFan = spread(piles.h, { x: 0, y: homeStep }, KING);
  return {
    ...mapSpots(COLUMNS, (name, index) =>
      column(frame, piles[name], { x: x(index + (frame.leftHanded ? 1.25 : 0)), y: margin, width }),
    ),
    s: { kind: "stock", x: railX, y: margin, width, offsets: stockFan },
    h: { kind: "home", x: railX, y: homeY, width, offsets: homeFan },
  };
}

/** @type {Layout} */
function rowAbove(frame, { piles }) {
  const { width, margin, x } = grid(frame, COLUMNS.length, 6.6);
  const small = Math.floor(width * (isUpright(frame) ? 1.3 : 0.66));
  const columnsY = small * TALL + 2.6 * margin;
  const stockFan = spread(piles.s, { x: small * 0.16, y: 0 }, COLUMNS.length);
  const stockX = x(COLUMNS.length - 1) + width - small;
  const homeStep = Math.min(small * 1.08, (stockX - x(0) - 1.9 * small) / 7);
  const homeFan = spread(piles.h, { x: homeStep, y: 0 }, KING);
  // The next deal stays in the corner, and the later ones peep out behind it.
  const behind = stockFan.map((offset) => ({ x: -offset.x, y: 0 })).reverse();
  return {
    ...mapSpots(COLUMNS, (name, index) =>
      column(frame, piles[name], { x: x(index), y: columnsY, width }),
    ),
    ...mirrored(
      frame,
      {
        s: { kind: "stock", x: stockX, y: margin, width: small, offsets: behind },
        h: { kind: "home", x: x(0), y: margin, width: small, offsets: homeFan },
      },
      frame.leftHanded,
    ),
  };
}

/** @type {Layout} */
export const spider = (frame, position) => (isLow(frame) ? railBeside : rowAbove)(frame, position);
