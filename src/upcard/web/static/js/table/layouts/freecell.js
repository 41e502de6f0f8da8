import { HOMES } from "../../rules/foundations.js";
import { CELLS, COLUMNS } from "../../rules/freecell.js";
import { column, grid, isLow, mapSpots, mirrored, TALL } from "../geometry.js";

/** @import { Kind, Layout } from "../geometry.js" */

/** @type {Layout} */
export function freecell(frame, { piles }) {
  const low = isLow(frame);
  const { width, height, margin, x } = low ? grid(frame, 10.3, 4.6) : grid(frame, 8, 6.6);
  const railWidth = Math.floor(Math.min(width, (frame.height - 5 * margin) / (4 * TALL)));

  /**
   * Four piles down one side of a low table, or across half the top of any other.
   * @param {string[]} names
   * @param {Kind} kind
   * @param {0 | 1} side
   */
  const four = (names, kind, side) =>
    mapSpots(names, (_, index) =>
      low
        ? {
            kind,
            x: x(side * 9.3),
            y: margin + index * (railWidth * TALL + margin),
            width: railWidth,
          }
        : { kind, x: x(side * 4 + index), y: margin, width },
    );

  const [firstSlot, y] = low ? [1.15, margin] : [0, height + 3.2 * margin];
  return {
    ...mapSpots(COLUMNS, (name, index) =>
      column(frame, piles[name], { x: x(firstSlot + index), y, width }),
    ),
    ...mirrored(frame, { ...four(CELLS, "cell", 0), ...four(HOMES, "home", 1) }, frame.leftHanded),
  };
}
