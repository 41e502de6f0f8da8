import { settings } from "../settings.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const SLOWNESS = { slow: 1.8, normal: 1, fast: 0.55, off: 0 };

/**
 * A duration at the player's speed: 0 when they want no motion.
 * @param {number} ms
 */
export function paced(ms) {
  return reduced.matches ? 0 : ms * SLOWNESS[settings.speed];
}
