// Games of columns, on each shape of screen.

import { RESERVE } from "../../rules/notation.js";
import { TALL } from "../geometry.js";
import { rail, tray } from "./edges.js";
import { fan } from "./fan.js";
import { facesFor, grid, isLow, isUpright } from "./frame.js";
import { finishedRuns, lengthOf, lineUp, nearGroups, sideBySide, thickness } from "./groups.js";

/** @import { Group, Scene, Spots } from "./groups.js" */
/** @import { Plan } from "./plan.js" */

/** Between the tableau and what stands beside it, in card pitches. */
const AISLE = 0.2;
/** How wide the cards at home may grow on a tall phone. */
const ROOMY_HOME = 56;
const PILES_IN_A_LANE = 4;

/** @param {Scene} scene */
export function layColumns(scene) {
  const { frame, plan } = scene;
  if (isLow(frame)) return withRails(scene, 4.6);
  if (isUpright(frame) || plan.playsToWaste) return withTray(scene);
  // Foundations alone are not worth a row of their own.
  return nearGroups(scene, "x").length ? withTopRow(scene) : withRails(scene, 6.6);
}

/**
 * The tableau's width in card pitches. A reserve stands beside the columns.
 * @param {Plan} plan
 */
function acrossOf({ tableau, reserve }) {
  return tableau.length + (reserve ? 1 + AISLE : 0);
}

/**
 * @param {Scene} scene
 * @param {{x: (slot: number) => number, width: number}} slots
 * @param {number} y
 * @param {number} bottom
 * @returns {Spots}
 */
function tableau(scene, { x, width }, y, bottom) {
  const { frame, plan, piles } = scene;
  const first = acrossOf(plan) - plan.tableau.length;
  const spots = Object.fromEntries(
    plan.tableau.map((name, at) => [
      name,
      fan(scene, name, { x: x(first + at), y, width }, bottom),
    ]),
  );
  if (!plan.reserve) return spots;
  const [face] = facesFor(frame, width);
  const offsets = thickness(piles[RESERVE], width);
  return { ...spots, [RESERVE]: { kind: "reserve", face, x: x(0), y, width, offsets } };
}

/**
 * The foundations or the finished runs, in a row.
 * @param {Scene} scene
 * @param {number} pitch In card widths.
 * @returns {Group[]}
 */
function homeRow(scene, pitch) {
  const { foundations, runs } = scene.plan;
  if (runs) return [finishedRuns(scene, "x", pitch)];
  return foundations.length ? [sideBySide(foundations, "home", "x", pitch - 1)] : [];
}

/**
 * Upright: home above the columns, and the piles in use below them, by the thumb.
 * @param {Scene} scene
 */
function withTray(scene) {
  const { frame, plan } = scene;
  const across = acrossOf(plan);
  const slots = grid(frame, across, plan.playsToWaste ? 5.4 : 8.2);
  const { width, pitch, margin, x } = slots;
  const tall = frame.height > frame.width * 1.5;
  // Finished runs are never touched, so on a short screen they give up their row.
  const runsBelow = plan.runs > 0 && !tall;
  const home = runsBelow ? [] : homeRow(scene, pitch / width);
  const { top, spots } = tray(scene, width, runsBelow ? [finishedRuns(scene, "x", 0.72)] : []);

  const length = lengthOf(home, "x");
  const grown = Math.min(ROOMY_HOME, (frame.width - 2 * margin) / length);
  const homeWidth = tall ? Math.max(width, Math.floor(grown)) : width;
  const middle = (x(across - plan.tableau.length) + x(across - 1) + width) / 2;
  const edge = { x: middle - (length * homeWidth) / 2, y: tall ? margin : 2, width: homeWidth };
  const underHome = edge.y + homeWidth * TALL + margin * (tall ? 4 : 2);
  // Columns that only ever shrink can start in the middle of their room.
  const alone = plan.playsToWaste ? Math.max(margin, (top - width * 6) / 2) : margin;
  return {
    ...tableau(scene, slots, home.length ? underHome : alone, top - 2 * margin),
    ...spots,
    ...lineUp(scene, home, { axis: "x", edge, outward: -1, tableauWidth: width }),
  };
}

/**
 * A wide screen has the customary table: one row of piles above the columns.
 * @param {Scene} scene
 */
function withTopRow(scene) {
  const { frame, plan } = scene;
  const slots = grid(frame, acrossOf(plan), 6.6);
  const { margin, left } = slots;
  /** @param {number} pitch */
  const rowAt = (pitch) => {
    const [near, home] = [nearGroups(scene, "x", pitch - 1), homeRow(scene, pitch)];
    return { near, home, length: lengthOf(near, "x") + pitch - 1 + lengthOf(home, "x") };
  };
  // The row lines up with the columns, unless it has more piles than they do.
  const aligned = rowAt(slots.pitch / slots.width);
  const fits = aligned.length * slots.width <= frame.width - 2 * left + 1;
  const { near, home, length: tight } = fits ? aligned : rowAt(1.08);
  const length = fits ? tight : tight + 0.3;
  const wanted = slots.width * (plan.runs ? 0.66 : 1);
  const width = Math.floor(Math.min(wanted, (frame.width - 2 * margin) / length));
  const half = Math.max(frame.width / 2 - left, (length * width) / 2);
  // By custom a stock that deals is on the right, and other piles in use are on the left.
  const side = plan.stock === "deals" && !frame.leftHanded ? 1 : -1;
  /** @type {(groups: Group[], outward: 1 | -1) => Spots} */
  const corner = (groups, outward) => {
    const edge = { x: frame.width / 2 + outward * half, y: margin, width };
    return lineUp(scene, groups, { axis: "x", edge, outward, tableauWidth: slots.width });
  };
  return {
    ...tableau(scene, slots, width * TALL + 3.6 * margin, frame.height - 4),
    ...corner(near, side),
    ...corner(home, side > 0 ? -1 : 1),
  };
}

/**
 * @param {string[]} names
 * @param {"cell" | "home"} kind
 * @returns {Group[][]} The piles, shared evenly among as few lanes as will hold them.
 */
function lanesOf(names, kind) {
  const count = Math.ceil(names.length / PILES_IN_A_LANE);
  const size = Math.ceil(names.length / count);
  return Array.from({ length: count }, (_, lane) => [
    sideBySide(names.slice(lane * size, (lane + 1) * size), kind, "y"),
  ]);
}

/**
 * A phone on its side: the piles in use stand by the thumb, and the foundations opposite.
 * @param {Scene} scene
 * @param {number} depth The height, in card widths.
 */
function withRails(scene, depth) {
  const { frame, plan } = scene;
  const inUse = nearGroups({ ...scene, plan: { ...plan, cells: [] } }, "y");
  const runs = plan.runs ? [finishedRuns(scene, "y", 0.36)] : [];
  const near = [...lanesOf(plan.cells, "cell"), [...inUse, ...runs]].filter((lane) => lane.length);
  const far = lanesOf(plan.foundations, "home");
  const [before, after] = frame.leftHanded ? [near, far] : [far, near];
  const first = before.length && before.length + AISLE;
  const last = first + acrossOf(plan) + (after.length && AISLE);
  const { x, width, margin } = grid(frame, last + after.length, depth);
  return Object.assign(
    tableau(scene, { x: (slot) => x(first + slot), width }, margin / 2, frame.height - 4),
    ...before.map((groups, lane) => rail(scene, groups, { x: x(lane), width })),
    ...after.map((groups, lane) => rail(scene, groups, { x: x(last + lane), width })),
  );
}
