// Where every pile lies follows from a game's plan and the size of the screen. No game has a layout
// of its own.

import { layColumns } from "./columns.js";
import { layShape } from "./shapes.js";

/** @import { Scene, Spots } from "./groups.js" */

export { planOf } from "./plan.js";

/**
 * @param {Scene} scene
 * @returns {Spots}
 */
export function layOut(scene) {
  return scene.plan.places.length ? layShape(scene) : layColumns(scene);
}
