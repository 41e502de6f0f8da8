// From what a screenshot shows to a position, and typing runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { findGame } = await load("rules/index.js");
const { opening, play } = await load("rules/rules.js");
const drafts = await load("solve/draft.js");
const { fromReading, stockSizes, withStock } = await load("solve/reading.js");
const { enterRun } = await load("solve/runs.js");

function readAfterDraws(name, draws, doubtful = []) {
  const game = findGame(name);
  let position = opening(game, 3);
  for (let count = 0; count < draws; count += 1) position = play(game.rules, position, "s");
  const piles = {};
  for (const pile of game.rules.piles.tableau) {
    const { cards, down } = position.piles[pile];
    piles[pile] = cards.map((card, at) => (at < down ? "??" : card.name)).join(" ");
  }
  if (position.piles.w?.cards.length) piles.w = position.piles.w.cards.at(-1).name;
  return { game, position, draft: fromReading(game, { piles, home: "", doubtful }) };
}

const size = (draft, pile) => drafts.pileOf(draft, pile).names.length;

test("Spider's deals left follow from the count of the cards", () => {
  for (const draws of [0, 2, 5]) {
    const { game, draft } = readAfterDraws("spider-4", draws);
    assert.deepEqual(stockSizes(game, draft), [50 - 10 * draws]);
    assert.equal(drafts.whyNotReady(game, draft), null);
  }
});

test("the cards that are not in the stock lie under the waste's top", () => {
  for (const name of ["klondike-3", "tripeaks"]) {
    const { game, position, draft } = readAfterDraws(name, 4);
    assert.ok(stockSizes(game, draft).length > 1);
    const told = withStock(game, draft, position.piles.s.cards.length);
    assert.equal(size(told, "w"), position.piles.w.cards.length);
    assert.equal(drafts.whyNotReady(game, told), null);
  }
});

test("a doubt stays with its card until that is named", () => {
  const doubtful = [2, 5].map((place) => ({ pile: "1", place, choices: [], box: [0, 0, 1, 1] }));
  const { game, draft } = readAfterDraws("freecell", 0, doubtful);
  const places = (each) => drafts.doubtsOf(game, each).map(({ index }) => index);
  const slot = { pile: "1", index: 1 };
  assert.deepEqual(places(drafts.enter(game, draft, slot, "AS").draft), [4]);
  assert.deepEqual(places(drafts.insert(draft, slot).draft), [5]);
  assert.deepEqual(places(drafts.remove(draft, { pile: "1", index: 0 }).draft), [0, 3]);
});

test("a run is in suit, or in turn in colour with a doubt where two cards would do", () => {
  const slot = { pile: "1", index: 0 };
  const spider = enterRun(findGame("spider-2"), drafts.emptyTable(), slot, "QH", "9");
  assert.deepEqual(spider.draft.piles[1].names, ["QH", "JH", "TH", "9H"]);
  assert.deepEqual(spider.slot, { pile: "1", index: 4 });

  const game = findGame("freecell");
  const typed = drafts.fromStart(game, { piles: { 2: "JC" } });
  const { draft } = enterRun(game, typed, slot, "QH", "T");
  assert.deepEqual(draft.piles[1].names, ["QH", "JS", "TD"]);
  assert.deepEqual(draft.piles[1].doubts, [{ index: 2, choices: ["TD", "TH"] }]);
});

test("cards that only lack a stock are not called missing", () => {
  const { game, draft } = readAfterDraws("klondike-1", 0);
  const bare = drafts.splice(draft, "s", 0, 24, [], 0);
  assert.deepEqual(drafts.whyNotReady(game, bare), { code: "stock_left", size: 24 });
});
