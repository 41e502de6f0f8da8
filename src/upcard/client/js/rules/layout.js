// A game's piles, and how a pack is dealt to them.

import { ACE, KING, UNKNOWN } from "./cards.js";
import { HOME, RESERVE, STOCK, WASTE } from "./notation.js";

/** @import { Card } from "./cards.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Role, Tables } from "./specs.js" */

/** @typedef {ReturnType<typeof layoutOf>} Layout */

/**
 * The names of a game's piles, by role.
 * @param {Tables} tables
 */
export function layoutOf({ piles, draw }) {
  const all = Object.keys(piles);
  /** @param {...Role} roles */
  const named = (...roles) => all.filter((name) => roles.includes(piles[name].role));
  const foundations = named("home");
  return {
    all,
    tableau: named("column", "place"),
    columns: named("column"),
    cells: named("cell").filter((name) => piles[name].accepts),
    /** A reserve that is spread out. */
    spread: named("cell").filter((name) => !piles[name].accepts),
    foundations,
    stock: STOCK in piles,
    waste: WASTE in piles,
    reserve: RESERVE in piles,
    /** The rules of the pile where cards leave play: home, or else the waste. */
    cleared: piles[foundations[0] ?? WASTE],
    /** In a whole game. */
    redeals: draw?.rule === "TurnToWaste" ? (draw.redeals ?? Infinity) : 0,
  };
}

/**
 * @param {Tables} tables
 * @param {Piles} piles
 * @param {string} name
 */
export function isCovered(tables, piles, name) {
  return tables.piles[name].covers.some((cover) => piles[cover].cards.length > 0);
}

/**
 * @param {Tables} tables
 * @param {Card[]} pack In dealing order.
 */
export function deal(tables, pack) {
  const rest = [...pack];
  const first = tables.first_cards.flatMap((name) => {
    const names = rest.map((card) => card.name);
    return rest.splice(names.indexOf(names.includes(name) ? name : UNKNOWN), 1);
  });
  const cards = [...first, ...rest];
  /** @type {Piles} */
  const piles = {};
  for (const [name, { face_down }] of Object.entries(tables.piles)) {
    piles[name] = { cards: [], down: face_down };
  }
  let base = ACE;
  for (const [index, name] of tables.deal.entries()) {
    const card = cards[index];
    if (name === HOME) base = card.rank || ACE;
    (piles[name === HOME ? HOME + card.suit : name] ?? piles.hC).cards.push(card);
  }
  for (const name of tables.sinks_kings ? layoutOf(tables).columns : []) {
    piles[name].cards.sort((a, b) => Number(b.rank === KING) - Number(a.rank === KING));
  }
  if (piles.s) piles.s.cards = cards.slice(tables.deal.length).reverse();
  return { piles: withFaces(tables, piles), base };
}

/**
 * The piles with each card face up or down as its pile hides it. Unchanged piles are kept.
 * @param {Tables} tables
 * @param {Piles} piles
 * @returns {Piles}
 */
export function withFaces(tables, piles) {
  const turned = { ...piles };
  for (const name in tables.piles) {
    const [{ cards, down }, { hides }] = [piles[name], tables.piles[name]];
    const underTop = Math.max(0, cards.length - 1);
    let wanted = Math.min(down, underTop);
    if (hides === "all") wanted = cards.length;
    else if (hides === "all_but_top") wanted = underTop;
    else if (hides === "covered") wanted = Number(isCovered(tables, piles, name));
    if (wanted !== down) turned[name] = { cards, down: wanted };
  }
  return turned;
}
