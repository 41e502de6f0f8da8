import { aRank, KING, rankWord } from "./cards.js";
import { numbered, WASTE } from "./notation.js";
import { countCards, drawn, faceUp, lead, pilesNamed, stockOf, transfer } from "./piles.js";

/** @import { Piles } from "./piles.js" */
/** @import { Position, Rules } from "./rules.js" */

export const PLACES = numbered(28);
const SUMMITS = PLACES.slice(0, 3);
/** Each covered place lies under two neighbours; this is the left one of each pair. */
const LEFT_COVERS = [4, 6, 8, 10, 11, 13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27];

/**
 * The piles with every uncovered card turned up.
 * @param {Piles} piles
 */
function turnedUp(piles) {
  const covered = pilesNamed(PLACES.slice(0, LEFT_COVERS.length), (index) => {
    const left = LEFT_COVERS[index];
    const pile = piles[index + 1];
    return piles[left].cards.length + piles[left + 1].cards.length ? pile : faceUp(pile.cards);
  });
  return { ...piles, ...covered };
}

/** @param {Position} position */
function whatFits({ piles }) {
  const { rank } = lead(piles.w);
  const [below, above] = [((rank + KING - 2) % KING) + 1, (rank % KING) + 1];
  return `Only ${aRank(below)} or ${aRank(above)} goes on the ${rankWord(rank)}.`;
}

/** @type {Rules} */
export const tripeaks = {
  targets: [WASTE],

  start(cards) {
    const peaks = pilesNamed(PLACES, (index) => ({
      cards: [cards[index]],
      down: index < LEFT_COVERS.length ? 1 : 0,
    }));
    const piles = { ...peaks, s: stockOf(cards.slice(29)), w: faceUp([cards[28]]) };
    return { piles, count: 0, streak: 0, bestStreak: 0 };
  },

  won: ({ piles }) => countCards(piles, SUMMITS) === 0,

  whyNotDraw: ({ piles }) =>
    piles.s.cards.length ? null : "The stock is empty, and there is only one pass.",

  whyNotLift: (position, source) => (source === WASTE ? whatFits(position) : null),

  whyNotPlace(position, { source }) {
    const gap = Math.abs(lead(position.piles[source]).rank - lead(position.piles.w).rank);
    return gap === 1 || gap === KING - 1 ? null : whatFits(position);
  },

  whyStranded: whatFits,

  apply({ piles, streak = 0, bestStreak = 0 }, { source, target }) {
    if (!target) return { piles: drawn(piles), streak: 0, bestStreak };
    return {
      piles: turnedUp(transfer(piles, source, WASTE)),
      streak: streak + 1,
      bestStreak: Math.max(bestStreak, streak + 1),
    };
  },

  progress: ({ count }) => count,

  captions: ({ piles }) => ({ s: `${piles.s.cards.length} left` }),

  feat(before, after) {
    const pile = SUMMITS.find(
      (name) => before.piles[name].cards.length > after.piles[name].cards.length,
    );
    const cheers = ["All three peaks!", "Two peaks down!", "Peak cleared!"];
    return pile ? { pile, text: cheers[countCards(after.piles, SUMMITS)] } : null;
  },
};
