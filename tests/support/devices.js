// Browsers without pages: each has storage, cookies and a clock of its own, and runs the real
// modules against a real server. Only one is in use at a time.

import { IDBFactory } from "fake-indexeddb";
import { load } from "../js/support.js";

const realFetch = fetch;
const realNow = Date.now;
Object.assign(globalThis, { addEventListener() {}, dispatchEvent() {} });

export const code = Object.assign(
  {},
  ...(await Promise.all(
    [
      ...[
        "api",
        "storage",
        "rules/index",
        "rules/rules",
        "session/saves",
        "session/session",
        "session/choice",
      ],
      ...[
        "stats/database",
        "stats/history",
        "stats/ledger",
        "stats/tries",
        "sync/exchange",
        "sync/replica",
      ],
    ].map((name) => load(`${name}.js`)),
  )),
);

function newStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.create(methods);
  return storage;
}

export class Device {
  cookies = new Map();
  /** How far its clock is out. */
  skew = 0;
  /** What becomes of each call: "lost" on the way there, "unanswered", or nothing. */
  fault = () => null;
  calls = [];

  constructor(url) {
    this.url = url;
    this.wipe();
  }

  wipe() {
    const [localStorage, sessionStorage] = [newStorage(), newStorage()];
    this.globals = { localStorage, sessionStorage, indexedDB: new IDBFactory() };
  }

  use() {
    Object.assign(globalThis, this.globals, { fetch: (...call) => this.#fetch(...call) });
    Date.now = () => realNow() + this.skew;
    return this;
  }

  async #fetch(path, options) {
    const fault = this.fault();
    if (fault === "lost") throw new TypeError(fault);
    const cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    const headers = { ...options.headers, cookie };
    const response = await realFetch(this.url + path, { ...options, headers });
    this.calls.push({ sent: options.body, heard: await response.clone().text() });
    if (fault) throw new TypeError(fault);
    for (const line of response.headers.getSetCookie()) {
      this.cookies.set(...line.split(";")[0].split("="));
    }
    return response;
  }

  /** Join the player with this recovery code, as the page of devices does. */
  async recover(recoveryCode) {
    this.use();
    await code.call("POST", "/api/me/recover", { code: recoveryCode, merge: true });
  }

  sync() {
    this.use();
    return code.exchange();
  }

  /** Make moves, or "undo", and keep the game as the table does. */
  play(session, actions, known) {
    this.use();
    for (const action of actions) {
      if (action === "undo") session.seek(session.undoCursor);
      else session.play(action);
      session.revise();
      session.changes += 1;
      session.clock.ms += 1000;
    }
    if (known) session.revise(known);
    session.touched = Date.now();
    const { played } = session;
    code.writeSave(session.toSave());
    code.device.write(`played:${played.id}:${played.revision}`, { played });
    return session;
  }

  resume(id) {
    this.use();
    return code.Session.fromSave(code.findSave(id));
  }

  /** All that should be alike on every device. */
  async held() {
    this.use();
    const byId = (list, idOf = ({ id }) => id) =>
      Object.fromEntries(list.map((each) => [idOf(each), each]));
    const { games, reviews } = await code.readHistory();
    const saves = code.allSaves().map(({ played, table }) => ({ played, ...table, touched: 0 }));
    return {
      games: byId(games),
      reviews: byId(reviews),
      summaries: await code.readSummaries(),
      saves: byId(saves, ({ played }) => played.id),
      tries: byId(await code.readTries()),
      choice: code.lastChoice(code.findGame("tripeaks")),
    };
  }
}

/** A new player with so many devices, and their recovery code. */
export async function pairedDevices(url, count) {
  const devices = Array.from({ length: count }, () => new Device(url));
  devices[0].use();
  const recovery = await code.call("POST", "/api/me/recovery-code");
  for (const each of devices) {
    await each.recover(recovery.code);
    await each.sync();
  }
  return { devices, recoveryCode: recovery.code };
}

/** Sync until nobody has anything to send. That takes a few rounds at most. */
export async function syncAll(devices) {
  for (let round = 0; round < 5; round += 1) {
    for (const each of devices) {
      each.calls = [];
      await each.sync();
    }
    const texts = devices.flatMap(({ calls }) => calls.flatMap(Object.values));
    if (texts.every((text) => text.endsWith('"records":{}}'))) return;
  }
  throw new Error("the devices never come to rest");
}
