/**
 * @typedef {object} Card
 * @property {number} id Its place in the deal, which tells Spider's twins apart.
 * @property {string} name Such as "7H".
 * @property {number} rank 1 for an ace to 13 for a king.
 * @property {string} suit
 * @property {boolean} red
 */

export const ACE = 1;
export const KING = 13;
export const SUITS = [..."CDHS"];
const RANKS = [..."A23456789TJQK"];

/** The names AC AD AH AS 2C ... KS. */
export const PACK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

const RANK_WORDS = ["ace", 2, 3, 4, 5, 6, 7, 8, 9, 10, "jack", "queen", "king"];
/** @type {Record<string, string>} */
export const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/**
 * @param {string[]} names A whole pack in dealing order.
 * @returns {Card[]}
 */
export function toCards(names) {
  return names.map((name, id) => ({
    id,
    name,
    rank: RANKS.indexOf(name[0]) + 1,
    suit: name[1],
    red: "DH".includes(name[1]),
  }));
}

/** @param {number} rank */
export function rankWord(rank) {
  return String(RANK_WORDS[rank - 1]);
}

/**
 * "an ace", "a 7".
 * @param {number} rank
 */
export function aRank(rank) {
  return `${rank === ACE || rank === 8 ? "an" : "a"} ${rankWord(rank)}`;
}

/**
 * "7 of hearts".
 * @param {Card} card
 */
export function cardWords(card) {
  return `${rankWord(card.rank)} of ${SUIT_WORDS[card.suit]}`;
}
