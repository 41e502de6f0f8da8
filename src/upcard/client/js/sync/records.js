// What travels: each kind of record, and how two records of one key become one.
//
// A record is its `value`, and once it has been deleted, its `life`: how often it has been deleted
// or brought back. So an odd life is a deletion, and the higher life stands, with no clock.

import { stintsOf } from "../stats/played.js";
import { beyond, isStints } from "../stats/stints.js";
import { isCount, isObject } from "../storage.js";
import { isSound, kindOf } from "../transfer/merge.js";
import { allStints, isCopy, mergeCopies, uncounted } from "./games.js";

/** @import { Stints } from "../stats/stints.js" */

/**
 * @typedef {object} SyncRecord
 * @property {number} [life]
 * @property {Stints} [erased] What its deletions had seen. Play beyond that brings it back.
 * @property {any} [value]
 */

/**
 * @typedef {object} Kind
 * @property {(value: any, key: string) => boolean} isSound
 * @property {(here: any, there: any, changed: boolean) => {value: any, parted?: any}} merge
 *   `changed` is whether this device has changed its own since it last heard of it.
 * @property {(value: any) => Stints} [stints] Only a kind that can be deleted has this.
 * @property {(value: any) => any} [remains] What a deletion leaves.
 */

/** @type {(start: string) => Kind} One that an export merges in any order. */
const growing = (start) => ({
  isSound: (value, key) => isSound(key, value),
  merge: (here, there) => ({ value: kindOf(start)?.kind.merge?.(there, here) }),
});

/** @type {Record<string, Kind>} */
const KINDS = {
  game: {
    isSound: (copy, key) => isCopy(copy, nameIn(key)),
    merge: mergeCopies,
    stints: ({ played }) => stintsOf(played),
    remains: uncounted,
  },
  practice: {
    isSound: (value, key) => isSound(key, value),
    merge: (_, there) => ({ value: there }),
    stints: () => ({}),
  },
  choice: {
    isSound: (value, key) => isSound(key, value),
    merge: (here, there, changed) => ({ value: changed ? here : there }),
  },
  seen: growing("seen:"),
  lessons: growing("lessons:"),
};

/** @param {string} key */
export function kindIn(key) {
  return key.slice(0, key.indexOf(":"));
}

/** @param {string} key */
export function nameIn(key) {
  return key.slice(key.indexOf(":") + 1);
}

/** @param {SyncRecord} record */
export function isDeleted({ life = 0 }) {
  return life % 2 === 1;
}

/** @param {string} key */
export function canDelete(key) {
  return Boolean(KINDS[kindIn(key)]?.stints);
}

/**
 * Whether this release, with this site's games, can use a record.
 * @param {string} key
 * @param {SyncRecord} record
 */
export function isUsable(key, { life = 0, erased = {}, value }) {
  if (!Object.hasOwn(KINDS, kindIn(key)) || !isCount(life) || !isStints(erased)) return false;
  if (life && !canDelete(key)) return false;
  if (value === undefined) return isDeleted({ life });
  return isObject(value) && KINDS[kindIn(key)].isSound(value, key);
}

/**
 * @param {string} key
 * @param {SyncRecord} here
 * @param {SyncRecord} there
 * @param {boolean} changed
 * @returns {{record: SyncRecord, parted?: any}} `parted` is a value that now needs its own key.
 */
export function mergeRecords(key, here, there, changed) {
  const { merge, stints, remains } = KINDS[kindIn(key)];
  const { value, parted } =
    here.value && there.value
      ? merge(here.value, there.value, changed)
      : { value: there.value ?? here.value, parted: undefined };
  const life = Math.max(here.life ?? 0, there.life ?? 0);
  if (!life) return { record: { value }, parted };
  const erased = allStints(there.erased ?? {}, here.erased ?? {});
  if (!isDeleted({ life })) return { record: { life, erased, value }, parted };
  if (value && beyond(stints?.(value) ?? {}, erased).length) {
    return { record: { life: life + 1, erased, value }, parted };
  }
  // What the deleting device did not keep, no other brings back.
  const kept = (there.life === life ? there : here).value && remains?.(value);
  return { record: { life, erased, value: kept }, parted };
}

/**
 * @param {string} key
 * @param {SyncRecord} record One that is not deleted.
 * @returns {SyncRecord}
 */
export function deleted(key, { life = 0, erased = {}, value }) {
  const { stints, remains } = KINDS[kindIn(key)];
  const seen = allStints(erased, (value && stints?.(value)) ?? {});
  return { life: life + 1, erased: seen, value: value && remains?.(value) };
}

/**
 * The same for a record that is not usable, of which only the outside can be trusted.
 * @param {SyncRecord} stray
 * @returns {SyncRecord | null} Null if it is to stay, as a game in progress does.
 */
export function deletedStray({ life, value }) {
  const { played, table } = value ?? {};
  if (table && !["won", "lost"].includes(played?.ending)) return null;
  const erased = stintsOf(played ?? {});
  return { life: (isCount(life) ? Number(life) : 0) | 1, erased: isStints(erased) ? erased : {} };
}
