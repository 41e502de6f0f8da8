// What the server read in a screenshot, as a draft. A picture shows no more of the stock and the
// waste than their tops, so the cards that it lacks are shared out between those two.

import { KING, UNKNOWN } from "../rules/cards.js";
import { HOME, STOCK, WASTE } from "../rules/notation.js";
import { fromStart, pileOf, splice, unplaced } from "./draft.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Box, Draft } from "./draft.js" */

/**
 * @typedef {object} Reading
 * @property {string} game
 * @property {Record<string, string>} piles
 * @property {string} home
 * @property {{pile: string, place: number, choices: string[], box: Box}[]} doubtful
 * @property {Box} box Around all the cards.
 */

/**
 * @param {Game} game
 * @param {Reading} reading
 * @returns {Draft}
 */
export function fromReading(game, { piles, home, doubtful }) {
  const draft = fromStart(game, { piles: { ...piles, ...(home && { [HOME]: home }) } });
  for (const [name, pile] of Object.entries(draft.piles)) {
    const own = doubtful.filter((doubt) => doubt.pile === name);
    pile.doubts = own.map(({ place, choices, box }) => ({ index: place - 1, choices, box }));
  }
  return withStock(game, { ...draft, pictured: true });
}

/**
 * How many cards the stock may hold, the likeliest first.
 * @param {Game} game
 * @param {Draft} draft
 */
export function stockSizes(game, draft) {
  const { pack, tables, rules } = game;
  const hasReserve = Object.values(tables.piles).some(({ role }) => role === "reserve");
  if (!tables.draw || hasReserve) return [];
  const rest = unplaced(game, bare(draft));
  const most = pack.length - tables.deal.length;
  const sizes = Array.from({ length: most + 1 }, (_, drawn) => most - drawn);
  if (tables.draw.rule === "TurnToWaste") {
    const hasWaste = pileOf(draft, WASTE).names.length > 0;
    return sizes.filter((size) => size <= rest).slice(0, hasWaste ? undefined : 1);
  }
  // What is neither on the table nor in the stock has gone home, in Spider by whole runs.
  const dealt = sizes.filter((size) => !size || (most - size) % rules.piles.columns.length === 0);
  const run = rules.piles.cleared.holds === "runs" ? KING : pack.length;
  const exact = dealt.filter((size) => size <= rest && (rest - size) % run === 0);
  return exact.length ? exact : dealt;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {number} [wanted] The stock's size, if it is still a possible one.
 * @returns {Draft}
 */
export function withStock(game, draft, wanted = -1) {
  const sizes = stockSizes(game, draft);
  if (!sizes.length) return draft;
  const size = sizes.includes(wanted) ? wanted : sizes[0];
  const stocked = splice(bare(draft), STOCK, 0, 0, Array(size).fill(UNKNOWN), 0);
  const rest = Math.max(0, unplaced(game, stocked));
  const { holds } = game.rules.piles.cleared;
  if (holds === "runs" && game.tables.pack.suits.length === 1) {
    const runs = Array(Math.floor(rest / KING)).fill(`K${game.tables.pack.suits}`);
    return splice(stocked, HOME, pileOf(stocked, HOME).names.length, 0, runs, 0);
  }
  if (holds === "pairs" || !pileOf(stocked, WASTE).names.length) return stocked;
  return splice(stocked, WASTE, 0, 0, Array(rest).fill(UNKNOWN), rest);
}

/** @param {Draft} draft Without the unknown cards of its stock and waste. */
function bare(draft) {
  const buried = pileOf(draft, WASTE).names.lastIndexOf(UNKNOWN) + 1;
  const wasteless = buried ? splice(draft, WASTE, 0, buried, [], 0) : draft;
  return splice(wasteless, STOCK, 0, pileOf(draft, STOCK).names.length, [], 0);
}
