// The help that a game has had, and the undos that let its player look ahead.

import { showsCard } from "../rules/observation.js";

/** @import { Help, Undo } from "../stats/played.js" */
/** @import { Session } from "./session.js" */

/**
 * A hint helps with one move, so each is listed. Any other kind helps from its first use on.
 * @param {Help[]} help
 * @param {Help} given
 * @returns {Help[]} The same list if that is nothing new.
 */
export function withHelp(help, given) {
  const known = help.some(
    ({ kind, at }) =>
      kind === given.kind && (at === given.at || (kind !== "hint" && at < given.at)),
  );
  return known ? help : [...help, given];
}

/**
 * Once moves are taken back, whatever helped with them helps with those that take their place.
 * @param {Help[]} help
 * @param {number} cursor
 */
export function helpAfterUndo(help, cursor) {
  /** @type {Help[]} */
  const given = [...help, { kind: "undo", at: cursor }];
  return given.map(({ kind, at }) => ({ kind, at: Math.min(at, cursor) })).reduce(withHelp, []);
}

/**
 * An undo that goes on back from the last one joins it. So each one's line can be rebuilt from the
 * next one's, and the last one's from the game's.
 * @param {Pick<Session, "undos" | "moves" | "positions" | "cursor">} session Before the undo.
 * @param {number} at
 * @returns {Undo[]}
 */
export function undosAfter({ undos, moves, positions, cursor }, at) {
  const last = undos.at(-1);
  const between = (/** @type {number} */ end) => moves.slice(at, end).join(" ");
  if (cursor !== last?.at && showsCard(positions[at], positions[cursor])) {
    const repeated = last?.at === at && last.moves === between(cursor);
    return repeated ? undos : [...undos, { at, moves: between(cursor) }];
  }
  if (!last || at >= last.at) return undos;
  return [...undos.slice(0, -1), { at, moves: `${between(last.at)} ${last.moves}` }];
}
