import { PLACES, ROWS, rowOf } from "../../rules/pyramid.js";
import { forRightThumb, grid, isUpright, mapSpots, mirrored, TALL } from "../geometry.js";

/** @import { Layout } from "../geometry.js" */

/** @type {Layout} */
export function pyramid(frame, { piles }) {
  const upright = isUpright(frame);
  const cells = upright ? grid(frame, ROWS, 8.2) : grid(frame, 9.6, 5.3);
  const { width, margin } = cells;
  const pitch = Math.min(cells.pitch, width * 1.1);
  const handWidth = upright ? Math.floor(width * 1.5) : width;
  const handY = upright ? frame.height - handWidth * TALL - 3 * margin : margin;
  const room = (upright ? handY - margin : frame.height) - 2 * margin - width * TALL;
  const rowStep = Math.min(room / (ROWS - 1), width * 0.95);
  const top = margin + (room - rowStep * (ROWS - 1)) / 2;
  const edge = upright ? 2 * margin : Math.max(margin, frame.width / 2 - 5.6 * pitch);
  const handPitch = handWidth * 1.1;
  const discardWidth = Math.floor(handWidth * 0.75);

  return {
    ...mapSpots(PLACES, (place, index) => {
      const row = rowOf(place);
      const fromMiddle = index - (row * (row + 1)) / 2 - row / 2;
      const x = (frame.width - width) / 2 + fromMiddle * pitch;
      return { kind: "place", x, y: top + row * rowStep, width, layer: row };
    }),
    ...mirrored(
      frame,
      {
        s: {
          kind: "stock",
          x: edge,
          y: handY,
          width: handWidth,
          // The card in play lies beside the rest, so that one tap draws and another pairs.
          offsets: piles.s.cards.map((_, at) => ({ x: at < piles.s.down ? 0 : handPitch, y: 0 })),
        },
        w: { kind: "waste", x: edge + 2.12 * handPitch, y: handY, width: handWidth },
        h: { kind: "home", x: frame.width - edge - discardWidth, y: handY, width: discardWidth },
      },
      forRightThumb(frame),
    ),
  };
}
