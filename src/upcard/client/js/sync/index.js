// When a page syncs. Only a device that has turned syncing on loads this.

import { ApiError } from "../api.js";
import { copies, findSave } from "../session/saves.js";
import { StorageError } from "../stats/database.js";
import { tellOtherTabs } from "../stats/history.js";
import { WAITING } from "../stats/played.js";
import { partedId, wentApart } from "../stats/stints.js";
import { device } from "../storage.js";
import { siteUrl } from "../url.js";
import { exchange, PATH } from "./exchange.js";
import { changedMarks, deleteAll } from "./replica.js";
import { copyOf } from "./shelves.js";

/** @import { Ledger } from "../stats/ledger.js" */

/** @typedef {boolean | ApiError | StorageError} Outcome Whether the server keeps this history. */

/** A change waits for its cards to land, and in steady play for the moves that follow. */
const SEND_MS = { after: 600, every: 3000 };
/** A page in view asks for news, the less often the longer nothing has happened. */
const ASK_MS = { least: 5000, most: 60_000 };

/** Sends "outcome" after each exchange, with that as its `detail`. */
export const progress = new EventTarget();

/** @type {Promise<unknown>} */
let turn = Promise.resolve();
/** @type {Ledger | undefined} As last read. */
let ledger;
/** @type {string | undefined} Of this page's last write, which may still be on its way. */
let after;
/** @type {Set<string>} The games that this page has played. */
const played = new Set();
const timers = { send: 0, ask: 0 };
const last = { exchange: -Infinity, activity: 0 };
let running = false;
/** The least time between exchanges, after one that would only be refused again. */
let rest = 0;

/** Sync now, and from now on for as long as the server keeps this device's history. */
export function syncNow() {
  running = true;
  return run(true);
}

export async function clearEverywhere() {
  await deleteAll();
  announce();
  await run(false);
}

/** Tell this page and other tabs that what is stored has changed under them. */
function announce() {
  tellOtherTabs();
  dispatchEvent(new StorageEvent("storage"));
}

/**
 * @param {boolean} ask
 * @returns {Promise<Outcome>}
 */
function run(ask) {
  const outcome = turn.then(() => running && attempt(ask));
  turn = outcome.catch(() => {});
  return outcome;
}

/** @param {boolean} ask */
async function attempt(ask) {
  let heard = 0;
  const outcome = await exchange({
    ask,
    onLedger: (read) => (ledger = read),
    onWrite: (stamp) => (after = stamp),
    onNews: (count) => (heard += count),
  }).catch((error) => {
    if (error instanceof ApiError || error instanceof StorageError) return error;
    throw error;
  });
  running = outcome !== false;
  const lasting =
    outcome instanceof ApiError ? outcome.status === 429 || !outcome.passing : outcome !== true;
  rest = lasting ? ASK_MS.most : 0;
  last.exchange = performance.now();
  if (heard) last.activity = last.exchange;
  if (heard || !running) announce();
  const quiet = Math.min(
    Math.max((last.exchange - last.activity) / 10, ASK_MS.least, rest),
    ASK_MS.most,
  );
  if (ask || !timers.ask) {
    clearTimeout(timers.ask);
    timers.ask = setTimeout(askIfInView, quiet);
  }
  progress.dispatchEvent(new CustomEvent("outcome", { detail: outcome }));
  return outcome;
}

function askIfInView() {
  timers.ask = 0;
  if (!document.hidden) run(true);
}

function sendSoon() {
  const wait = Math.max(SEND_MS.after, last.exchange + (rest || SEND_MS.every) - performance.now());
  timers.send ||= setTimeout(() => {
    timers.send = 0;
    run(false);
  }, wait);
}

/** A page that is closing has no time for its database, so its last moves go from their saves. */
async function sendAtOnce() {
  if (!running || !ledger || ledger.behind) return;
  const changed = changedMarks(ledger);
  const records = [...played].flatMap((id) => {
    const value = changed.has(`game:${id}`) && copyOf(findSave(id));
    return value ? [[`game:${id}`, { value }]] : [];
  });
  const body = JSON.stringify({
    cursor: ledger.cursor,
    after,
    records: Object.fromEntries(records),
  });
  // They stay unsent until the server is heard to have them.
  if (records.length) {
    await fetch(siteUrl(PATH), { method: "POST", body, keepalive: true }).catch(() => {});
  }
  run(false);
}

copies.partedId = (own, stored) =>
  wentApart(own, stored) ? partedId(own.played, stored.played) : null;
device.onWrite = (key) => {
  if (key.startsWith(WAITING)) played.add(key.split(":")[1]);
  sendSoon();
};
// On the window, this comes after the table has saved its game.
addEventListener("visibilitychange", () => (document.hidden ? sendAtOnce() : run(true)));
addEventListener("online", () => run(true));
for (const type of ["focus", "pointermove", "pointerdown", "keydown"]) {
  addEventListener(type, () => {
    last.activity = performance.now();
    if (last.activity - last.exchange < (rest || ASK_MS.least)) return;
    last.exchange = last.activity;
    run(true);
  });
}
