// The site's IndexedDB database, by promises.

import { SITE_NAME } from "../storage.js";

const VERSION = 1;
const LISTED_FOR_EACH = 10;
const STORES = /** @type {const} */ ([
  "games",
  "reviews",
  "days",
  "practice",
  "ledger",
  "lives",
  "strays",
]);

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** The database is blocked, or has no room. */
export class StorageError extends Error {}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @param {string[]} ids
 * @returns {Promise<Map<string, any>>} Those that there are.
 */
export async function getMany(store, ids) {
  // A key in a list costs far less than a request, and most of an import's records are new.
  const most = LISTED_FOR_EACH * ids.length;
  const listed = ids.length > 20 ? await answer(store.getAllKeys(null, most)) : null;
  const held = listed && listed.length < most ? new Set(listed) : null;
  const wanted = ids.filter((id) => held?.has(id) ?? true);
  const found = await Promise.all(wanted.map((id) => answer(store.get(id))));
  return new Map(found.filter(Boolean).map((record) => [record.id, record]));
}

/**
 * Do all of some work, or none. It may wait only for its own requests. Each has a connection of
 * its own, so that an idle tab holds up no upgrade and Back can restore the page.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<Result>} work
 * @throws {StorageError}
 */
export async function transact(mode, work) {
  try {
    const database = await open();
    const transaction = database.transaction(STORES, mode);
    database.close();
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    const working = work(/** @type {Stores} */ (stores)).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([working, committed]))[0];
  } catch (error) {
    throw error instanceof DOMException ? new StorageError(error.name) : error;
  }
}

function open() {
  if (!globalThis.indexedDB) throw new StorageError("There is no IndexedDB");
  const request = indexedDB.open(SITE_NAME, VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name, { keyPath: "id" });
  };
  return answer(request);
}
