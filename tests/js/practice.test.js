// Practice's pure parts: the judge against the miner, the rating, the schedule and the disguises.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, python } from "./support.js";

const { findGame, GAMES } = await load("rules/index.js");
const { legalMoves, opening, play } = await load("rules/rules.js");
const { observed } = await load("rules/observation.js");
const { pilesOf } = await load("rules/start.js");
const { splitLine } = await load("rules/notation.js");
const { judgeOf } = await load("practice/judge.js");
const { levelOf, suitable } = await load("practice/level.js");
const { dueDay, streakOf } = await load("practice/schedule.js");
const { disguise } = await load("practice/disguise.js");

const SETS = JSON.parse(
  python(`import json
from upcard.practice.sets import games_with_puzzles, shipped
print(json.dumps({g.name: [p._asdict() for p in shipped(g)] for g in games_with_puzzles()}))`),
);

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function seenAfter(game, start, moves) {
  const first = opening(game, observed(game, start, moves));
  const end = moves.reduce((at, move) => play(game.rules, at, move), first);
  return pilesOf(game, end);
}

for (const [name, puzzles] of Object.entries(SETS)) {
  test(`a ${name} try goes on until the last move of each line that was mined`, () => {
    const game = findGame(name);
    for (const { number, moves, right, open, traps } of puzzles.slice(0, 60)) {
      const start = opening(game, seenAfter(game, { number }, splitLine(moves)));
      const wrong = traps.map(([line]) => [line, line]);
      const judge = judgeOf(game, start, { right, open, wrong });
      const verdicts = (line) => {
        let at = start;
        return splitLine(line).map((move) => {
          const before = at;
          at = play(game.rules, at, move);
          return judge(before, at);
        });
      };
      const expected = (line, last) => [...splitLine(line).slice(1).fill({ kind: "open" }), last];
      for (const line of right) assert.deepEqual(verdicts(line), expected(line, { kind: "right" }));
      for (const [line, why] of wrong) {
        assert.deepEqual(verdicts(line), expected(line, { kind: "wrong", why }), `${number}`);
      }
    }
  });
}

test("the order of moves, and which cell takes a card, make no difference", () => {
  const game = findGame("freecell");
  const start = opening(game, 1);
  const judge = judgeOf(game, start, { right: ["1-a 2-b"], open: ["2-a"], wrong: [["3-a", "no"]] });
  const after = (line) => splitLine(line).reduce((at, move) => play(game.rules, at, move), start);
  assert.equal(judge(start, after("2-d")).kind, "open");
  assert.equal(judge(after("2-d"), after("2-d 1-b")).kind, "right");
  assert.deepEqual(judge(start, after("3-c")), { kind: "wrong", why: "no" });
  assert.equal(judge(start, after("4-a")).kind, "aside");
});

test("players of different strengths come to solve about three TriPeaks puzzles in four", () => {
  const puzzles = SETS.tripeaks.map(({ rating }, id) => ({ id: `${id}`, rating }));
  for (const strength of [1050, 1200, 1400]) {
    const [random, tries] = [seeded(strength), []];
    for (let at = 1; at <= 200; at += 1) {
      const { id: ref, rating } = suitable(puzzles, tries, random);
      const solved = random() < 1 / (1 + 10 ** ((rating - strength) / 400));
      tries.push({ kind: "puzzle", ref, rating, solved, at });
    }
    const share = tries.filter(({ solved }) => solved).length / tries.length;
    assert.ok(Math.abs(share - 0.75) < 0.08, `${strength} solved ${share}`);
    assert.equal(new Set(tries.map(({ ref }) => ref)).size, tries.length);
  }
});

test("neither a lesson nor a second try moves the rating", () => {
  const first = { kind: "puzzle", ref: "a", rating: 1000, solved: false };
  const later = [
    { ...first, solved: true },
    { kind: "lesson", ref: "b", rating: 1000, solved: true },
  ];
  assert.ok(levelOf([first]).rating < levelOf([]).rating);
  assert.deepEqual(levelOf([first, ...later]), levelOf([first]));
});

test("a mistake comes back at growing intervals, and from the start after a miss", () => {
  const [made, tries, days] = ["2026-02-27", [], []];
  for (let day = dueDay(made, tries); day; day = dueDay(made, tries)) {
    days.push(day);
    tries.push({ day, solved: true }, { day, solved: true });
  }
  assert.deepEqual(days, ["2026-02-28", "2026-03-03", "2026-03-10", "2026-03-26", "2026-04-30"]);
  const missed = [...tries.slice(0, 4), { day: "2026-03-12", solved: false }];
  assert.equal(dueDay(made, missed), "2026-03-13");
});

test("a streak lasts through today, and ends with a day that is missed", () => {
  const days = new Set(["2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"]);
  const streaks = ["2026-03-01", "2026-03-02", "2026-03-03"].map((day) => streakOf(days, day));
  assert.deepEqual(streaks, [3, 3, 0]);
});

test("a disguised position looks different, and offers the same moves", () => {
  const random = seeded(7);
  for (const game of GAMES.values()) {
    const moves = [];
    let at = opening(game, 7);
    for (let legal = legalMoves(game.rules, at); moves.length < 20 && legal.length; ) {
      moves.push(legal[Math.floor(random() * legal.length)]);
      at = play(game.rules, at, moves.at(-1));
      legal = legalMoves(game.rules, at);
    }
    const start = seenAfter(game, { number: 7 }, moves);
    const plain = opening(game, start);
    for (const mask of [0, 1, 2].map((round) => disguise(game, round))) {
      const masked = opening(game, mask.start(start));
      assert.notDeepEqual(mask.start(start), start, game.name);
      assert.deepEqual(
        legalMoves(game.rules, masked).sort(),
        legalMoves(game.rules, plain).map(mask.move).sort(),
        game.name,
      );
    }
  }
});
