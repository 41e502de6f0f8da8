import { plural } from "../format.js";
import { aRank, cardWords, KING } from "./cards.js";
import { HOME, numbered } from "./notation.js";
import {
  countCards,
  countHidden,
  faceUp,
  lead,
  onlyTopUp,
  pilesNamed,
  runLength,
  stockOf,
  topOf,
  transfer,
} from "./piles.js";

/** @import { Card } from "./cards.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Position, Rules } from "./rules.js" */

export const COLUMNS = numbered(10);
const DEALT = 54;
const RUNS = 8;

/**
 * @param {Card} card
 * @param {Card} parent
 */
function inSuit(card, parent) {
  return card.rank + 1 === parent.rank && card.suit === parent.suit;
}

/** @param {Position} position */
function emptyColumns({ piles }) {
  return piles.s.cards.length ? COLUMNS.filter((name) => !piles[name].cards.length) : [];
}

/** @param {Position} position */
function tooFewCards({ piles }) {
  return piles.s.cards.length && countCards(piles, COLUMNS) < COLUMNS.length
    ? "The game cannot go on: the stock deals only onto ten columns, and fewer cards are left."
    : null;
}

/** @param {Card} card */
function parentNeeded(card) {
  const parent = card.rank === KING ? "" : `${aRank(card.rank + 1)} or `;
  return `The ${cardWords(card)} needs ${parent}an empty column.`;
}

/**
 * @param {Piles} piles
 * @returns {Piles}
 */
function dealt(piles) {
  const order = piles.s.cards.toReversed();
  const columns = pilesNamed(COLUMNS, (index) => {
    const { cards, down } = piles[COLUMNS[index]];
    return { cards: [...cards, order[index]], down };
  });
  return { ...piles, ...columns, s: stockOf(order.slice(COLUMNS.length)) };
}

/**
 * @param {Piles} piles
 * @returns {Piles} The same piles when no run is finished.
 */
function withoutFinishedRuns(piles) {
  let rest = piles;
  for (const name of COLUMNS.filter((column) => runLength(piles[column], inSuit) === KING)) {
    for (let card = 0; card < KING; card += 1) rest = transfer(rest, name, HOME);
  }
  return rest;
}

/** @type {Rules} */
export const spider = {
  targets: COLUMNS,

  start(cards) {
    const columns = pilesNamed(COLUMNS, (index) =>
      onlyTopUp(cards.slice(0, DEALT).filter((card) => card.id % COLUMNS.length === index)),
    );
    const piles = { ...columns, s: stockOf(cards.slice(DEALT)), h: faceUp() };
    return { piles, count: 0, score: 500 };
  },

  won: ({ piles }) => piles.h.cards.length === RUNS * KING,

  whyNotDraw(position) {
    if (!position.piles.s.cards.length) return "The stock is empty.";
    if (!emptyColumns(position).length) return null;
    return tooFewCards(position) ?? "The stock won't deal while a column is empty. Fill it first.";
  },

  blockingDraw: emptyColumns,
  whyHopeless: tooFewCards,

  whyNotLift({ piles }, source, size) {
    if (source === HOME) return "A finished run stays home.";
    if (size <= runLength(piles[source], inSuit)) return null;
    return "Only a descending run of one suit moves together.";
  },

  whyNotPlace({ piles }, { source, target, size }) {
    const [card, parent] = [lead(piles[source], size), topOf(piles[target])];
    return !parent || parent.rank === card.rank + 1 ? null : parentNeeded(card);
  },

  whyStranded: ({ piles }, source, size) => parentNeeded(lead(piles[source], size)),

  apply({ piles, count }, { source, target, size }) {
    const interim = target ? transfer(piles, source, target, size) : dealt(piles);
    const settled = withoutFinishedRuns(interim);
    const score = 500 - (count + 1) + 100 * (settled.h.cards.length / KING);
    return settled === interim ? { piles: settled, score } : { piles: settled, score, interim };
  },

  progress: ({ piles }) => piles.h.cards.length - countHidden(piles, [...COLUMNS, "s"]),

  appeal({ piles }, { source, target, size }) {
    const parent = topOf(piles[target]);
    if (!parent) return 0;
    return inSuit(lead(piles[source], size), parent) ? 1 + runLength(piles[target], inSuit) : 1;
  },

  captions({ piles }) {
    const deals = piles.s.cards.length / COLUMNS.length;
    return { s: deals ? plural(deals, "deal") : "Empty" };
  },

  feat(before, after) {
    const runs = after.piles.h.cards.length / KING;
    const finished = runs > before.piles.h.cards.length / KING;
    return finished ? { pile: HOME, text: `Run ${runs} of ${RUNS}!` } : null;
  },
};
