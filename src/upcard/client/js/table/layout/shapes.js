// Games whose cards overlap in a shape, such as peaks or a pyramid.

import { TALL } from "../geometry.js";
import { discard, rail, tray } from "./edges.js";
import { facesFor, grid, INDEX, isUpright } from "./frame.js";
import { nearGroups } from "./groups.js";

/** @import { Scene, Spots } from "./groups.js" */

/** Cards narrower than this overlap sideways, as far as their indexes allow, to be larger. */
const NARROW = 44;
/** From one row to the next, in card widths. */
const ROW_STEP = { least: 0.62, wide: 0.8, upright: 1.12 };
/** What a tray takes of a wide table's height, and a rail of its width, in card widths. */
const TRAY_DEPTH = 2.3;
const RAIL_WIDTH = 1.3;

/** @param {Scene} scene */
export function layShape(scene) {
  const { frame, plan } = scene;
  const { across, rows } = sizeOf(scene);
  const depth = TALL + (rows - 1) * ROW_STEP.least + 0.2;
  const below = grid(frame, across, depth + TRAY_DEPTH);
  const beside = grid(frame, across + 2 * RAIL_WIDTH, depth);

  if (isUpright(frame) || below.width >= beside.width) {
    const width = below.width < NARROW ? Math.floor(below.width * 1.2) : below.width;
    const { top, spots } = tray(scene, width, discard(scene, "x"));
    return { ...places(scene, width, top - below.margin), ...spots };
  }
  const { width, x } = beside;
  const lanes = [x(0), x(across + 2 * RAIL_WIDTH - 1)];
  const [far, near] = frame.leftHanded ? [...lanes].reverse() : lanes;
  return {
    ...places(scene, width, frame.height),
    ...rail(scene, nearGroups(scene, "y"), { x: near, width }),
    ...(plan.discard && rail(scene, discard(scene, "y"), { x: far, width })),
  };
}

/** @param {Scene} scene */
function sizeOf({ plan }) {
  const xs = plan.places.map((place) => place.x / 2);
  const left = Math.min(...xs);
  const rows = new Set(plan.places.map((place) => place.row)).size;
  return { left, across: Math.max(...xs) - left + 1, rows };
}

/**
 * The shape, in the middle of the room above `bottom`.
 * @param {Scene} scene
 * @param {number} width
 * @param {number} bottom
 * @returns {Spots}
 */
function places(scene, width, bottom) {
  const { frame, plan } = scene;
  const { left, across, rows } = sizeOf(scene);
  const pitch = Math.min(width * 1.1, (frame.width - width - 6) / (across - 1));
  const room = bottom - width * TALL;
  const loose = width * (isUpright(frame) ? ROW_STEP.upright : ROW_STEP.wide);
  const step = Math.min(loose, (room - 8) / (rows - 1));
  const corner = {
    x: (frame.width - width - pitch * (across - 1)) / 2,
    y: (room - step * (rows - 1)) / 2,
  };
  const faces = facesFor(frame, width);
  const face = faces.find((each) => INDEX[each].across * width <= pitch) ?? faces[0];
  return Object.fromEntries(
    plan.places.map(({ row, x }, index) => [
      plan.tableau[index],
      {
        kind: "place",
        face,
        x: corner.x + (x / 2 - left) * pitch,
        y: corner.y + row * step,
        width,
        layer: index,
      },
    ]),
  );
}
