// A game's piles, and how a pack is dealt to them.

import { ACE } from "./cards.js";
import { CELLS, HOME, numbered, RESERVE, STOCK, WASTE } from "./notation.js";

/** @import { Card } from "./cards.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Spec } from "./specs.js" */

/**
 * @typedef {object} Layout The names of a game's piles.
 * @property {string[]} all
 * @property {string[]} tableau
 * @property {string[]} columns The tableau, unless it is a shape.
 * @property {string[]} cells
 * @property {string[]} foundations
 * @property {boolean} stock
 * @property {boolean} waste
 * @property {boolean} reserve
 * @property {Record<string, string[]>} covers For each place of a shape, those that cover it.
 */

/**
 * @param {Spec} spec
 * @returns {Layout}
 */
export function layoutOf(spec) {
  const { places } = spec.tableau;
  const tableau = numbered(spec.tableau.piles);
  const cells = CELLS.slice(0, spec.cells);
  const foundations = foundationNames(spec);
  const [stock, waste] = [spec.stock !== null, spec.stock?.to === "waste"];
  const reserve = spec.deal.some((step) => step.to === "reserve");
  const others = [RESERVE, STOCK, WASTE].filter((_, index) => [reserve, stock, waste][index]);
  const covers = places.map(({ row, x }, index) => [
    tableau[index],
    tableau.filter((_, at) => places[at].row === row + 1 && Math.abs(places[at].x - x) === 1),
  ]);
  return {
    all: [...tableau, ...cells, ...others, ...foundations],
    tableau,
    columns: places.length ? [] : tableau,
    cells,
    foundations,
    stock,
    waste,
    reserve,
    covers: Object.fromEntries(covers),
  };
}

/** @param {Spec} spec */
function foundationNames({ foundations: { kind }, pack }) {
  if (kind !== "suits") return kind === "none" ? [] : [HOME];
  const copies = ["", ...numbered(pack.copies).slice(1)];
  return [...pack.suits].flatMap((suit) => copies.map((copy) => HOME + suit + copy));
}

/**
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {string} name
 */
export function isCovered({ covers }, piles, name) {
  return covers[name]?.some((cover) => piles[cover].cards.length > 0) ?? false;
}

/**
 * @param {Spec} spec
 * @param {Layout} layout
 * @param {Card[]} cards In dealing order.
 */
export function deal(spec, layout, cards) {
  /** @type {Piles} */
  const piles = Object.fromEntries(layout.all.map((name) => [name, { cards: [], down: 0 }]));
  const order = spec.deal.flatMap((step) => pilesDealtTo(layout, step));
  let base = ACE;
  for (const [index, name] of order.entries()) {
    const card = cards[index];
    if (name === HOME) base = card.rank || ACE;
    (piles[name === HOME ? HOME + card.suit : name] ?? piles.hC).cards.push(card);
  }
  if (layout.stock) piles.s.cards = cards.slice(order.length).reverse();
  for (const [index, down] of spec.tableau.face_down.entries()) piles[index + 1].down = down;
  return { piles: withFaces(spec, layout, piles), base };
}

/**
 * @param {Layout} layout
 * @param {Spec["deal"][number]} step
 */
function pilesDealtTo({ tableau, cells }, { to, cards }) {
  const names = { tableau, cells, reserve: [RESERVE], waste: [WASTE], foundations: [HOME] }[to];
  if (!Array.isArray(cards)) return numbered(cards).map((_, at) => names[at % names.length]);
  return numbered(Math.max(...cards)).flatMap((_, row) => names.filter((_, at) => cards[at] > row));
}

/**
 * The piles with each card face up or down as the rules have it. Unchanged piles are kept.
 * @param {Spec} spec
 * @param {Layout} layout
 * @param {Piles} piles
 * @returns {Piles}
 */
export function withFaces(spec, layout, piles) {
  const turned = { ...piles };
  for (const name of layout.all) {
    const { cards, down } = piles[name];
    const underTop = Math.max(0, cards.length - 1);
    let wanted = Math.min(down, underTop);
    if (name === STOCK) wanted = spec.stock?.top_in_play ? underTop : cards.length;
    else if (name === RESERVE) wanted = underTop;
    else if (spec.tableau.covered === "hidden") wanted = Number(isCovered(layout, piles, name));
    if (wanted !== down) turned[name] = { cards, down: wanted };
  }
  return turned;
}
