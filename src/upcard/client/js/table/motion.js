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

/**
 * Put off text, which is slow to lay out, until the cards have had their first frame.
 * @param {() => void} work
 */
export function onceMoving(work) {
  if (paced(1)) requestAnimationFrame(() => setTimeout(work));
  else work();
}
