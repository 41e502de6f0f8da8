// The piles around the tableau, as groups that can be set in a row or down a rail. Each group says
// how much room it takes, in card widths, and lays itself out in the room that it is given.

import { KING } from "../../rules/cards.js";
import { HOME, STOCK, WASTE } from "../../rules/notation.js";
import { TALL } from "../geometry.js";
import { facesFor, INDEX } from "./frame.js";

/** @import { Pile, Piles } from "../../rules/piles.js" */
/** @import { Box, Face, Kind, Point, Spot } from "../geometry.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Plan } from "./plan.js" */

/** @typedef {Record<string, Spot>} Spots */
/** @typedef {{frame: Frame, plan: Plan, piles: Piles}} Scene */
/** @typedef {"x" | "y"} Axis */

/**
 * @typedef {object} Group
 * @property {number} length Along its axis, in card widths.
 * @property {(box: Box, faces: Face[], outward: 1 | -1) => Spots} lay The thumb lies `outward`.
 */

/** Between neighbours, in card widths. A rail leaves room for captions. */
const GAP = { x: 0.1, y: 0.2 };
const CARD = { x: 1, y: TALL };
/** How far the cards under a stock's top one peep out. */
const PEEP = 0.5;

/**
 * @param {Axis} axis
 * @param {number} distance
 * @returns {Point}
 */
function along(axis, distance) {
  return { x: 0, y: 0, [axis]: distance };
}

/**
 * @param {Box} box
 * @param {Axis} axis
 * @param {number} widths
 * @returns {Box}
 */
function shifted(box, axis, widths) {
  return { ...box, [axis]: box[axis] + widths * box.width };
}

/**
 * A squared pile that looks as thick as it is.
 * @param {Pile} pile
 * @param {number} width
 */
export function thickness({ cards }, width) {
  const edge = Math.max(1, Math.round(width / 70));
  return cards.map((_, index) => along("y", -edge * Math.min(4, Math.floor(index / 6))));
}

/**
 * @param {string[]} names
 * @param {Kind} kind
 * @param {Axis} axis
 * @returns {Group}
 */
export function sideBySide(names, kind, axis, gap = GAP.x) {
  const pitch = CARD[axis] + gap;
  return {
    length: names.length * pitch - gap,
    lay: (box, [face]) =>
      Object.fromEntries(
        names.map((name, index) => [name, { kind, face, ...shifted(box, axis, index * pitch) }]),
      ),
  };
}

/**
 * @param {Scene} scene
 * @param {Axis} axis
 * @returns {Group}
 */
function stock({ plan, piles }, axis) {
  const pile = piles[STOCK];
  const fans = plan.stock === "deals" || (plan.playsToWaste && axis === "x");
  const extra = plan.stock === "open" ? CARD[axis] + GAP.x : fans ? PEEP : 0;
  return {
    length: CARD[axis] + extra,
    lay(box, [face], outward) {
      const way = plan.playsToWaste ? outward : -outward;
      const top = shifted(box, axis, way < 0 ? extra : 0);
      const reach = way * extra * box.width;
      const batch = plan.stock === "deals" ? plan.tableau.length : 4;
      const last = Math.ceil(pile.cards.length / batch) - 1;
      const offsets = pile.cards.map((_, index) => {
        if (plan.stock === "open") return along(axis, index < pile.down ? 0 : reach);
        const layer = Math.floor(index / batch);
        // Where draws come quickly, the top card stays put under the thumb.
        const steps = plan.playsToWaste ? last - layer : layer;
        return along(axis, (reach * steps) / Math.max(5, last));
      });
      return {
        [STOCK]: {
          kind: "stock",
          face,
          ...top,
          offsets: extra ? offsets : thickness(pile, box.width),
        },
      };
    },
  };
}

/**
 * The cards of one draw show their indexes. The pile begins at the end nearer to the stock.
 * @param {Scene} scene
 * @param {Axis} axis
 * @returns {Group}
 */
function waste({ plan, piles }, axis) {
  const step = axis === "x" ? INDEX.large.across : INDEX.small.down;
  const fan = (plan.waste - 1) * step;
  return {
    length: CARD[axis] + fan,
    lay(box, faces, outward) {
      const { cards } = piles[WASTE];
      const squared = Math.max(0, cards.length - plan.waste);
      const first = outward > 0 ? squared + 1 - cards.length : 0;
      const offsets = cards.map((_, index) =>
        along(axis, (first + Math.max(0, index - squared)) * step * box.width),
      );
      const face = fan && axis === "x" && faces[0] === "small" ? faces[1] : faces[0];
      return {
        [WASTE]: { kind: "waste", face, ...shifted(box, axis, outward > 0 ? fan : 0), offsets },
      };
    },
  };
}

/**
 * Finished runs, `step` card widths apart. Those still to come are outlined where each has room.
 * @param {Scene} scene
 * @param {Axis} axis
 * @param {number} step
 * @returns {Group}
 */
export function finishedRuns({ plan, piles }, axis, step) {
  const fan = (plan.runs - 1) * step;
  const apart = step > CARD[axis];
  return {
    length: CARD[axis] + fan,
    lay(box, faces, outward) {
      const { cards } = piles[HOME];
      const fromEnd = !apart && outward > 0;
      const first = fromEnd ? 1 - cards.length / KING : 0;
      const place = (/** @type {number} */ run) => along(axis, (first + run) * step * box.width);
      const offsets = cards.map((_, index) => place(Math.floor(index / KING)));
      const outlines = Array.from({ length: apart ? plan.runs - 1 : 0 }, (_, at) => place(at + 1));
      const face = apart ? faces[0] : faces[faces.length - 1];
      const corner = shifted(box, axis, fromEnd ? fan : 0);
      return { [HOME]: { kind: "home", face, ...corner, offsets, outlines } };
    },
  };
}

/**
 * The piles that a player keeps reaching for, from the nearest to the thumb.
 * @param {Scene} scene
 * @param {Axis} axis
 * @returns {Group[]}
 */
export function nearGroups(scene, axis, gap = GAP.x) {
  const { plan } = scene;
  return [
    ...(plan.stock === "none" ? [] : [stock(scene, axis)]),
    ...(plan.waste ? [waste(scene, axis)] : []),
    ...(plan.cells.length ? [sideBySide(plan.cells, "cell", axis, gap)] : []),
    ...(plan.spread.length ? [sideBySide(plan.spread, "reserve", axis, gap)] : []),
  ];
}

/**
 * @param {Group[]} groups
 * @param {Axis} axis
 */
export function lengthOf(groups, axis) {
  return groups.reduce((sum, group, index) => sum + group.length + (index ? 2 * GAP[axis] : 0), 0);
}

/**
 * Set groups one after another, starting from an edge.
 * @param {Scene} scene
 * @param {Group[]} groups
 * @param {object} line
 * @param {Axis} line.axis
 * @param {Box} line.edge Its coordinate on the axis is the line's outer end.
 * @param {1 | -1} line.outward 1 where that end is the right or the bottom.
 * @param {number} line.tableauWidth
 * @returns {Spots}
 */
export function lineUp({ frame }, groups, { axis, edge, outward, tableauWidth }) {
  const faces = facesFor(frame, tableauWidth, edge.width);
  const laid = groups.map((group, index) => {
    const reach = lengthOf(groups.slice(0, index + 1), axis);
    const start = outward > 0 ? -reach : reach - group.length;
    return group.lay(shifted(edge, axis, start), faces, outward);
  });
  return Object.assign({}, ...laid);
}
