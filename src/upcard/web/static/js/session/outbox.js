// Daily results on their way to the server. Each waits in storage until the server has answered,
// and the server stores a result once however often it is sent.

import { ApiError, call } from "../api.js";
import { device } from "../storage.js";

/** @import { Stored } from "../storage.js" */

const RETRY_MS = 20_000;

let sending = Promise.resolve();
let timer = 0;

/**
 * @param {string} attempt
 * @param {[number, string][]} events
 */
export function post(attempt, events) {
  device.write(`outbox:${attempt}`, { events });
  return flush();
}

/** Send whatever waits. The window gets a "dailyanswer" event for each answer or refusal. */
export function flush() {
  sending = sending.then(async () => {
    clearTimeout(timer);
    for (const key of device.keys("outbox:")) await send(key);
    if (device.keys("outbox:").length) timer = setTimeout(flush, RETRY_MS);
  });
  return sending;
}

/** @param {string} key */
async function send(key) {
  const attempt = key.slice("outbox:".length);
  /** @type {Stored} */
  let answer;
  try {
    const path = `/api/attempts/${encodeURIComponent(attempt)}/result`;
    answer = await call("POST", path, { events: device.read(key)?.events });
  } catch (error) {
    if (!(error instanceof ApiError) || error.passing) return;
    answer = { refused: error.message };
  }
  device.remove(key);
  dispatchEvent(new CustomEvent("dailyanswer", { detail: { attempt, answer } }));
}

addEventListener("online", flush);
