// What Klondike and FreeCell share: building down by colour, and building up at home.

import { ACE, aRank, cardWords, KING, rankWord, SUIT_WORDS, SUITS } from "./cards.js";
import { HOME } from "./notation.js";
import { countCards, lead, topOf, transfer } from "./piles.js";

/** @import { Card } from "./cards.js" */
/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Position } from "./rules.js" */

export const HOMES = SUITS.map((suit) => HOME + suit);

/** @param {Position} position */
export function allHome({ piles }) {
  return countCards(piles, HOMES) === HOMES.length * KING;
}

/**
 * @param {Card} card
 * @param {Card} parent
 */
export function alternates(card, parent) {
  return card.rank + 1 === parent.rank && card.red !== parent.red;
}

/**
 * @param {Card} card
 * @param {Card} parent
 */
export function whyNotBuild(card, parent) {
  if (alternates(card, parent)) return null;
  if (parent.rank === ACE) return "Nothing goes on an ace.";
  const wanted = `${parent.red ? "black" : "red"} ${rankWord(parent.rank - 1)}`;
  return `Only a ${wanted} goes on the ${cardWords(parent)}.`;
}

/**
 * What a card needs to lie on: "a red 8".
 * @param {Card} card
 */
export function parentWords(card) {
  return `a ${card.red ? "black" : "red"} ${rankWord(card.rank + 1)}`;
}

/**
 * @param {Piles} piles
 * @param {Move} move
 */
export function whyNotHome(piles, { source, size }) {
  if (source.startsWith(HOME)) return "It is already home.";
  if (size > 1) return "Cards go home one at a time.";
  const { rank, suit } = lead(piles[source]);
  const wanted = piles[HOME + suit].cards.length + 1;
  return rank === wanted ? null : `The ${SUIT_WORDS[suit]} need ${aRank(wanted)} next.`;
}

/**
 * @param {Piles} piles
 * @param {Move} move
 */
export function moved(piles, { source, target, size }) {
  const pile = target === HOME ? HOME + lead(piles[source]).suit : target;
  return transfer(piles, source, pile, size);
}

/**
 * The move home of the lowest card that can go there.
 * @param {Piles} piles
 * @param {string[]} sources
 * @param {(card: Card) => boolean} [wanted]
 */
export function lowestMoveHome(piles, sources, wanted = () => true) {
  const [source] = sources
    .filter((name) => {
      const card = topOf(piles[name]);
      return card && piles[HOME + card.suit].cards.length + 1 === card.rank && wanted(card);
    })
    .sort((first, second) => lead(piles[first]).rank - lead(piles[second]).rank);
  return source ? `${source}-${HOME}` : null;
}

/**
 * The lowest rank that both suits of a colour have reached at home.
 * @param {Piles} piles
 * @param {boolean} red
 */
export function homeLevel(piles, red) {
  return Math.min(...(red ? ["hD", "hH"] : ["hC", "hS"]).map((name) => piles[name].cards.length));
}

/**
 * Whether every card that could be built on this one is home. No ace needs a two to lie on.
 * @param {Piles} piles
 * @param {Card} card
 */
export function holdsNothing(piles, card) {
  return card.rank <= 2 || homeLevel(piles, !card.red) >= card.rank - 1;
}
