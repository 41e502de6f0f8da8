// Random side lines from random games, in every game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { GAMES } = await load("rules/index.js");
const { legalMoves, opening, play } = await load("rules/rules.js");
const { Tree } = await load("coach/board/tree.js");

let seed = 1;
function pick(items) {
  seed = (seed * 48_271) % 2_147_483_647;
  return items[seed % items.length];
}

const cardsOf = ({ piles }) => Object.values(piles).flatMap(({ cards }) => cards);
const faceUp = ({ piles }) => Object.values(piles).flatMap(({ cards, down }) => cards.slice(down));

function randomGame(game, number) {
  const moves = [];
  let position = opening(game, number);
  while (moves.length < 30 && legalMoves(game.rules, position).length) {
    moves.push(pick(legalMoves(game.rules, position)));
    position = play(game.rules, position, moves.at(-1));
  }
  return moves;
}

/** Leave the game, and go on for some moves and suppositions. */
function sideLine(fork) {
  const nodes = [];
  for (let node = fork; nodes.length < 8; nodes.push(node)) {
    const moves = legalMoves(fork.tree.game.rules, node.position);
    const move = pick(moves.filter((each) => each !== node.next?.move));
    if (node.unnamed.length) node = node.supposing([pick(node.candidates)]);
    else if (move) node = node.after(move);
    else break;
  }
  return nodes;
}

test("a side line names no card but those seen before it and those supposed", () => {
  let suppositions = 0;
  for (const game of GAMES.values()) {
    const tree = new Tree(game, { number: 7 }, randomGame(game, 7));
    const own = tree.nodes.map(({ position }) => JSON.stringify(position));
    for (const fork of [tree.nodes[0], pick(tree.nodes), pick(tree.nodes)]) {
      const seen = new Set(fork.path.flatMap(({ position }) => faceUp(position).map((c) => c.id)));
      let supposed = 0;
      for (const node of sideLine(fork)) {
        supposed += node.supposed.length;
        const named = cardsOf(node.position).filter(({ id, rank }) => rank && !seen.has(id));
        assert.equal(named.length, supposed, `${game.name}: ${node.line}`);
        assert.equal(node.fork, fork);
        if (node.move) assert.equal(node.parent.after(node.move), node);
      }
      suppositions += supposed;
    }
    const after = tree.nodes.map(({ position }) => JSON.stringify(position));
    assert.deepEqual(after, own);
  }
  assert.ok(suppositions > 30);
});
