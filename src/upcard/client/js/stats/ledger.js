// What a browser that syncs has heard, and has yet to send. Any other has no ledger.

import { answer } from "./database.js";

/** @import { Stores } from "./database.js" */

/**
 * @typedef {object} Ledger
 * @property {0} id
 * @property {string} cursor The server's, for all that has been heard.
 * @property {boolean} behind Whether there is known to be more to hear.
 * @property {string[]} unsent Keys.
 * @property {number} changes How often a key has been noted there.
 * @property {Record<string, string>} marks Of what is in `localStorage`, as the server has it.
 * @property {string} release The last that tried the strays.
 */

/**
 * @param {Stores} stores
 * @returns {Promise<Ledger | undefined>}
 */
export function readLedger({ ledger }) {
  return answer(ledger.get(0));
}

/**
 * In the transaction that changes them, so that no change can be missed.
 * @param {Stores} stores
 * @param {string[]} keys
 */
export async function noteUnsent(stores, keys) {
  const ledger = keys.length ? await readLedger(stores) : undefined;
  if (!ledger) return;
  const unsent = [...new Set([...ledger.unsent, ...keys])];
  stores.ledger.put({ ...ledger, unsent, changes: ledger.changes + 1 });
}
