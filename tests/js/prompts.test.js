import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { findGame, GAMES } = await load("rules/index.js");
const { opening, play } = await load("rules/rules.js");
const { captionOf } = await load("table/captions.js");
const { promptsFor } = await load("table/controls/prompts.js");
const { planOf } = await load("table/layout/index.js");

const promptsOf = (game) => promptsFor(game, planOf(game));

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
  const count = (name, options) => promptsOf(findGame(name, options)).length;
  assert.equal(count("golf", { wrap: true }), count("golf") + 1);
  assert.equal(count("freecell", { cells: 0 }), count("freecell") - 1);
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
