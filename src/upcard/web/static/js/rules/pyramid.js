import { capitalised } from "../format.js";
import { aRank, KING } from "./cards.js";
import { HOME, numbered, STOCK, WASTE } from "./notation.js";
import { countCards, faceUp, lead, onlyTopUp, pilesNamed, topOf, transfer } from "./piles.js";

/** @import { Card } from "./cards.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Rules } from "./rules.js" */

export const ROWS = 7;
export const PLACES = numbered(28);
const REDEALS = 2;

/**
 * The row of a place, from 0 at the top.
 * @param {string} place
 */
export function rowOf(place) {
  return Math.ceil((Math.sqrt(8 * Number(place) + 1) - 1) / 2) - 1;
}

/**
 * @param {Piles} piles
 * @param {string} name
 */
function whyCovered(piles, name) {
  if (!PLACES.includes(name) || rowOf(name) === ROWS - 1) return null;
  const left = Number(name) + rowOf(name) + 1;
  const covers = piles[left].cards.length + piles[left + 1].cards.length;
  return covers ? "That card is still covered." : null;
}

/** @param {Card} card */
function partnerNeeded({ rank }) {
  if (rank === KING) return "A king leaves alone.";
  return `${capitalised(aRank(rank))} needs ${aRank(KING - rank)} to total 13.`;
}

/** @type {Rules} */
export const pyramid = {
  targets: [...PLACES, STOCK, WASTE, HOME],
  pairs: true,

  start(cards) {
    const places = pilesNamed(PLACES, (index) => faceUp([cards[index]]));
    const stock = onlyTopUp(cards.slice(PLACES.length).reverse());
    return { piles: { ...places, s: stock, w: faceUp(), h: faceUp() }, count: 0, redeals: REDEALS };
  },

  won: ({ piles }) => piles[1].cards.length === 0,

  whyNotDraw({ piles, redeals }) {
    if (piles.s.cards.length) return null;
    if (!piles.w.cards.length) return "No cards are left to draw.";
    return redeals ? null : "No redeals are left.";
  },

  whyNotLift({ piles }, source, size) {
    if (source === HOME) return "Those cards are out of play.";
    return size > 1 ? "Only the top card is in play." : whyCovered(piles, source);
  },

  whyNotPlace({ piles }, { source, target }) {
    const card = lead(piles[source]);
    const partner = target === HOME ? 0 : topOf(piles[target])?.rank;
    if (partner === undefined || card.rank + partner !== KING) return partnerNeeded(card);
    return whyCovered(piles, target);
  },

  whyStranded: ({ piles }, source) => partnerNeeded(lead(piles[source])),

  apply({ piles, redeals = 0 }, { source, target }) {
    if (target) {
      const half = transfer(piles, source, HOME);
      return { piles: target === HOME ? half : transfer(half, target, HOME), redeals };
    }
    if (piles.s.cards.length) return { piles: transfer(piles, STOCK, WASTE), redeals };
    const stock = onlyTopUp(piles.w.cards.toReversed());
    return { piles: { ...piles, s: stock, w: faceUp() }, redeals: redeals - 1 };
  },

  progress: ({ piles }) => countCards(piles, [HOME]),

  captions({ piles, redeals = 0 }) {
    const spent = redeals && piles.w.cards.length ? "Redeal" : "Empty";
    return { s: piles.s.cards.length ? `Draw · ${piles.s.cards.length}` : spent, w: "Waste" };
  },
};
