// The site's IndexedDB database, by promises.

import { SITE_NAME } from "../storage.js";

const VERSION = 1;
const STORES = /** @type {const} */ (["games", "reviews", "days", "practice"]);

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
    const [games, reviews, days, practice] = STORES.map((name) => transaction.objectStore(name));
    const working = work({ games, reviews, days, practice }).catch((error) => {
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
