import { cardWords, KING, PACK } from "./cards.js";
import {
  allHome,
  HOMES,
  holdsNothing,
  homeLevel,
  lowestMoveHome,
  moved,
  parentWords,
  whyNotBuild,
  whyNotHome,
} from "./foundations.js";
import { DRAW, HOME, numbered, STOCK, WASTE } from "./notation.js";
import {
  countCards,
  countHidden,
  drawn,
  faceUp,
  lead,
  onlyTopUp,
  pilesNamed,
  stockOf,
  topOf,
} from "./piles.js";

/** @import { Move } from "./notation.js" */
/** @import { Rules } from "./rules.js" */

export const COLUMNS = numbered(7);
/** The column of each dealt card, row by row. */
const DEALING_ORDER = COLUMNS.flatMap((_, row) => COLUMNS.slice(row));
const POINTS = { wasteToColumn: 5, turnUp: 5, home: 10, backFromHome: -15, drawOneRedeal: -100 };

/** @param {Move} move */
function pointsFor({ source, target }) {
  if (target === HOME) return POINTS.home;
  if (source === WASTE) return POINTS.wasteToColumn;
  return source.startsWith(HOME) ? POINTS.backFromHome : 0;
}

/**
 * @param {number} draw How many cards a draw turns.
 * @returns {Rules}
 */
export const klondike = (draw) => ({
  targets: [HOME, ...COLUMNS],

  start(cards) {
    const piles = {
      ...pilesNamed(COLUMNS, (index) =>
        onlyTopUp(cards.filter((card) => DEALING_ORDER[card.id] === COLUMNS[index])),
      ),
      s: stockOf(cards.slice(DEALING_ORDER.length)),
      w: faceUp(),
      ...pilesNamed(HOMES, () => faceUp()),
    };
    return { piles, count: 0, score: 0 };
  },

  won: allHome,

  whyNotDraw: ({ piles }) =>
    countCards(piles, [STOCK, WASTE]) ? null : "No cards are left to draw.",

  whyNotLift: (_, source, size) =>
    size === 1 || COLUMNS.includes(source) ? null : "Only the top card is in play.",

  whyNotPlace({ piles }, move) {
    if (move.target === HOME) return whyNotHome(piles, move);
    const [card, parent] = [lead(piles[move.source], move.size), topOf(piles[move.target])];
    if (parent) return whyNotBuild(card, parent);
    return card.rank === KING ? null : "Only a king enters an empty column.";
  },

  whyStranded({ piles }, source, size) {
    const card = lead(piles[source], size);
    const wanted = card.rank === KING ? "an empty column" : parentWords(card);
    return `The ${cardWords(card)} needs ${wanted}.`;
  },

  apply({ piles, score = 0 }, move) {
    if (move.target) {
      const after = moved(piles, move);
      const turnedUp = countHidden(piles, COLUMNS) - countHidden(after, COLUMNS);
      const points = pointsFor(move) + POINTS.turnUp * turnedUp;
      return { piles: after, score: Math.max(0, score + points) };
    }
    if (piles.s.cards.length) return { piles: drawn(piles, draw), score };
    return {
      piles: { ...piles, s: stockOf(piles.w.cards), w: faceUp() },
      score: draw === 1 ? Math.max(0, score + POINTS.drawOneRedeal) : score,
    };
  },

  // A card brought into play outweighs any number that had to come back from home for it.
  progress: ({ piles }) =>
    countCards(piles, HOMES) -
    PACK.length * (countCards(piles, [STOCK, WASTE]) + countHidden(piles, COLUMNS)),

  appeal: (_, { target }) => (target === HOME ? 1 : 0),

  safeMove({ piles }) {
    // In draw three, taking a card from the waste changes which others the stock offers.
    const sources = draw === 1 ? [...COLUMNS, WASTE] : COLUMNS;
    // A card could also be needed under one brought back from home, to hold one two ranks lower.
    return lowestMoveHome(
      piles,
      sources,
      (card) => holdsNothing(piles, card) && homeLevel(piles, card.red) >= card.rank - 2,
    );
  },

  closingMove({ piles }) {
    if (countHidden(piles, COLUMNS)) return null;
    return lowestMoveHome(piles, [WASTE, ...COLUMNS]) ?? (piles.s.cards.length ? DRAW : null);
  },

  captions({ piles }) {
    if (piles.s.cards.length) return { s: `${piles.s.cards.length} left` };
    return { s: piles.w.cards.length ? "Redeal" : "Empty" };
  },
});
