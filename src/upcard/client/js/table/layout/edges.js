// The two places by the thumb: a tray along the foot of the table, and a rail down its side.

import { HOME } from "../../rules/notation.js";
import { TALL } from "../geometry.js";
import { isUpright } from "./frame.js";
import { lengthOf, lineUp, nearGroups, sideBySide } from "./groups.js";

/** @import { Group, Scene, Spots } from "./groups.js" */

/** Under the lowest cards, for their captions. */
const FOOT = 14;
const SIDE = 8;

/**
 * The stock and waste, or the cells, large and at the foot of the table.
 * @param {Scene} scene
 * @param {number} tableauWidth
 * @param {Group[]} far Piles for the other corner, which take what room is left.
 * @returns {{top: number, spots: Spots}}
 */
export function tray(scene, tableauWidth, far = []) {
  const { frame, plan } = scene;
  const near = nearGroups(scene, "x");
  if (!near.length) return { top: frame.height, spots: {} };
  const upright = isUpright(frame);
  const [length, farLength] = [lengthOf(near, "x"), lengthOf(far, "x")];
  const room = frame.width - 2 * SIDE;
  // Where every move ends on the waste, it is the middle of the game.
  const central = plan.playsToWaste;
  const growth = !upright ? 1.1 : central ? 2.3 : plan.cells.length ? 1.45 : 2;
  const wanted = upright ? frame.height * (central ? 0.16 : 0.125) : Infinity;
  const width = Math.floor(
    Math.min(wanted, tableauWidth * growth, room / (length + farLength * 0.7)),
  );
  const farWidth = Math.floor(Math.min(tableauWidth, (room - (length + 0.2) * width) / farLength));
  const lift = central && upright ? frame.height * 0.03 : 0;
  const top = frame.height - FOOT - lift - width * TALL;
  const outward = frame.leftHanded ? -1 : 1;
  const reach = central ? Math.min(room / 2, (length / 2 + 0.3) * width) : room / 2;
  const edge = { x: frame.width / 2 + outward * reach, y: top, width };
  const farEdge = {
    x: (frame.width - outward * room) / 2,
    y: top + (width - farWidth) * TALL,
    width: farWidth,
  };
  return {
    top,
    spots: {
      ...lineUp(scene, near, { axis: "x", edge, outward, tableauWidth }),
      ...lineUp(scene, far, {
        axis: "x",
        edge: farEdge,
        outward: outward > 0 ? -1 : 1,
        tableauWidth,
      }),
    },
  };
}

/**
 * Groups stacked up from the foot of the table, as large as its height allows.
 * @param {Scene} scene
 * @param {Group[]} groups
 * @param {{x: number, width: number}} lane
 */
export function rail(scene, groups, lane) {
  const bottom = scene.frame.height - FOOT;
  const width = Math.floor(Math.min(lane.width, (bottom - 4) / lengthOf(groups, "y")));
  const edge = { x: lane.x + (lane.width - width) / 2, y: bottom, width };
  return lineUp(scene, groups, { axis: "y", edge, outward: 1, tableauWidth: lane.width });
}

/**
 * @param {Scene} scene
 * @param {"x" | "y"} axis
 */
export function discard({ plan }, axis) {
  return plan.discard || plan.outranks ? [sideBySide([HOME], "home", axis)] : [];
}
