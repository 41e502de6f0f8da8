import { plural } from "../format.js";
import { cardWords, KING } from "./cards.js";
import {
  allHome,
  alternates,
  HOMES,
  holdsNothing,
  lowestMoveHome,
  moved,
  parentWords,
  whyNotBuild,
  whyNotHome,
} from "./foundations.js";
import { HOME, numbered } from "./notation.js";
import { countCards, faceUp, lead, pilesNamed, runLength, topOf } from "./piles.js";

/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Rules } from "./rules.js" */

export const COLUMNS = numbered(8);
export const CELLS = [..."abcd"];
const SOURCES = [...COLUMNS, ...CELLS];

/**
 * @param {Piles} piles
 * @param {Move} move
 */
function whyNotOnColumn(piles, { source, target, size }) {
  const parent = topOf(piles[target]);
  return parent ? whyNotBuild(lead(piles[source], size), parent) : null;
}

/**
 * @param {Piles} piles
 * @param {Move} move
 */
function whyTooLong(piles, { target, size }) {
  const emptyColumns = COLUMNS.filter((name) => name !== target && !piles[name].cards.length);
  const limit = (CELLS.length - countCards(piles, CELLS) + 1) * 2 ** emptyColumns.length;
  if (size <= limit) return null;
  return `That run has ${size} cards, and there is room to move only ${plural(limit, "card")}.`;
}

/** @type {Rules} */
export const freecell = {
  targets: [HOME, ...SOURCES],

  start(cards) {
    const columns = pilesNamed(COLUMNS, (index) =>
      faceUp(cards.filter((card) => card.id % COLUMNS.length === index)),
    );
    return { piles: { ...columns, ...pilesNamed([...CELLS, ...HOMES], () => faceUp()) }, count: 0 };
  },

  won: allHome,

  whyNotDraw: () => "FreeCell has no stock.",

  whyNotLift({ piles }, source, size) {
    if (source.startsWith(HOME)) return "Nothing comes back from home.";
    if (size <= runLength(piles[source], alternates)) return null;
    return "Only a descending run in alternating colours moves together.";
  },

  whyNotPlace({ piles }, move) {
    if (move.target === HOME) return whyNotHome(piles, move);
    if (!CELLS.includes(move.target)) return whyNotOnColumn(piles, move) ?? whyTooLong(piles, move);
    return move.size > 1 || piles[move.target].cards.length ? "A cell holds one card." : null;
  },

  whyStranded({ piles }, source, size) {
    const card = lead(piles[source], size);
    const fitting = COLUMNS.map((target) => ({ source, target, size }))
      .filter((move) => move.target !== source && !whyNotOnColumn(piles, move))
      .sort(
        (first, second) => piles[second.target].cards.length - piles[first.target].cards.length,
      );
    const parent = card.rank === KING ? "" : `${parentWords(card)} or `;
    const room = size === 1 ? "a free cell" : "an empty column";
    const tooLong = fitting.length ? whyTooLong(piles, fitting[0]) : null;
    return tooLong ?? `The ${cardWords(card)} needs ${parent}${room}.`;
  },

  apply: ({ piles }, move) => ({ piles: moved(piles, move) }),

  progress: ({ piles }) => countCards(piles, HOMES),

  appeal({ piles }, { source, target, size }) {
    if (target === HOME) return 4;
    if (CELLS.includes(target)) return CELLS.includes(source) ? -1 : 2;
    if (piles[target].cards.length) return 3;
    return size === piles[source].cards.length && !CELLS.includes(source) ? -1 : 1;
  },

  safeMove: ({ piles }) => lowestMoveHome(piles, SOURCES, (card) => holdsNothing(piles, card)),

  closingMove: ({ piles }) => lowestMoveHome(piles, SOURCES),
};
