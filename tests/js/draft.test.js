// Typing a position in, card by card, gives that position.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { GAMES, findGame } = await load("rules/index.js");
const { observed } = await load("rules/observation.js");
const { legalMoves, opening, play } = await load("rules/rules.js");
const { pilesOf } = await load("rules/start.js");
const drafts = await load("solve/draft.js");

/** What a player sees some way into a game. */
function seenAfter(game, count) {
  const moves = [];
  for (let at = opening(game, 7); moves.length < count; ) {
    const legal = legalMoves(game.rules, at);
    if (!legal.length) break;
    moves.push(legal[(moves.length * 31 + 7) % legal.length]);
    at = play(game.rules, at, moves.at(-1));
  }
  const start = opening(game, observed(game, { number: 7 }, moves));
  return moves.reduce((at, move) => play(game.rules, at, move), start);
}

for (const game of GAMES.values()) {
  test(`${game.name}: a new deal asks for just the cards in view, in order`, () => {
    const wanted = pilesOf(game, seenAfter(game, 0));
    const slots = drafts.slotsOf(game, drafts.fromStart(game, wanted));
    let step = { draft: drafts.blankDeal(game) };
    step.slot = drafts.firstSlot(game, step.draft);
    for (const { name } of slots.filter(({ hidden }) => !hidden)) {
      assert.ok(drafts.whyNotReady(game, step.draft));
      step = drafts.enter(game, step.draft, step.slot, name);
    }
    assert.equal(drafts.whyNotReady(game, step.draft), null);
    assert.deepEqual(drafts.toStart(game, step.draft), wanted);
  });

  test(`${game.name}: a game under way can be typed pile by pile`, () => {
    const wanted = pilesOf(game, seenAfter(game, 9));
    const source = drafts.fromStart(game, wanted);
    let draft = { ...drafts.emptyTable(), base: wanted.base };
    for (const { pile, name, hidden } of drafts.slotsOf(game, source)) {
      if (pile === "s" && hidden && name === "??") continue;
      draft = drafts.enter(game, draft, drafts.endOf(game, draft, pile), name).draft;
    }
    if (game.rules.piles.stock) draft = drafts.fillStock(game, draft);
    assert.equal(drafts.whyNotReady(game, draft), null);
    assert.deepEqual(drafts.toStart(game, draft).piles, wanted.piles);
  });
}

test("a card that is also under the top of a foundation is doubled", () => {
  const game = findGame("freecell");
  const draft = drafts.fromStart(game, { piles: { 1: "2H", h: "5H" } });
  assert.deepEqual(drafts.whyNotReady(game, draft), { code: "doubled", cards: ["2H"] });
});

test("removing a face-down card leaves the others as they lay", () => {
  const game = findGame("klondike-1");
  const draft = drafts.fromStart(game, { piles: { 1: "?? [2H] 9S" } });
  const after = drafts.remove(draft, { pile: "1", index: 0 }).draft;
  assert.equal(drafts.toStart(game, after).piles[1], "[2H] 9S");
});
