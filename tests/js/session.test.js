// Saved games, links, results and attempts, with no browser.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load } from "./support.js";

const { findGame, GAMES } = await load("rules/index.js");
const { legalMoves } = await load("rules/rules.js");
const { pilesOf } = await load("rules/start.js");
const { observed } = await load("rules/observation.js");
const { parseDealNumber, startFromUrl, startUrl } = await load("links.js");
const { device, tab } = await load("storage.js");
const { readAddress } = await load("session/address.js");
const attempts = await load("session/attempts.js");
const saves = await load("session/saves.js");
const { Session } = await load("session/session.js");
const { standingText } = await load("session/standing.js");
const { balanceOf, figuresOf } = await load("stats/figures.js");
const { combine } = await load("stats/results.js");

// Node has no localStorage, so the stores keep everything in memory, as where storage is blocked.
beforeEach(() => {
  for (const store of [device, tab]) for (const key of store.keys("")) store.remove(key);
});

function played(game, count, start = { number: 7 }) {
  const session = new Session(game, start);
  for (let step = 0; step < count; step += 1) {
    const moves = legalMoves(game.rules, session.position);
    if (moves.length) session.play(moves[(step * 7) % moves.length]);
  }
  return session;
}

function address(url) {
  const { pathname, searchParams } = new URL(url, "http://site.test");
  return readAddress(GAMES.get(pathname.split("/")[1]), pathname, searchParams);
}

const withEachOption = [...GAMES.values()].flatMap((game) =>
  [{}, ...Object.entries(game.choices).map(([name, values]) => ({ [name]: values.at(-1) }))].map(
    (options) => findGame(game.name, options),
  ),
);

test("in every game and option, a save comes back whole from any kind of start", () => {
  for (const game of withEachOption) {
    const midway = pilesOf(game, played(game, 12).position);
    for (const start of [{ number: 7 }, { cards: game.cards(9).join(" ") }, midway]) {
      const session = played(game, 6, start);
      session.cursor = Math.min(session.cursor, 4);
      const save = JSON.parse(JSON.stringify(session.toSave()));
      assert.ok(saves.isSave(save), game.key);
      assert.deepEqual(Session.fromSave(save).toSave(), save);
      const linked = address(startUrl(game, start)).session;
      assert.equal(linked.game, game);
      assert.deepEqual(pilesOf(game, linked.position), pilesOf(game, session.positions[0]));
    }
  }
});

test("a position's link is readable", () => {
  const piles = { 1: "KH QC JD", 2: "KC QH", a: "QD" };
  assert.equal(
    startUrl(findGame("freecell"), { piles }),
    "/freecell?piles=1:KH+QC+JD,2:KC+QH,a:QD",
  );
  assert.deepEqual(startFromUrl("", new URLSearchParams("piles=1:KH+QC+JD,2:KC+QH,a:QD")), {
    piles,
  });
});

test("a bad address is refused, with the choices", () => {
  for (const [url, words] of [
    ["/klondike-3/17?redeals=7", /unlimited, 0, 1, or 2/],
    ["/klondike-3/17?cells=3", /redeals and scoring/],
    ["/klondike-3?daily&redeals=2", /options/],
    ["/golf?daily", /no daily/],
    ["/tripeaks?daily=foo", /foo/],
    ["/tripeaks?daily=2026-02-30", /2026-02-30/],
    ["/tripeaks/0", /number/],
    ["/freecell?piles=1:KH+KH", /K♥|king of hearts/],
    ["/freecell?piles=1:KH,1:KS", /link/],
    ["/freecell?piles=", /link/],
    ["/freecell?cards=AS", /link/],
    [`/klondike-1?cards=${"??+".repeat(52)}`, /every card/],
    ["/freecell?save=gone", /no record/],
  ]) {
    assert.match(address(url).refusal ?? "", words, url);
  }
  assert.equal(address("/klondike-3/17?redeals=2&utm_source=x").game.key, "klondike-3?redeals=2");
});

test("a typed number is whole, with or without its separators", () => {
  for (const text of ["11982", " #11982", "11,982", "11.982", "11 982"]) {
    assert.equal(parseDealNumber(text), 11982);
  }
  for (const text of ["1.5", "1,50", "1,000.000", "-3", "1e3", "", "12 34"]) {
    assert.equal(parseDealNumber(text), null, text);
  }
});

test("a start is replaced as cards become known, and undo stops at the floor", () => {
  const game = findGame("klondike-1");
  const session = new Session(game, observed(game, { number: 3 }, []));
  session.play("s");
  assert.equal(session.position.piles.w.cards[0].name, "??");
  session.replaceStart(observed(game, { number: 3 }, ["s"]));
  assert.equal(session.position.piles.w.cards[0].name, game.cards(3)[28]);
  session.floor = 1;
  const again = Session.fromSave(session.toSave());
  assert.deepEqual([again.canUndo, again.undoCursor], [false, 1]);
  assert.throws(() => session.replaceStart({ cards: "AS" }));
  assert.deepEqual(session.toSave(), again.toSave());
});

test("the newer copy has more changes, and then more time", () => {
  const copy = (revision, ms, parkedMs = 0) => ({ revision, ms, parkedMs });
  assert.ok(saves.isNewer(copy(2, 0), copy(1, 99)));
  assert.ok(saves.isNewer(copy(2, 0, 9), copy(2, 8)));
  assert.ok(!saves.isNewer(copy(2, 8), copy(2, 8)));
});

test("no number of wins or untouched deals pushes out an unfinished game", () => {
  const save = played(findGame("pyramid"), 1).toSave();
  for (let at = 0; at < 120; at += 1) {
    saves.writeSave({ ...save, id: `open-${at}`, touched: at, cursor: 0 });
    saves.writeSave({ ...save, id: `won-${at}`, touched: 1000 + at, status: "won" });
    saves.writeSave({ ...save, id: `dealt-${at}`, touched: 2000 + at, moves: "", cursor: 0 });
  }
  saves.makeCurrent({ id: "open-0", game: "pyramid" });
  saves.dropOldSaves();
  const kept = saves.allSaves().filter(saves.isUnfinished);
  assert.deepEqual(
    kept.map(({ touched }) => touched),
    [...Array.from({ length: 100 }, (_, place) => 119 - place), 0],
  );
  assert.equal(saves.allSaves().length, 151);
});

const WIN = { id: "a", won: true, daily: null, score: null, bestStreak: null };

test("each best figure of a game won twice stands by itself", () => {
  const first = { ...WIN, moves: 51, ms: 4000, points: 900, unaided: true };
  const both = combine(first, { ...WIN, moves: 44, ms: 15_000, points: 700, unaided: false });
  const { bestTime, fewestMoves, bestPoints, unaided, won } = figuresOf([both], new Set());
  assert.deepEqual([bestTime, fewestMoves, bestPoints, unaided, won], [4000, 44, 900, 1, 1]);
  const faster = combine(both, { ...WIN, moves: 44, ms: 2000 });
  assert.equal(figuresOf([faster], new Set()).bestTime, 2000);
});

test("a best run never shrinks, whatever becomes of the games in play", () => {
  const runs = (results, ...inPlay) => {
    const { run, bestRun } = figuresOf(results, new Set(inPlay));
    return [run, bestRun];
  };
  const open = { ...WIN, id: "open", won: false };
  assert.deepEqual(runs([WIN, open, WIN], "open"), [1, 1]);
  assert.deepEqual(runs([WIN, WIN, open], "open"), [2, 2]);
  assert.deepEqual(runs([WIN, WIN, open]), [0, 2]);
  assert.deepEqual(runs([WIN, WIN, { ...open, lost: true }], "open"), [0, 2]);
  assert.equal(balanceOf([{ score: -52 }, { score: 208 }]), 156);
});

test("a waiting win is dropped only on Upcard's own refusal", async (context) => {
  context.mock.timers.enable(["setTimeout"]);
  const answer = (status, body) => async () => new Response(body, { status });
  const fetch = context.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError()));
  device.write("attempt:a", { id: "a", began: 1, state: "playing" });
  await attempts.finishAttempt("a", [[5, "s"]], 1);
  for (const [status, body] of [
    ...[200, 400, 403, 404, 408, 413, 422, 502].map((status) => [status, "<html>"]),
    ...[403, 429, 500, 503].map((status) => [status, '{"detail": "later"}']),
    [200, "{}"],
  ]) {
    fetch.mock.mockImplementation(answer(status, body));
    await assert.rejects(attempts.requireSent());
    assert.deepEqual(attempts.findAttempt("a").events, [[5, "s"]], `${status} ${body}`);
  }
  fetch.mock.mockImplementation(answer(422, '{"detail": "the game is not won"}'));
  await attempts.requireSent();
  assert.equal(attempts.findAttempt("a").state, "refused");
});

test("a stream outlives the time limit on its request", async (context) => {
  const { request, call } = await load("api.js");
  context.mock.timers.enable(["setTimeout"]);
  const fetch = context.mock.method(globalThis, "fetch", async () => new Response(""));
  await request("POST", "/api/coach/review");
  context.mock.timers.tick(60_000);
  assert.equal(fetch.mock.calls[0].arguments[1].signal.aborted, false);

  fetch.mock.mockImplementation(
    (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
  );
  const silent = call("GET", "/api/daily");
  context.mock.timers.tick(60_000);
  await assert.rejects(silent, { status: 0 });
});

test("a rank goes with the win that earned it, and a percentile with a board of 20", () => {
  const answer = { ranked: true, moves: 47, ms: 9000 };
  const text = (standing, onTable = 47) =>
    standingText(
      { state: "answered", moves: 47, answer, standing: { ...answer, ...standing } },
      onTable,
    );
  assert.doesNotMatch(text({ rank: 2, total: 19 }), /percentile|47/);
  assert.match(text({ rank: 2, total: 20 }), /percentile 95/);
  assert.match(text({ rank: 1, total: 3, moves: 46 }), /46 moves/);
  assert.match(text({ rank: 1, total: 3 }, 46), /first win counts.*47 moves/);
});
