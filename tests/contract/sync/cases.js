// Two devices of one player, case by case.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../js/support.js";
import { code, pairedDevices, syncAll } from "../../support/devices.js";

const GAME = code.findGame("klondike-1");
/** Both can follow the first draw of deal 18. */
const [DRAW, OTHER] = ["s", "2-h"];

/** A phone and a laptop that both have a game of one move. */
async function sharing() {
  const { devices } = await pairedDevices(process.env.UPCARD_SITE, 2);
  const { id } = devices[0].play(new code.Session(GAME, { number: 18 }), [DRAW]);
  await syncAll(devices);
  return [id, ...devices];
}

async function lines(...devices) {
  await syncAll(devices);
  const [held, other] = [await devices[0].held(), await devices[1].held()];
  assert.deepEqual(other, held);
  return Object.values(held.games)
    .map(({ moves }) => moves)
    .sort();
}

/** Write to the server as another program might. */
async function plant(device, records) {
  device.use();
  const { cursor } = await code.call("POST", "/api/history", {});
  assert.ok((await code.call("POST", "/api/history", { cursor, records })).stored);
}

async function onServer(device) {
  device.use();
  return (await code.call("GET", "/api/me/export")).history;
}

test("devices that go on apart give two games, each with its redo list", async () => {
  const [id, phone, laptop] = await sharing();
  phone.play(phone.resume(id), [DRAW, DRAW, "undo"]);
  laptop.play(laptop.resume(id), [OTHER]);
  assert.deepEqual(await lines(phone, laptop), ["s 2-h", "s s"]);
  const saves = Object.values((await laptop.held()).saves);
  assert.deepEqual(saves.map(({ moves }) => moves).sort(), ["s 2-h", "s s s"]);
});

test("the same moves on both, or a move taken back on one, leave one game", async () => {
  const [id, phone, laptop] = await sharing();
  phone.play(phone.resume(id), [DRAW, DRAW]);
  laptop.play(laptop.resume(id), [DRAW]);
  assert.deepEqual(await lines(phone, laptop), ["s s s"]);
  laptop.play(laptop.resume(id), ["undo", "undo", OTHER]);
  assert.deepEqual(await lines(phone, laptop), ["s 2-h"]);
});

test("games of an earlier release, which have no stints, part only if their moves do", async () => {
  const [id, phone, laptop] = await sharing();
  const old = (name, actions) => {
    const session = new code.Session(GAME, { number: 18 }, { id: name });
    for (const move of actions) session.play(move);
    session.revise();
    session.played.stints = undefined;
    return session;
  };
  phone.play(old("a", [DRAW, DRAW]), []);
  laptop.play(old("a", [DRAW, OTHER]), []);
  phone.play(old("b", [DRAW, DRAW, DRAW]), []);
  await syncAll([phone, laptop]);
  laptop.play(laptop.resume("b"), ["undo", OTHER]);
  assert.deepEqual(await lines(phone, laptop), ["s", "s 2-h", "s s", "s s 2-h"]);
  assert.ok(id in (await phone.held()).games);
});

test("with nothing new there is one small call, and a move sends its game alone", async () => {
  const [id, phone, laptop] = await sharing();
  for (let number = 1; number <= 20; number += 1) {
    phone.play(new code.Session(GAME, { number }), [DRAW]);
  }
  await syncAll([phone, laptop]);
  assert.ok(phone.calls[0].sent.length + phone.calls[0].heard.length < 200);
  phone.play(phone.resume(id), [DRAW]);
  for (const [each, way] of new Map([
    [phone, "sent"],
    [laptop, "heard"],
  ])) {
    each.calls = [];
    await each.sync();
    const keys = each.calls.map((call) => Object.keys(JSON.parse(call[way]).records));
    assert.deepEqual(keys, [[`game:${id}`]]);
  }
});

test("clearing travels, spares what it had not seen, and gives way to an import", async () => {
  const [id, phone, laptop] = await sharing();
  const { games } = await phone.held();
  laptop.play(new code.Session(GAME, { number: 1 }), [DRAW, DRAW]);
  phone.use();
  await code.deleteAll();
  assert.deepEqual(await lines(laptop, phone), ["s s"]);
  assert.ok(laptop.resume(id), "a game in progress stays");
  await code.mergeHistory(Object.values(games), []);
  assert.deepEqual(await lines(phone, laptop), ["s", "s s"]);
});

test("moves that a clearing had not seen bring their game back", async () => {
  const [id, phone, laptop] = await sharing();
  laptop.play(laptop.resume(id), [DRAW]);
  phone.use();
  await code.deleteAll();
  assert.deepEqual(await lines(phone, laptop), ["s s"]);
});

test("saves that have been wiped without the database come back, and go from nowhere else", async () => {
  const [id, phone, laptop] = await sharing();
  phone.play(phone.resume(id), [], { ending: "given_up" });
  await syncAll([phone, laptop]);
  for (const key of Object.keys(phone.globals.localStorage)) delete phone.globals.localStorage[key];
  await syncAll([phone, laptop]);
  assert.ok(phone.resume(id) && laptop.resume(id));
});

test("a game that the site lacks is kept, outlives the server's copy, and opens once it is there", async () => {
  const [id, phone, laptop] = await sharing();
  const { value } = (await onServer(phone))[`game:${id}`];
  const played = { ...value.played, id: "new", game: "newcomer" };
  const strays = { "game:new": { value: { ...value, played } }, "medal:a": { value: { gold: 1 } } };
  await plant(phone, strays);
  assert.deepEqual(await lines(phone, laptop), ["s"]);
  await code.call("DELETE", "/api/history");
  await code.call("PUT", "/api/history");
  await laptop.sync();
  const kept = await onServer(laptop);
  for (const key in strays) assert.deepEqual(kept[key], strays[key]);

  const { default: specs } = await load("rules/specs.js");
  specs.push({ ...specs.find(({ name }) => name === GAME.name), name: "newcomer" });
  await code.transact("readwrite", async (stores) => {
    stores.ledger.put({ ...(await code.readLedger(stores)), release: "the last" });
  });
  await laptop.sync();
  assert.equal(laptop.resume("new").cursor, 1);
});

test("damaged records are shown nowhere, and hold up no others", async () => {
  const [id, phone, laptop] = await sharing();
  const { value } = (await onServer(phone))[`game:${id}`];
  const damaged = [{}, { life: -1 }, { life: "1" }, { life: 1, erased: [] }, { value: null }];
  for (const junk of [null, 7, "<b>", [], [null], { moves: "1-w" }]) {
    damaged.push({ value: junk }, { life: 1, erased: junk, value: junk });
    for (const part of ["played", "review", "table", "attempt"]) {
      damaged.push({ value: { ...value, [part]: junk } });
    }
  }
  damaged.push({ value: { ...value, table: { ...value.table, moves: "1-w" } } });
  const records = {};
  for (const [place, record] of damaged.entries()) {
    const text = JSON.stringify(record).replaceAll(id, `n${place}`);
    for (const kind of ["game", "practice", "choice", "seen", "lessons", "constructor"]) {
      records[`${kind}:n${place}`] = JSON.parse(text);
    }
  }
  const before = await laptop.held();
  await plant(phone, records);
  await syncAll([phone, laptop]);
  assert.deepEqual(await laptop.held(), before);
  await code.deleteAll();
  assert.deepEqual(await lines(phone, laptop), []);
});
