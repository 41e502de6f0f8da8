// One conversation with the server: hear what is new, then send what is new here.

import { call } from "../api.js";
import { device, SYNC, uniqueId } from "../storage.js";
import { closeLedger, outgoing, receive, startOver } from "./replica.js";

/** @import { Ledger } from "../stats/ledger.js" */

export const PATH = "/api/history";
/** More than the largest history needs. A fault then cannot keep a device calling for ever. */
const MOST_CALLS = 2000;
/** For a whole batch on a slow connection, as long as the server waits for one. */
const PATIENCE_MS = 60_000;

/**
 * @param {object} [how]
 * @param {boolean} [how.ask] Whether to ask for news even with nothing to send.
 * @param {(ledger: Ledger) => void} [how.onLedger] Is given it before each call, and at the end.
 * @param {(stamp: string) => void} [how.onWrite] Is given the name of each write, as it is sent.
 * @param {(count: number) => void} [how.onNews] Is told of each page that has been merged.
 * @returns {Promise<boolean>} Whether the server keeps a history for this device.
 * @throws {import("../api.js").ApiError | import("../stats/database.js").StorageError}
 */
export async function exchange({ ask = true, onLedger, onWrite, onNews } = {}) {
  // Without this key, saves that are missing have been wiped, and not dropped.
  if (!device.read(SYNC)?.on) await startOver();
  for (let calls = 0; calls < MOST_CALLS; calls += 1) {
    const next = await outgoing();
    if (!next) {
      await startOver();
      continue;
    }
    const { ledger, records } = next;
    const { cursor, behind, unsent } = ledger;
    onLedger?.(ledger);
    const stamp = Object.keys(records).length ? uniqueId() : undefined;
    if (stamp) onWrite?.(stamp);
    const idle = !behind && !stamp;
    if (idle && unsent.length) continue;
    if (idle && !ask) break;
    const news = await call("POST", PATH, { cursor, stamp, records }, PATIENCE_MS).catch(
      (error) => {
        if (error.body?.code !== "start_over") throw error;
      },
    );
    if (!news) {
      await startOver(cursor);
      continue;
    }
    const [was, on] = [device.read(SYNC)?.on, news.cursor !== null];
    if (on !== Boolean(was)) device.write(SYNC, { on });
    if (!on) return closeLedger().then(() => false);
    if (idle && news.cursor === cursor) break;
    ask = false;
    await receive(ledger, news.stored ? { ...news, records } : news);
    onNews?.(Object.keys(news.records).length);
  }
  return true;
}
