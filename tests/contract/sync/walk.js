// A seeded walk of three devices. It asks its parent, by a line, to kill, back up or restore the server.
//
//     node walk.js URL STEPS SEED...

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { python } from "../../js/support.js";
import { code, pairedDevices, syncAll } from "../../support/devices.js";

const [url, steps, ...seeds] = process.argv.slice(2);
const YEAR_MS = 365 * 86_400_000;
const GAME = code.findGame("tripeaks");
const DEALS = JSON.parse(
  python(`import json; from upcard.pools import load_pool
print(json.dumps([[deal.number, deal.line] for deal in load_pool("tripeaks").deals[:300]]))`),
);
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
/** How often each thing happened, so that the parent can tell that the walk met them all. */
const met = {};

function count(what, times = 1) {
  met[what] = (met[what] ?? 0) + times;
}

function tell(order) {
  count(order);
  console.log(order);
  return answers.next();
}

const startsWith = (line, start) => `${line} `.startsWith(`${start} `);

class Walk {
  /** By deal number, since each is dealt once: what must become of it. */
  deals = new Map();
  tries = { kept: new Set(), cleared: new Set() };

  constructor(seed, { devices, recoveryCode }) {
    Object.assign(this, { state: seed, devices, recoveryCode });
    for (const each of devices) each.skew = this.pick([0, -20 * YEAR_MS, 20 * YEAR_MS]);
  }

  random() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  async step() {
    const weights = { deal: 3, goOn: 12, sync: 12, stumble: 4, goOffline: 2, giveUp: 1, drop: 1 };
    Object.assign(weights, { review: 2, practise: 1, choose: 1, clear: 0.3, wipe: 0.6 });
    Object.assign(weights, { backUp: 0.7, restore: 0.5, setClock: 0.5 });
    let left = this.random() * Object.values(weights).reduce((sum, each) => sum + each);
    const name = Object.keys(weights).find((each) => {
      left -= weights[each];
      return left < 0;
    });
    await this[name](this.pick(this.devices).use());
  }

  deal(device) {
    const [number, win] = DEALS[this.deals.size];
    this.deals.set(number, { win, tips: new Set(), wins: new Set() });
    const opening = win.slice(0, this.pick([1, 5, win.length - 3]));
    this.kept(device.play(new code.Session(GAME, { number }), opening));
  }

  /** One of the latest deals, so that devices often meet in one. */
  someGame(device) {
    const saves = code.allSaves().filter(({ played }) => played.ending !== "won");
    const age = ({ played }) => [...this.deals.keys()].indexOf(played.start.number);
    saves.sort((a, b) => age(b) - age(a) || (a.table.moves < b.table.moves ? -1 : 1));
    return saves.length ? device.resume(this.pick(saves.slice(0, 4)).played.id) : null;
  }

  goOn(device) {
    const session = this.someGame(device);
    if (!session) return;
    const deal = this.taken(session);
    for (let left = this.pick([1, 2, 4]); left && !session.won; left -= 1) {
      const onCourse = startsWith(deal.win.join(" "), session.line.join(" "));
      const best = onCourse ? [deal.win[session.cursor]] : [];
      const back = session.cursor > 1 ? ["undo"] : [];
      const legal = code.legalMoves(GAME.rules, session.position);
      const choices = [...best, ...best, ...best, ...back, ...legal];
      // Only a player who takes a move back may lose it.
      for (const tip of deal.tips)
        if (startsWith(session.moves.join(" "), tip)) deal.tips.delete(tip);
      device.play(session, [this.pick(choices)]);
    }
    this.kept(session);
  }

  giveUp(device) {
    const session = this.someGame(device);
    if (!session) return;
    this.deals.get(session.number).cleared = false;
    device.play(session, [], { ending: "given_up" });
  }

  /** As happens to the oldest saves. */
  drop() {
    const old = code
      .allSaves()
      .filter(({ played, table }) => played.ending && played.moves === table.moves);
    old.sort((a, b) => a.played.start.number - b.played.start.number);
    if (old.length > 2) code.device.remove(`saved:${old[0].played.id}`);
  }

  taken(session) {
    const deal = this.deals.get(session.number);
    if (!this.isLatest(session.played)) deal.contested = true;
    return deal;
  }

  isLatest({ start, stints }) {
    return JSON.stringify(stints) === this.deals.get(start.number).latest;
  }

  kept({ number, moves, played, won }) {
    const deal = this.deals.get(number);
    Object.assign(deal, { latest: JSON.stringify(played.stints), cleared: false });
    deal.tips.add(moves.join(" "));
    if (won) deal.wins.add(played.moves);
  }

  async review() {
    const { games } = await code.readHistory();
    games.sort((a, b) => a.start.number - b.start.number);
    const played = this.pick(games.filter(({ ending }) => ending));
    const answer = { skill: Math.floor(100 * this.random()), rated: true, luck: 0, mistakes: [] };
    if (played) await code.keepReview(played.id, played.moves.split(" "), answer);
  }

  async practise() {
    const ref = `try-${this.tries.kept.size + this.tries.cleared.size}`;
    await code.keepTry({ game: "tripeaks", kind: "puzzle", ref, solved: true, rating: 1200 });
    this.tries.kept.add(ref);
  }

  choose() {
    code.rememberChoice(GAME, { grade: this.pick(["easy", "medium", "hard"]) });
  }

  async clear(device) {
    if (!code.device.read("sync")?.on) return;
    const { games, saves, tries } = await device.held();
    for (const played of Object.values(games)) {
      const deal = this.deals.get(played.start.number);
      const line = saves[played.id]?.moves ?? played.moves;
      for (const tip of deal.tips) if (startsWith(line, tip)) deal.tips.delete(tip);
      deal.wins.delete(played.moves);
      if (this.isLatest(played)) deal.cleared = true;
    }
    for (const { ref } of Object.values(tries)) {
      this.tries.kept.delete(ref);
      this.tries.cleared.add(ref);
    }
    await code.deleteAll();
    count("clear");
  }

  setClock(device) {
    device.skew = this.pick([0, -20 * YEAR_MS, 20 * YEAR_MS]);
  }

  goOffline(device) {
    device.offline = !device.offline;
  }

  async sync(device) {
    if (!device.offline) await this.connect(device);
  }

  /** A backup may be from before a device was paired. */
  async connect(device) {
    if (await device.sync()) return;
    await device.recover(this.recoveryCode);
    assert.ok(await device.sync());
  }

  async stumble(device) {
    const faults = [null, null, this.pick(["lost", "unanswered"])].slice(this.pick([0, 1, 2]));
    device.fault = () => faults.shift();
    await device.sync().catch((error) => {
      assert.equal(error.status, 0, error);
      count("stumble");
    });
    device.fault = () => null;
  }

  /** The server dies while it is being called. */
  async kill(device) {
    this.deal(device.use());
    let killed;
    device.fault = () => {
      killed ??= tell("kill");
    };
    await device.sync().catch((error) => assert.equal(error.status, 0, error));
    device.fault = () => null;
    await killed;
  }

  /** What a wiped device alone held, nothing could bring back. So another has heard of it first. */
  async wipe(device) {
    await this.connect(device);
    await this.connect(this.pick(this.devices.filter((each) => each !== device)));
    device.wipe();
    if (this.random() < 0.5) device.cookies.clear();
    count("wipe");
  }

  async backUp() {
    await tell("backup");
    this.backedUp = true;
  }

  async restore() {
    if (this.backedUp) await tell("restore");
  }

  async check() {
    for (const each of this.devices) await this.connect(each);
    await syncAll(this.devices);
    const held = await this.devices[0].held();
    for (const other of this.devices.slice(1)) assert.deepEqual(await other.held(), held);
    // Whatever they agree on, the server has too.
    this.devices[0].wipe();
    await this.devices[0].sync();
    assert.deepEqual(await this.devices[0].held(), held);

    for (const [number, { tips, wins, cleared, contested }] of this.deals) {
      const games = Object.values(held.games).filter(({ start }) => start.number === number);
      const lines = games.map(({ id, moves }) => held.saves[id]?.moves ?? moves);
      for (const tip of tips)
        assert.ok(
          lines.some((line) => startsWith(line, tip)),
          `${number} lost ${tip}`,
        );
      const won = games.filter(({ ending }) => ending === "won").map(({ moves }) => moves);
      for (const win of wins) assert.ok(won.includes(win), `${number} lost a win`);
      if (!contested) assert.ok(games.length <= (cleared ? 0 : 1), `${number} is there too often`);
      count("win", won.length);
      count("parting", Math.max(0, games.length - 1));
    }
    const tried = Object.values(held.tries).map(({ ref }) => ref);
    assert.deepEqual(new Set(tried), this.tries.kept);
  }
}

for (const seed of seeds.map(Number)) {
  const walk = new Walk(seed, await pairedDevices(url, 3));
  try {
    for (let step = 1; step <= steps; step += 1) {
      await walk.step();
      // Chance alone might leave a short walk with no clearing.
      if (step === steps / 4) {
        await walk.connect(walk.devices[1]);
        await walk.clear(walk.devices[1]);
      }
      if (step === steps / 2 && seed === Number(seeds[0])) await walk.kill(walk.devices[0]);
    }
    await walk.check();
  } catch (error) {
    console.error(`With seed ${seed}:`);
    throw error;
  }
}
console.log(JSON.stringify(met));
process.exit();
