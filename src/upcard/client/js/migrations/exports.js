// Reads the export files of earlier releases as today's.

import { isObject } from "../storage.js";
import { fromResult, fromSave } from "./results.js";
import { saveFromSlot, withPeaksOption } from "./slots.js";

/** @import { Stored } from "../storage.js" */

/** As in today's files: a longer line would hold up the page while the rules replay it. */
const LONGEST_LINE = 100_000;

/**
 * @param {Stored} records By key.
 * @param {number} version 1 or 2.
 * @param {(key: string) => never} damaged
 * @returns {[string, unknown][]}
 */
export function fromEarlierExport(records, version, damaged) {
  /** @type {Map<string, unknown>} */
  const converted = new Map();
  const entries = Object.entries(
    version > 1 ? records : { ...records, ...withPeaksOption(records) },
  );
  const accounts = [];
  for (const [key, record] of entries) {
    const [kind, name] = key.split(":");
    if (!isObject(record)) damaged(key);
    if (kind === "result") {
      const { played, review } = (record.id === name && fromResult(record)) || damaged(key);
      converted.set(`played:${name}`, played);
      if (review) converted.set(`review:${name}`, review);
    } else if (["save", "game", "link"].includes(kind)) {
      const old = kind === "save" ? record : saveFromSlot(record, name, false);
      const fits = (kind !== "save" || old.id === name) && !old.daily;
      const short = typeof old.moves === "string" && old.moves.length <= LONGEST_LINE;
      const save = (fits && short && fromSave(old, records[`result:${old.id}`])) || damaged(key);
      converted.set(`saved:${old.id}`, save);
      if (records[`result:${old.id}`]) accounts.push(save.played);
    } else {
      converted.set(key, record);
    }
  }
  for (const played of accounts) converted.set(`played:${played.id}`, played);
  return [...converted];
}
