// One engine for every game's tables. It mirrors upcard/rules, and seeded play holds the two equal.

import { ACE, KING, links } from "./cards.js";
import { deal, layoutOf, withFaces } from "./layout.js";
import { legality } from "./legality.js";
import { asTarget, HOME, STOCK, WASTE } from "./notation.js";
import { countCards, countHidden, faceUp, lead, runLength, topOf, transfer } from "./piles.js";
import { tactics } from "./tactics.js";
import { targetFor } from "./targets.js";

/** @import { Card } from "./cards.js" */
/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Position } from "./rules.js" */
/** @import { Score, Tables } from "./specs.js" */
/** @import { Target } from "./targets.js" */

/** @param {Tables} tables */
export function makeRules(tables) {
  const layout = layoutOf(tables);
  const { columns, foundations, cleared } = layout;
  const { score, points, draw } = tables;
  const named = Object.entries(tables.piles);
  const toClear = layout.all.filter((name) => tables.piles[name].must_clear);
  const settling = named.filter(([, pile]) => pile.sheds_runs || pile.refilled_by.length);
  const streaks = cleared.accepts?.rule === "Neighbour";
  /** @type {Record<string, Target>} */
  const targets = {};
  for (const [name, { accepts }] of named) {
    if (accepts) targets[asTarget(name)] ??= targetFor(accepts, tables, layout);
  }

  /**
   * A position with no move played yet.
   * @param {Piles} laidOut
   * @returns {Position}
   */
  function begin(laidOut, base = ACE, redealsUsed = 0) {
    const piles = settled(withFaces(tables, laidOut));
    const home = countCards(piles, foundations);
    return {
      piles,
      base,
      count: 0,
      ...redealt(redealsUsed),
      ...(score && { score: score.start + score.home * home + score.run * runs(piles) }),
      ...(streaks && { streak: 0, bestStreak: 0 }),
      ...(points && { points: 0 }),
    };
  }

  /** @param {number} redealsUsed */
  function redealt(redealsUsed) {
    const limited = draw?.rule === "TurnToWaste" && draw.redeals !== null;
    return { redealsUsed, ...(limited && { redeals: layout.redeals - redealsUsed }) };
  }

  /** @param {Piles} piles */
  const runs = (piles) => (cleared.holds === "runs" ? piles.h.cards.length / KING : 0);

  /**
   * The changes that are no move: a finished run leaves, an empty pile refills.
   * @param {Piles} piles
   * @returns {Piles} The same piles when there are none.
   */
  function settled(piles) {
    let rest = piles;
    for (const [name, { sheds_runs, refilled_by }] of settling) {
      while (sheds_runs && isFinished(rest[name])) {
        for (let card = 0; card < KING; card += 1) rest = transfer(rest, name, HOME);
      }
      const source = !rest[name].cards.length && refilled_by.find((each) => topOf(rest[each]));
      if (source) rest = withFaces(tables, transfer(rest, source, name));
    }
    return rest;
  }

  /**
   * @param {Position} position
   * @param {Move} move
   * @returns {Piles}
   */
  function moved(position, move) {
    const [{ piles }, { source, target, size }] = [position, move];
    const put = targets[target].put?.(position, move, lead(piles[source], size));
    return inOrderOfHeight(put ?? transfer(piles, source, target, size), source);
  }

  /**
   * When a card has come back from home, its twin crosses over, so a suit's highest stays first.
   * @param {Piles} piles
   * @param {string} source
   */
  function inOrderOfHeight(piles, source) {
    const height = piles[source].cards.length;
    const twin = foundations.findLast(
      (name) =>
        name.startsWith(source.slice(0, 2)) && name > source && piles[name].cards.length > height,
    );
    return twin ? transfer(piles, twin, source) : piles;
  }

  /**
   * @param {Piles} piles
   * @returns {Piles}
   */
  function drawn(piles) {
    const left = piles.s.cards.length;
    if (!left) return { ...piles, s: faceUp([...piles.w.cards].reverse()), w: faceUp() };
    const onto = draw?.rule === "TurnToWaste" ? Array(draw.count).fill(WASTE) : columns;
    return onto.slice(0, left).reduce((rest, name) => transfer(rest, STOCK, name), piles);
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
    const interim = withFaces(tables, move.target ? moved(before, move) : drawn(before.piles));
    const piles = settled(interim);
    return {
      ...before,
      piles,
      count: before.count + 1,
      ...(piles !== interim && { interim }),
      ...(redeal && redealt(before.redealsUsed + 1)),
      ...(score && { score: scoreAfter(score, before, piles, move) }),
      ...(streaks && streakAfter(before, move)),
    };
  }

  /**
   * @param {Score} table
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
    const streak = move.target ? was + Number(move.target === WASTE) : 0;
    const figures = { streak, bestStreak: Math.max(bestStreak, streak) };
    if (!points || move.target !== WASTE) return figures;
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
      const { piles, base } = deal(tables, cards);
      return begin(piles, base);
    },
    /** @param {Position} position */
    won: ({ piles }) => countCards(piles, toClear) <= tables.spared,
    apply,
    ...legality(tables, layout, targets),
    ...tactics(tables, layout),
  };
}

/** @param {import("./piles.js").Pile} pile */
function isFinished(pile) {
  const inSuit =
    topOf(pile)?.rank === ACE && runLength(pile, (...two) => links("suit", ACE, ...two));
  return inSuit === KING;
}
