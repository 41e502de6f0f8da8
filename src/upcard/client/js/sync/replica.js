// This browser's side of the shared history: what it has yet to send, and taking in what it hears.

import { answer, getMany, transact } from "../stats/database.js";
import { flush } from "../stats/history.js";
import { readLedger } from "../stats/ledger.js";
import { isId } from "../storage.js";
import {
  canDelete,
  deleted,
  deletedStray,
  isDeleted,
  isUsable,
  kindIn,
  mergeRecords,
  nameIn,
} from "./records.js";
import { SHELVES, same } from "./shelves.js";

/** @import { Stores } from "../stats/database.js" */
/** @import { Ledger } from "../stats/ledger.js" */
/** @import { SyncRecord } from "./records.js" */

/** @typedef {Record<string, SyncRecord>} Records */

/** The server takes 1 MiB, which leaves room for the keys. */
const BATCH = { records: 1000, bytes: 950_000 };
/** It changes with the site's games and with this code. */
const RELEASE = import.meta.url;
const utf8 = new TextEncoder();

/**
 * Hear of everything again, and then send whatever the server turns out to lack.
 * @param {string} [refused] A cursor. If another tab has got past it, nothing changes.
 */
export function startOver(refused) {
  return transact("readwrite", async (stores) => {
    if (refused !== undefined && (await readLedger(stores))?.cursor !== refused) return;
    const fresh = { cursor: "", behind: true, changes: 0, marks: {}, release: RELEASE };
    stores.ledger.put({ id: 0, ...fresh, unsent: await allKeys(stores) });
  });
}

/** From now on, nothing that happens here is noted for sending. */
export function closeLedger() {
  return transact("readwrite", async ({ ledger }) => void ledger.clear());
}

/** @returns {Promise<{ledger: Ledger, records: Records} | null>} Null before `startOver`. */
export async function outgoing() {
  await flush();
  return transact("readwrite", async (stores) => {
    const ledger = await readLedger(stores);
    if (!ledger) return null;
    if (ledger.release !== RELEASE) await retryStrays(stores, ledger);
    /** @type {Records} */
    const records = {};
    if (ledger.behind) return { ledger, records };
    const marked = changedMarks(ledger);
    const onlyListed = ledger.unsent.filter((key) => !marked.has(key));
    const keys = [...onlyListed, ...marked].slice(0, BATCH.records);
    const [held, strays] = await Promise.all([open(stores, keys), getMany(stores.strays, keys)]);
    const needless = [];
    let room = BATCH.bytes;
    for (const key of keys) {
      const { record } = held.read(key);
      const sent = record.value || isDeleted(record) ? record : strays.get(key)?.record;
      const bytes = sent ? utf8.encode(JSON.stringify(sent)).length : Infinity;
      if (bytes > BATCH.bytes || !isId(nameIn(key))) needless.push(key);
      else if (bytes > room) break;
      else [records[key], room] = [sent, room - bytes];
    }
    if (needless.length) settle(stores, ledger, needless, []);
    return { ledger, records };
  });
}

/**
 * Merge what the server holds: its news, or the records that it has just taken.
 * @param {Ledger} asked As it was for the call. If another tab has got past it, nothing changes.
 * @param {{cursor: string, more: boolean, stored: boolean, records: Records}} news
 */
export function receive(asked, { cursor, more, stored, records }) {
  return transact("readwrite", async (stores) => {
    const ledger = await readLedger(stores);
    if (ledger?.cursor !== asked.cursor) return;
    Object.assign(ledger, { cursor, behind: more });
    // What the database alone holds need not be read again, if nothing there has changed.
    const marks = { ...ledger.marks, ...allMarks() };
    const still = stored && ledger.changes === asked.changes;
    const agreed = new Set(Object.keys(still ? records : {}).filter((key) => !(key in marks)));
    ledger.unsent = ledger.unsent.filter((key) => !agreed.has(key));
    const rest = Object.entries(records).filter(([key]) => !agreed.has(key));
    await takeIn(stores, ledger, Object.fromEntries(rest), true);
    if (ledger.release !== RELEASE) await retryStrays(stores, ledger);
  });
}

/** Clear the statistics in a way that travels. */
export async function deleteAll() {
  await flush();
  return transact("readwrite", async (stores) => {
    const ledger = await readLedger(stores);
    const keys = (await allKeys(stores)).filter(canDelete);
    const [held, strays] = await Promise.all([open(stores, keys), getMany(stores.strays, keys)]);
    const records = new Map();
    for (const key of keys) {
      const { record } = held.read(key);
      const stray = strays.get(key)?.record;
      const live = record.value && !isDeleted(record);
      const gone = live ? deleted(key, record) : stray && deletedStray(stray);
      if (!gone) continue;
      records.set(key, gone);
      if (stray) stores.strays.delete(key);
    }
    const written = held.write(records, new Map());
    if (ledger) settle(stores, ledger, [], [...records.keys()]);
    await written;
  });
}

/**
 * @param {Ledger} ledger
 * @returns {Set<string>} The keys in `localStorage` that have changed or gone since they were sent.
 */
export function changedMarks({ marks }) {
  const now = allMarks();
  const keys = [...Object.keys(marks).filter((key) => !(key in now)), ...Object.keys(now)];
  return new Set(keys.filter((key) => now[key] !== marks[key]));
}

/**
 * @param {Stores} stores
 * @param {Ledger} ledger
 * @param {Records} records
 * @param {boolean} shared Whether they are as the server has them.
 */
async function takeIn(stores, ledger, records, shared) {
  const keys = Object.keys(records);
  const [held, strays] = await Promise.all([open(stores, keys), getMany(stores.strays, keys)]);
  const changed = changedMarks(ledger);
  const [merged, parted, unsent] = [new Map(), new Map(), /** @type {Set<string>} */ (new Set())];
  for (const [key, there] of Object.entries(records)) {
    const here = held.read(key);
    if (!isUsable(key, there)) {
      if (isDeleted(here.record) && Number(here.record.life) > (there.life ?? 0)) unsent.add(key);
      else if (shared) stores.strays.put({ id: key, record: there });
      continue;
    }
    if (strays.has(key)) stores.strays.delete(key);
    const outcome = mergeRecords(key, here.record, there, changed.has(key));
    merged.set(key, outcome.record);
    if (!isSameRecord(outcome.record, there)) unsent.add(key);
    for (const value of [here.parted, outcome.parted].filter(Boolean)) {
      // It comes in by the way of strays, since its own key may be taken and has not been read.
      const id = `${kindIn(key)}:${value.played.id}`;
      stores.strays.put({ id, record: { value } });
      parted.set(key, value);
      unsent.add(id);
      ledger.release = "";
    }
  }
  const written = held.write(merged, parted);
  settle(stores, ledger, shared ? keys.filter((key) => !unsent.has(key)) : [], [...unsent]);
  await written;
}

/**
 * A stray is a record that could not be used when it came, such as one of a game that the site lacks.
 * @param {Stores} stores
 * @param {Ledger} ledger
 */
async function retryStrays(stores, ledger) {
  ledger.release = RELEASE;
  const strays = await answer(stores.strays.getAll());
  await takeIn(stores, ledger, Object.fromEntries(strays.map((s) => [s.id, s.record])), false);
}

/**
 * @param {Stores} stores
 * @param {Ledger} ledger
 * @param {string[]} agreed The keys of which the server has all that is here.
 * @param {string[]} unsent
 */
function settle(stores, ledger, agreed, unsent) {
  const [waiting, marks] = [new Set([...ledger.unsent, ...unsent]), allMarks()];
  for (const key of agreed) {
    waiting.delete(key);
    if (key in marks) ledger.marks[key] = marks[key];
    else delete ledger.marks[key];
  }
  ledger.unsent = [...waiting];
  ledger.changes += unsent.length;
  stores.ledger.put(ledger);
}

/**
 * Records of any kinds, each with its deletions.
 * @param {Stores} stores
 * @param {string[]} keys
 */
async function open(stores, keys) {
  const lives = await getMany(stores.lives, keys);
  const shelves = new Map();
  for (const [kind, shelf] of Object.entries(SHELVES)) {
    const names = keys.filter((key) => kindIn(key) === kind).map(nameIn);
    if (names.length) shelves.set(kind, await shelf.open(stores, names));
  }
  return {
    /**
     * @param {string} key
     * @returns {{record: SyncRecord, parted?: any}}
     */
    read(key) {
      const { value, held, parted } = shelves.get(kindIn(key))?.read(nameIn(key)) ?? {};
      const past = lives.get(key);
      if (!past) return { record: { value }, parted };
      const life = past.life + Number(isDeleted(past) && Boolean(held));
      return { record: { life, erased: past.erased, value }, parted };
    },
    /**
     * @param {Map<string, SyncRecord>} records
     * @param {Map<string, any>} parted
     */
    write(records, parted) {
      for (const [id, { life, erased }] of records) {
        if (life) stores.lives.put({ id, life, erased });
      }
      const values = [...records].map(([key, { value }]) => /** @type {const} */ ([key, value]));
      return Promise.all(
        [...shelves].map(([kind, shelf]) =>
          shelf.write(byName(values, kind), byName(parted, kind)),
        ),
      );
    },
  };
}

/**
 * @param {Iterable<readonly [string, any]>} pairs
 * @param {string} kind
 */
function byName(pairs, kind) {
  const own = [...pairs].filter(([key]) => kindIn(key) === kind);
  return new Map(own.map(([key, value]) => [nameIn(key), value]));
}

/** @param {Stores} stores Those in `localStorage` are found by their marks. */
async function allKeys(stores) {
  const lists = await Promise.all([
    ...[stores.lives, stores.strays].map((store) => answer(store.getAllKeys())),
    ...Object.entries(SHELVES).map(async ([kind, { names }]) =>
      (await names(stores)).map((name) => `${kind}:${name}`),
    ),
  ]);
  return [...new Set(lists.flat().map(String))];
}

/** @returns {Record<string, string>} */
function allMarks() {
  return Object.fromEntries(
    Object.entries(SHELVES).flatMap(([kind, { marks }]) =>
      marks().map(([name, mark]) => [`${kind}:${name}`, mark]),
    ),
  );
}

/**
 * @param {SyncRecord} first
 * @param {SyncRecord} second
 */
function isSameRecord(first, second) {
  return (
    (first.life ?? 0) === (second.life ?? 0) &&
    same(first.erased ?? {}, second.erased ?? {}) &&
    same(first.value, second.value)
  );
}
