import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { honoursOf } = await load("stats/honours.js");

const PLAIN = { key: "freecell", whole: true, ending: "won", decided: true, aided: false };
const FIGURES = { ms: 9000, count: 90, score: null, points: null, bestStreak: null };

/** Of the last of some games. */
function honours(...games) {
  const summaries = games.map((own, id) => ({ ...PLAIN, ...FIGURES, id, ...own }));
  return honoursOf(summaries, games.length - 1);
}

test("a win names its firsts and its records, and no mere tie", () => {
  const lost = { ending: "lost" };
  assert.deepEqual(honours({ key: "golf" }, lost, {}), ["Your first win at this game!"]);
  assert.deepEqual(honours({}, lost, {}), []);
  assert.deepEqual(honours({ aided: true }, lost, {}), ["Your first win without help!"]);
  assert.deepEqual(honours({}, lost, { ms: 8000, count: 91 }), ["Your fastest win."]);
  assert.deepEqual(honours({}, { count: 80 }), [
    "2 wins in a row, your best.",
    "Your fewest moves.",
  ]);
  assert.deepEqual(honours({}, {}, {}, lost, {}, {}), []);
  assert.deepEqual(honours({ whole: false }), []);
});
