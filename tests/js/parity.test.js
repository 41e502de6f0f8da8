// The browser's engine against Python's, position by position.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, python } from "./support.js";

const { findGame } = await load("rules/index.js");
const { legalMoves, opening, play, whyNot } = await load("rules/rules.js");
const { pilesOf } = await load("rules/start.js");
const { observed, reveal, unknownFaceUp } = await load("rules/observation.js");
const { refusalText } = await load("i18n/refusals.js");

const CASES = JSON.parse(python("from support.parity import main; main()"));
/** The browser tells other refusals apart otherwise, since it knows which card was touched. */
const SHARED_CODES =
  /^(build|kings_only|cell_full|too_long|not_next|not_neighbour|not_\w+_run|won|stays_empty|whole_col|gaps_only|king_stops|not_outr|ace_stays)/;

function described(rules, position) {
  const { score, streak, bestStreak, points } = position;
  const piles = Object.entries(position.piles).map(([name, { cards, down }]) => [
    name,
    [cards.map((card) => card.name).join(" "), down],
  ]);
  return {
    legal: legalMoves(rules, position).sort(),
    won: rules.won(position),
    figures: JSON.parse(JSON.stringify({ score, streak, best_streak: bestStreak, points })),
    piles: Object.fromEntries(piles),
  };
}

function replay(game, start, moves) {
  return moves.reduce((position, move) => play(game.rules, position, move), opening(game, start));
}

for (const { game: name, options, number, moves, positions, half, ...expected } of CASES) {
  const game = findGame(name, options);
  const { rules } = game;

  test(`${game.key} ${number}: every step agrees`, () => {
    let position = opening(game, number);
    for (const [index, { tried, ...theirs }] of positions.entries()) {
      assert.deepEqual(described(rules, position), theirs, `after ${index} moves`);
      const refusal = whyNot(rules, position, tried[0]);
      assert.equal(refusal === null, tried[1] === null, tried[0]);
      if (refusal) assert.doesNotMatch(refusalText(refusal), /undefined|\{/);
      if (SHARED_CODES.test(tried[1])) {
        assert.equal(refusal?.code ?? null, tried[1], tried[0]);
      }
      if (index < moves.length) position = play(rules, position, moves[index]);
    }
  });

  test(`${game.key} ${number}: positions and observations are written alike`, () => {
    const played = moves.slice(0, half);
    const { game: _, options: __, ...record } = expected.record;
    assert.deepEqual(pilesOf(game, replay(game, number, played)), record);
    assert.deepEqual(pilesOf(game, opening(game, record)), record);
    assert.equal(observed(game, { number }, played).cards, expected.seen);
    assert.deepEqual(pilesOf(game, opening(game, observed(game, record, []))).piles, {
      ...expected.observed.piles,
    });
  });

  test(`${game.key} ${number}: it plays on when told each card as it turns up`, () => {
    const whole = [{ number }, expected.record][number % 2];
    const line = moves.slice(whole.piles ? half : 0).slice(0, 40);
    const cards = Object.values(opening(game, whole).piles).flatMap((pile) => pile.cards);
    let start = observed(game, whole, []);
    for (let count = 1; count <= line.length; count += 1) {
      const waiting = () => unknownFaceUp(replay(game, start, line.slice(0, count)));
      for (let [card] = waiting(); card; [card] = waiting()) {
        start = reveal(game, start, card.id, cards.find(({ id }) => id === card.id).name);
      }
    }
    assert.deepEqual(opening(game, start), opening(game, observed(game, whole, line)));
  });
}
