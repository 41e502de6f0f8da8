// Telling a double tap from two taps.

/** @typedef {Pick<MouseEvent, "clientX" | "clientY" | "timeStamp">} Tap */

const SOON_MS = 320;
const NEAR_PX = 22;

/**
 * @param {Tap | undefined} first
 * @param {Tap} second
 */
export function isDoubleTap(first, second) {
  if (!first || second.timeStamp - first.timeStamp > SOON_MS) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < NEAR_PX;
}
