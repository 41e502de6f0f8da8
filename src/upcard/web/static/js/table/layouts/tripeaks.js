import { PLACES } from "../../rules/tripeaks.js";
import { grid, isUpright, mapSpots, mirrored, spread, TALL } from "../geometry.js";

/** @import { Layout } from "../geometry.js" */

/** Each row's places, in card pitches from the left. */
const ROWS = [
  [1.5, 4.5, 7.5],
  [1, 2, 4, 5, 7, 8],
  [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5],
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
];
const SEATS = ROWS.flatMap((slots, row) => slots.map((slot) => ({ slot, row })));

/** @type {Layout} */
export function tripeaks(frame, { piles }) {
  const upright = isUpright(frame);
  const cells = grid(frame, 10, 5.7);
  // Ten cards side by side are small on a phone, so there they overlap as far as indexes allow.
  const width = upright ? Math.floor(cells.width * 1.2) : cells.width;
  const pitch = upright ? (frame.width - width - 6) / 9 : Math.min(cells.pitch, width * 1.1);
  const left = (frame.width - 9 * pitch - width) / 2;
  const rowStep = width * (upright ? 1.12 : 0.72);
  const peaksHeight = 3 * rowStep + width * TALL;

  const room = frame.height - peaksHeight;
  const handWidth = Math.floor(Math.min(width * (upright ? 2.3 : 1.1), room / (TALL * 1.35)));
  const spare = room - handWidth * TALL;
  const handY = frame.height - handWidth * TALL - spare * (upright ? 0.18 : 0.36);
  const middle = frame.width / 2;
  const stockX = middle + handWidth * (upright ? 0.3 : 0.8);
  const fan = Math.min(handWidth * 0.1, (frame.width - stockX - handWidth - 10) / 22);
  // Edges closer than this blur together, so a tight fan shows one for every few cards.
  const group = Math.ceil(5 / fan);

  return {
    ...mapSpots(PLACES, (_, index) => ({
      kind: "place",
      x: left + SEATS[index].slot * pitch,
      y: spare * (upright ? 0.42 : 0.28) + SEATS[index].row * rowStep,
      width,
      layer: index,
    })),
    ...mirrored(
      frame,
      {
        w: { kind: "waste", x: stockX - handWidth * 1.3, y: handY, width: handWidth },
        s: {
          kind: "stock",
          x: stockX,
          y: handY,
          width: handWidth,
          // The top card stays put under the thumb, and the fan behind it shortens.
          offsets: spread(piles.s, { x: fan * group, y: 0 }, group).reverse(),
        },
      },
      frame.leftHanded,
    ),
  };
}
