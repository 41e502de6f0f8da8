// The store of saved games. Each has an id and a key of its own, so no game ever takes another's
// place. Which one a game's page opens is only a pointer.

import { isDate } from "../format.js";
import { gameOf, isStart } from "../stats/results.js";
import { device, isCount, isId, isObject, tab } from "../storage.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */

/**
 * @typedef {object} Save
 * @property {string} id Shared with its result.
 * @property {string} game
 * @property {Game["options"]} options
 * @property {Start} start
 * @property {string} moves With those that can be redone.
 * @property {number[]} automatic The places of the moves that made themselves.
 * @property {number} cursor
 * @property {number} floor Undo goes back no further.
 * @property {number} ms
 * @property {number} parkedMs
 * @property {boolean} stopped
 * @property {number | null} started
 * @property {number} touched When it was last dealt, played or continued.
 * @property {number} revision How many times it has changed.
 * @property {"open" | "won" | "lost"} status
 * @property {boolean} aided
 * @property {"winnable" | "unwinnable" | null} verdict
 * @property {{attempt: string, date: string, events: [number, string][]} | null} daily
 */

/** How many of each kind are kept. No number of wins or untouched deals pushes out a game. */
const KEPT = { unfinished: 100, won: 30, unplayed: 20 };

/**
 * @param {any} value
 * @returns {value is Save} By its shape: only a replay can tell that its moves are legal.
 */
export function isSave(value) {
  if (!isId(value?.id) || !gameOf(value)) return false;
  const { cursor, floor, ms, parkedMs, started, touched, revision, daily } = value;
  return (
    isObject(value.options) &&
    isStart(value.start) &&
    typeof value.moves === "string" &&
    Array.isArray(value.automatic) &&
    [cursor, floor, ms, parkedMs, started ?? 0, touched, revision].every(isCount) &&
    ["open", "won", "lost"].includes(value.status) &&
    (daily === null || (isId(daily?.attempt) && isDate(daily.date) && Array.isArray(daily.events)))
  );
}

/**
 * The one rule for two copies of a game: more changes, then more time on the clock.
 * @param {Save} copy
 * @param {Save} other
 */
export function isNewer(copy, other) {
  if (copy.revision !== other.revision) return copy.revision > other.revision;
  return copy.ms + copy.parkedMs > other.ms + other.parkedMs;
}

/** @param {Save} save Whether it holds moves, if only for redo, and is not won. */
export function isUnfinished(save) {
  return save.moves !== "" && save.status !== "won";
}

/** @param {unknown} id */
export function findSave(id) {
  const save = device.read(`save:${id}`);
  return isSave(save) ? save : null;
}

/** @returns {Save[]} Latest first. */
export function allSaves() {
  return device
    .keys("save:")
    .map((key) => device.read(key))
    .filter(isSave)
    .sort((first, second) => second.touched - first.touched);
}

/**
 * @param {Save} save
 * @returns {boolean} Whether it will outlive the page.
 */
export function writeSave(save) {
  return device.write(`save:${save.id}`, save);
}

/**
 * The casual game that a game's page opens: this tab's own, or else the latest of any tab.
 * @param {string} name
 */
export function currentSave(name) {
  const saves = [tab, device].map((store) => pointedAt(store, name));
  return saves.find((save) => save && save.status !== "won") ?? null;
}

/**
 * @param {{id: string, game: string}} save
 * @param {{unlessTaken?: boolean}} [how] A linked deal leaves a game in progress its place.
 */
export function makeCurrent({ id, game }, { unlessTaken = false } = {}) {
  for (const store of [tab, device]) {
    if (store.read(`current:${game}`)?.id === id) continue;
    const held = unlessTaken && pointedAt(store, game);
    if (!(held && isUnfinished(held))) store.write(`current:${game}`, { id });
  }
}

/**
 * The ids of the games that the player has not turned away from.
 * @param {Save[]} saves All of them, latest first.
 */
export function idsInPlay(saves) {
  const inPlay = saves.filter(
    ({ id, game, daily }, place) => !place || daily || currentSave(game)?.id === id,
  );
  return new Set(inPlay.map((save) => save.id));
}

export function dropOldSaves() {
  const room = { ...KEPT };
  for (const save of allSaves()) {
    const kind = isUnfinished(save) ? "unfinished" : save.moves ? "won" : "unplayed";
    room[kind] -= 1;
    // An unplayed daily's clock is running, and a current game is still on its table.
    const held = () =>
      (save.daily && kind === "unplayed") || currentSave(save.game)?.id === save.id;
    if (room[kind] < 0 && !held()) device.remove(`save:${save.id}`);
  }
}

/**
 * @param {typeof device} store
 * @param {string} name
 */
function pointedAt(store, name) {
  const save = findSave(store.read(`current:${name}`)?.id);
  return save?.game === name ? save : null;
}
