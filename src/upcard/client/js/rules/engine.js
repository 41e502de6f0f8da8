// One engine for every rules file. It mirrors upcard/rules, and seeded play holds the two equal.

import { ACE, KING, links } from "./cards.js";
import { deal, layoutOf, withFaces } from "./layout.js";
import { foundationFor, legality } from "./legality.js";
import { HOME, RESERVE, STOCK, WASTE } from "./notation.js";
import { countCards, countHidden, faceUp, lead, runLength, topOf, transfer } from "./piles.js";
import { tactics } from "./tactics.js";

/** @import { Card } from "./cards.js" */
/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Position } from "./rules.js" */
/** @import { Spec } from "./specs.js" */

/** @param {Spec} spec */
export function makeRules(spec) {
  const layout = layoutOf(spec);
  const { columns, foundations } = layout;
  const { kind } = spec.foundations;
  const { score, points, stock } = spec;
  const inPlay = layout.all.filter((name) => !foundations.includes(name));
  const toClear = spec.clear === "all" ? inPlay : layout.tableau;

  /**
   * A position with no move played yet.
   * @param {Piles} laidOut
   * @returns {Position}
   */
  function begin(laidOut, base = ACE, redealsUsed = 0) {
    const piles = settled(withFaces(spec, layout, laidOut));
    const home = countCards(piles, foundations);
    return {
      piles,
      base,
      count: 0,
      ...redealt(redealsUsed),
      ...(score && { score: score.start + score.home * home + score.run * runs(piles) }),
      ...(spec.waste.play && { streak: 0, bestStreak: 0 }),
      ...(points && { points: 0 }),
    };
  }

  /** @param {number} redealsUsed */
  function redealt(redealsUsed) {
    const limited = layout.waste && stock && stock.redeals !== "unlimited";
    return { redealsUsed, ...(limited && { redeals: Number(stock.redeals) - redealsUsed }) };
  }

  /** @param {Piles} piles */
  const runs = (piles) => (kind === "runs" ? piles.h.cards.length / KING : 0);

  /**
   * The changes that are no move: a finished run leaves, the reserve fills a column.
   * @param {Piles} piles
   * @returns {Piles} The same piles when there are none.
   */
  function settled(piles) {
    let rest = piles;
    for (const name of kind === "runs" || layout.reserve ? columns : []) {
      while (kind === "runs" && isFinished(rest[name])) {
        for (let card = 0; card < KING; card += 1) rest = transfer(rest, name, HOME);
      }
      if (rest.r?.cards.length && !rest[name].cards.length) rest = transfer(rest, RESERVE, name);
    }
    return rest;
  }

  /**
   * @param {Position} position
   * @param {Move} move
   * @returns {Piles}
   */
  function moved(position, { source, target, size }) {
    const { piles } = position;
    if (kind === "pairs") {
      const half = transfer(piles, source, HOME);
      return target === HOME ? half : transfer(half, target, HOME);
    }
    const home = target === HOME && foundationFor(layout, position, lead(piles[source]));
    return transfer(piles, source, home || target, size);
  }

  /**
   * @param {Piles} piles
   * @returns {Piles}
   */
  function drawn(piles) {
    const left = piles.s.cards.length;
    if (!left) return { ...piles, s: faceUp([...piles.w.cards].reverse()), w: faceUp() };
    const targets = layout.waste ? Array(stock?.draw).fill(WASTE) : columns;
    return targets.slice(0, left).reduce((rest, name) => transfer(rest, STOCK, name), piles);
  }

  /**
   * The position after a legal move.
   * @param {Position} position
   * @param {Move} move
   * @returns {Position}
   */
  function apply(position, move) {
    const { interim: _, ...before } = position;
    const redeal = !move.target && !before.piles.s.cards.length;
    const interim = withFaces(
      spec,
      layout,
      move.target ? moved(before, move) : drawn(before.piles),
    );
    const piles = settled(interim);
    return {
      ...before,
      piles,
      count: before.count + 1,
      ...(piles !== interim && { interim }),
      ...(redeal && redealt(before.redealsUsed + 1)),
      ...(score && { score: scoreAfter(score, before, piles, move) }),
      ...(spec.waste.play && streakAfter(before, move)),
    };
  }

  /**
   * @param {NonNullable<Spec["score"]>} table
   * @param {Position} before
   * @param {Piles} piles
   * @param {Move} move
   */
  function scoreAfter(table, before, piles, { source, target }) {
    const turnedUp = countHidden(before.piles, columns) - countHidden(piles, columns);
    let total = Number(before.score) + table.move + table.turn_up * turnedUp;
    total += table.run * (runs(piles) - runs(before.piles));
    if (!target) total += before.piles.s.cards.length ? 0 : table.redeal;
    else if (target === HOME) total += table.home;
    else if (source[0] === HOME) total += table.from_home;
    else if (source === WASTE && columns.includes(target)) total += table.waste_to_tableau;
    return Math.max(table.floor ?? -Infinity, total);
  }

  /**
   * @param {Position} before
   * @param {Move} move
   */
  function streakAfter({ piles, streak: was = 0, bestStreak = 0, points: total = 0 }, move) {
    const streak = move.target ? was + 1 : 0;
    const figures = { streak, bestStreak: Math.max(bestStreak, streak) };
    if (!points) return figures;
    const peaks = layout.tableau.slice(0, points.peaks.length);
    const cleared = peaks.length - countCards(piles, peaks);
    const bonus = peaks.includes(move.source) ? points.peaks[cleared] : 0;
    return { ...figures, points: total + points.streak * streak + bonus };
  }

  return {
    piles: layout,
    begin,
    /** @param {Card[]} cards The whole pack, in dealing order. */
    start(cards) {
      const { piles, base } = deal(spec, layout, cards);
      return begin(piles, base);
    },
    /** @param {Position} position */
    won: ({ piles }) => toClear.every((name) => !piles[name].cards.length),
    apply,
    ...legality(spec, layout),
    ...tactics(spec, layout),
  };
}

/** @param {import("./piles.js").Pile} pile */
function isFinished(pile) {
  const inSuit =
    topOf(pile)?.rank === ACE && runLength(pile, (...two) => links("suit", ACE, ...two));
  return inSuit === KING;
}
