// Piles never change: each function here returns new ones.

/** @import { Card } from "./cards.js" */

/** @typedef {{cards: Card[], down: number}} Pile Bottom to top; the lowest `down` are hidden. */
/** @typedef {Record<string, Pile>} Piles By the names that moves use. */

/**
 * @param {Card[]} cards
 * @returns {Pile}
 */
export function faceUp(cards = []) {
  return { cards, down: 0 };
}

/** @param {Pile} pile */
export function topOf(pile) {
  return pile.cards.at(-1);
}

/**
 * The lowest card of the top `size`, which the pile is known to hold.
 * @param {Pile} pile
 */
export function lead(pile, size = 1) {
  return pile.cards[pile.cards.length - size];
}

/**
 * Move the top cards of one pile to another, in order and face up. The card under them turns up.
 * @param {Piles} piles
 * @param {string} source
 * @param {string} target
 * @returns {Piles}
 */
export function transfer(piles, source, target, size = 1) {
  const [from, to] = [piles[source], piles[target]];
  const cards = from.cards.slice(0, -size);
  return {
    ...piles,
    [source]: { cards, down: Math.max(0, Math.min(from.down, cards.length - 1)) },
    [target]: { cards: [...to.cards, ...from.cards.slice(-size)], down: to.down },
  };
}

/**
 * @param {Piles} piles
 * @param {string[]} names
 */
export function countCards(piles, names) {
  return names.reduce((sum, name) => sum + piles[name].cards.length, 0);
}

/**
 * @param {Piles} piles
 * @param {string[]} names
 */
export function countHidden(piles, names) {
  return names.reduce((sum, name) => sum + piles[name].down, 0);
}

/**
 * How many of a pile's top cards are face up and each linked to the one beneath.
 * @param {Pile} pile
 * @param {(card: Card, parent: Card) => boolean} linked
 */
export function runLength({ cards, down }, linked) {
  let start = cards.length - 1;
  while (start > down && linked(cards[start], cards[start - 1])) start -= 1;
  return cards.length ? cards.length - start : 0;
}
