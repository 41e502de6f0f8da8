import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { findGame, GAMES } = await load("rules/index.js");
const { opening, play } = await load("rules/rules.js");
const { captionOf } = await load("table/captions.js");
const { drawFirst, promptsFor } = await load("table/controls/prompts.js");
const { planOf } = await load("table/layout/index.js");

const promptsOf = (game, deal = 1) => promptsFor(game, planOf(game), opening(game, deal));
const wordsOf = (...which) =>
  promptsOf(...which)
    .map(([text]) => text)
    .join(" ");

test("every game has a few short prompts, which point at piles that it has", () => {
  for (const game of GAMES.values()) {
    const prompts = promptsOf(game);
    assert.ok(prompts.length >= 3 && prompts.length <= 5, game.name);
    for (const [text, ...piles] of prompts) {
      assert.ok(text.length <= 80, text);
      for (const pile of piles) assert.ok(pile in opening(game, 1).piles, game.name);
    }
  }
});

test("an option adds or removes its prompt", () => {
  assert.match(wordsOf(findGame("golf", { wrap: true })), /are neighbours too/);
  for (const game of [findGame("golf"), findGame("tripeaks", { wrap: false })]) {
    assert.match(wordsOf(game), /are not neighbours/);
  }
  assert.match(wordsOf(findGame("pyramid", { clear: "all" })), /the stock and the waste to win/);
  assert.match(wordsOf(findGame("freecell")), /cell/);
  assert.doesNotMatch(wordsOf(findGame("freecell", { cells: 0 })), /cell/);
  assert.match(wordsOf(findGame("golf", { kings: "stop" })), /Nothing goes on a king/);
});

test("Canfield's prompts name the deal's lowest rank, and the wrap where there is one", () => {
  const game = findGame("canfield");
  for (let deal = 1; deal <= 40; deal += 1) {
    const rank = game.cards(deal)[13][0].replace("T", "10");
    const ending = rank === "A" ? "." : ", and ace follows king.";
    assert.ok(wordsOf(game, deal).includes(`this deal is ${rank}${ending}`), `deal ${deal}`);
  }
});

test("a deal with no card to tap points at the stock first", () => {
  const game = findGame("tripeaks");
  const apart = (one, other) =>
    Math.abs("A23456789TJQK".indexOf(one[0]) - "A23456789TJQK".indexOf(other[0]));
  const answers = new Set();
  for (let deal = 1; deal <= 40; deal += 1) {
    const cards = game.cards(deal);
    const fits = cards.slice(18, 28).some((card) => [1, 12].includes(apart(card, cards[28])));
    assert.equal(drawFirst(game, opening(game, deal))?.[1], fits ? undefined : "s");
    answers.add(fits);
  }
  assert.equal(answers.size, 2);
});

test("a spent stock offers a redeal only while one is left", () => {
  const captions = [0, 1].map((redeals) => {
    const game = findGame("klondike-3", { redeals });
    const spent = [..."ssssssss"].reduce(
      (at, move) => play(game.rules, at, move),
      opening(game, 1),
    );
    return captionOf(planOf(game), spent, "stock");
  });
  assert.deepEqual(captions, ["Empty", "Redeal"]);
});
