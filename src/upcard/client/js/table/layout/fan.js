// One column, fanned down the room that it has.

import { TALL } from "../geometry.js";
import { facesFor, INDEX, isUpright } from "./frame.js";

/** @import { Box, Spot } from "../geometry.js" */
/** @import { Scene } from "./groups.js" */

/** The strip of a face-up card that a finger can hit without care. */
const FINGER = 38;
/** The least that shows of a face-down card, in card widths. */
const EDGE = 0.06;
/** What must show of face-down cards for them to be counted. */
const COUNTABLE = 0.14;

/**
 * Room goes first to the indexes, then to counting the face-down cards, and then to the finger. As
 * the column grows its fan tightens, then its indexes get smaller, and last its cards, so that
 * every index always shows.
 * @param {Scene} scene
 * @param {string} name
 * @param {Box} box
 * @param {number} bottom
 * @returns {Spot}
 */
export function fan({ frame, plan, piles }, name, box, bottom) {
  const { cards, down } = piles[name];
  const room = bottom - box.y;
  const hidden = Math.min(down, Math.max(0, cards.length - 1));
  const showing = Math.max(0, cards.length - 1 - hidden);
  const faces = facesFor(frame, box.width);
  const widths = faces.map((face) => room / (TALL + hidden * EDGE + showing * INDEX[face].down));
  const face = faces.find((_, index) => widths[index] >= box.width) ?? faces[faces.length - 1];
  const width = Math.floor(Math.min(box.width, widths[faces.indexOf(face)]));

  const upright = isUpright(frame);
  // Columns that only ever shrink need keep no room in hand.
  const generous = plan.playsToWaste ? width * 1.05 : Math.min(room / 12, width * 1.2);
  const loose = Math.max(FINGER, width * (INDEX[face].down + 0.07), upright ? generous : 0);
  const spare = room - width * TALL;
  const left = (spare - hidden * COUNTABLE * width) / (showing || 1);
  const upStep = Math.min(loose, Math.max(INDEX[face].down * width, left));
  const looseDown = upright ? Math.max(width * 0.2, room / 26) : width * COUNTABLE;
  const downStep = Math.min(looseDown, (spare - showing * upStep) / (hidden || 1));
  const offsets = cards.map((_, index) => ({
    x: 0,
    y: Math.min(index, hidden) * downStep + Math.max(0, index - hidden) * upStep,
  }));
  return { kind: "column", face, x: box.x + (box.width - width) / 2, y: box.y, width, offsets };
}
