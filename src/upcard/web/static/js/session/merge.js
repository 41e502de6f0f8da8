// The stored records that travel in an export: what a sound one is, and how two become one.
// Daily attempts and results that wait to be sent stay behind: the server takes them only with
// the cookie of the player who began them.

import { GAMES } from "../rules/index.js";
import { CHOICES } from "../settings.js";
import { findResult, isResult } from "../stats/results.js";
import { Session } from "./session.js";

/** @import { Result } from "../stats/results.js" */
/** @import { Stored } from "../storage.js" */

/**
 * @typedef {object} Kind
 * @property {(record: Stored, name: string) => boolean} isSound `name` follows the key's colon.
 * @property {(here: Stored | null, incoming: Stored, name: string) => Stored | null} merge
 *   Gives `here` itself when the incoming record adds nothing. Either is sound.
 */

/** Over 10,000 moves. A longer line would hold up the page while the rules replay it. */
const LONGEST_LINE = 100_000;
const LATEST_TIME = Date.UTC(9999, 0);
const FAMILIES = new Set([...GAMES.values()].map((game) => game.family));

/** @param {string} id It goes into addresses as it is. */
const isId = (id) => /^[\w-]{1,64}$/.test(id);

/**
 * Whether the statistics can show a result and link to it.
 * @param {Result} result
 */
export function isShowable({ id, game, number, daily, started }) {
  return (
    isId(id) &&
    number >= 1 &&
    number <= (GAMES.get(game)?.maxNumber ?? 0) &&
    started < LATEST_TIME &&
    (daily === null || /^\d{4}-\d\d-\d\d$/.test(daily))
  );
}

/** @type {Kind} */
const results = {
  isSound: (record, id) =>
    isResult(record) &&
    record.id === id &&
    isShowable(record) &&
    (record.line ?? "").length <= LONGEST_LINE,
  merge(here, incoming) {
    if (!here) return incoming;
    if (here.game !== incoming.game || here.number !== incoming.number) return here;
    const kept = isBetter(incoming, here) ? incoming : here;
    const bestStreak = Math.max(here.bestStreak ?? 0, incoming.bestStreak ?? 0);
    return bestStreak > (kept.bestStreak ?? 0) ? { ...kept, bestStreak } : kept;
  },
};

/**
 * Of two states of one game: a win, then the shorter win, or else the one played for longer.
 * @param {Stored} first
 * @param {Stored} second
 */
function isBetter(first, second) {
  if (first.won !== second.won) return first.won;
  return first.won ? first.moves < second.moves : first.ms > second.ms;
}

/** @type {Kind} */
const saves = {
  isSound: (save, name) =>
    save.attempt === null &&
    save.moves?.length <= LONGEST_LINE &&
    sessionOf(save, name) !== null &&
    isId(save.id),
  merge(here, incoming, name) {
    if (!isWorthResuming(incoming, name)) return here;
    if (!here) return incoming;
    if (here.id !== incoming.id) return isInProgress(here, name) ? here : incoming;
    return incoming.ms + incoming.parkedMs > here.ms + here.parkedMs ? incoming : here;
  },
};

/**
 * @param {Stored} save
 * @param {string} name
 */
function sessionOf(save, name) {
  const game = GAMES.get(name);
  return game ? Session.fromStored(game, save) : null;
}

/**
 * @param {Stored} save
 * @param {string} name
 */
function isInProgress(save, name) {
  return save.started !== null && !sessionOf(save, name)?.won;
}

/**
 * An old file must not put back on the table a game that has since been won here.
 * @param {Stored} save
 * @param {string} name
 */
export function isWorthResuming(save, name) {
  return isInProgress(save, name) && !findResult(save.id)?.won;
}

/** @type {Kind["merge"]} The file has the last word on whatever it names. */
function overlay(here, incoming) {
  const differs = Object.entries(incoming).some(([name, value]) => here?.[name] !== value);
  return differs ? { ...here, ...incoming } : here;
}

/** @type {Kind} */
const settings = {
  isSound: (record, name) =>
    name === "" &&
    Object.values(record).every((value) => typeof value !== "object") &&
    Object.entries(CHOICES).every(
      ([setting, choices]) =>
        !(setting in record) || choices.some((choice) => choice === record[setting]),
    ),
  merge: overlay,
};

/** @type {Kind} */
const choices = {
  isSound: (record, name) =>
    GAMES.has(name) && Object.values(record).every((value) => typeof value === "string"),
  merge: overlay,
};

/** @type {Kind} */
const seenDeals = {
  isSound: ({ numbers }, name) =>
    GAMES.has(name) && Array.isArray(numbers) && numbers.every(Number.isSafeInteger),
  merge(here, incoming) {
    const known = new Set(here?.numbers);
    const numbers = [...new Set([...known, ...incoming.numbers])];
    return numbers.length > known.size ? { numbers } : here;
  },
};

/** @type {Kind} */
const lessons = {
  isSound: ({ step }, family) => FAMILIES.has(family) && Number.isSafeInteger(step),
  merge: (here, incoming) => (here && here.step >= incoming.step ? here : incoming),
};

const KINDS = new Map([
  ["result:", results],
  ["game:", saves],
  ["link:", saves],
  ["settings", settings],
  ["choice:", choices],
  ["seen:", seenDeals],
  ["lessons:", lessons],
]);

/**
 * @param {string} key
 * @returns {{kind: Kind, name: string} | null} Null for a record that does not travel.
 */
export function parseKey(key) {
  for (const [start, kind] of KINDS) {
    if (key.startsWith(start)) return { kind, name: key.slice(start.length) };
  }
  return null;
}
