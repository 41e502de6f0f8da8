// Which of a game's turns a rating counts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evidenceOf, firstTry } from "../../src/upcard/client/js/stats/evidence.js";

const GAME = { moves: "a b c d e f", undos: [], help: [], ending: "won" };
const REVIEW = {
  turns: [2, 4, 6].map((end) => [end, 0.5, 0.4]),
  chances: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.3],
};
const TURN = [0.5, 0.4];
const help = (...given) => given.map(([kind, at]) => ({ kind, at }));
const counted = (game, open = false) => evidenceOf(firstTry({ ...GAME, ...game }, open), REVIEW);

test("a game with no help counts whole, with the chance at which it was given up", () => {
  assert.deepEqual(counted({}), { turns: [TURN, TURN, TURN], won: true });
  const stopped = counted({ ending: "given_up", help: help(["review", 6]) });
  assert.deepEqual(stopped, { turns: [TURN, TURN, TURN, [0.3, 0]], won: false });
});

test("running out of a contest's time gives nothing away", () => {
  const cut = counted({ ending: "given_up", timedOut: true });
  assert.deepEqual(cut, { turns: [TURN, TURN, TURN], won: null });
});

test("a hint takes out its turn, and other help all that follows", () => {
  const hinted = counted({ help: help(["hint", 3], ["undo", 1]) });
  assert.deepEqual(hinted, { turns: [TURN, null, TURN], won: true });
  for (const kind of ["peek", "review", "analysis", "guard"]) {
    assert.deepEqual(counted({ help: help([kind, 3]) }), { turns: [TURN], won: null });
  }
  assert.deepEqual(counted({ help: null }), { turns: [], won: null });
});

test("after a look ahead by undo, the moves that count are those first played", () => {
  const undos = [
    { at: 3, moves: "x y" },
    { at: 1, moves: "p q r" },
  ];
  const game = { ...GAME, undos, help: help(["undo", 1], ["after_loss", 1]) };
  assert.deepEqual(firstTry(game, false), { moves: [..."apqxy"], hints: [], won: null });
  game.help.push({ kind: "hint", at: 3 });
  assert.deepEqual(firstTry(game, false).moves, [..."apq"]);
});

test("with nothing hidden an undo ends what counts, and going on from a loss is a loss", () => {
  assert.deepEqual(counted({ help: help(["undo", 2]) }, true), { turns: [TURN], won: null });
  const mended = counted({ help: help(["undo", 2], ["after_loss", 2]) }, true);
  assert.deepEqual(mended, { turns: [TURN, [0.5, 0]], won: false });
});
