// Moves as text: `s`, or `FROM-TO` with `xN` where more than one card moves.

export const DRAW = "s";
export const STOCK = "s";
export const WASTE = "w";
export const HOME = "h";
export const RESERVE = "r";

/** @typedef {{source: string, target: string, size: number}} Move A draw has no target. */

const MOVE = /^(\d\d?|h(?:[CDHS][2-8]?)?|[wsra-gi])-(\d\d?|[wsra-i])(?:x(\d\d?))?$/;

/**
 * @param {string} text
 * @returns {Move | null}
 */
export function parseMove(text) {
  if (text === DRAW) return { source: STOCK, target: "", size: 1 };
  const match = MOVE.exec(text);
  return match && { source: match[1], target: match[2], size: Number(match[3] ?? 1) };
}

/** @param {Move} move */
export function formatMove({ source, target, size }) {
  if (!target) return DRAW;
  return size > 1 ? `${source}-${target}x${size}` : `${source}-${target}`;
}

/** @param {string} line */
export function splitLine(line) {
  return line.split(" ").filter(Boolean);
}

/**
 * What a move calls a pile when cards go to it: every suit's home is plain `h`.
 * @param {string} pile
 */
export function asTarget(pile) {
  return pile.startsWith(HOME) ? HOME : pile;
}
