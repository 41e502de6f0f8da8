// All that the table knows of a game: which piles it has, and how they are used.

import { KING } from "../../rules/cards.js";

/** @import { Game } from "../../rules/rules.js" */

/**
 * @typedef {object} Plan
 * @property {string[]} tableau
 * @property {{row: number, x: number}[]} places Of an overlapping shape, `x` in half cards.
 * @property {string[]} cells
 * @property {string[]} foundations One for each suit.
 * @property {number} runs How many finished runs the pile `h` will hold.
 * @property {boolean} discard Whether the pile `h` holds cards that have left in pairs.
 * @property {boolean} reserve
 * @property {"none" | "draws" | "deals" | "open"} stock An open stock's top card is in play.
 * @property {number} redeals In a whole game.
 * @property {number} waste How many of its cards show; 0 where there is none.
 * @property {boolean} playsToWaste
 */

/**
 * @param {Game} game
 * @returns {Plan}
 */
export function planOf({ rules: { piles }, spec, pack }) {
  const { kind } = spec.foundations;
  const { stock } = spec;
  return {
    tableau: piles.tableau,
    places: spec.tableau.places,
    cells: piles.cells,
    foundations: kind === "suits" ? piles.foundations : [],
    runs: kind === "runs" ? pack.length / KING : 0,
    discard: kind === "pairs",
    reserve: piles.reserve,
    stock: !stock ? "none" : stock.top_in_play ? "open" : piles.waste ? "draws" : "deals",
    redeals: stock?.redeals === "unlimited" ? Infinity : (stock?.redeals ?? 0),
    waste: piles.waste ? (stock?.draw ?? 1) : 0,
    playsToWaste: spec.waste.play,
  };
}
