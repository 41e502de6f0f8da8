// All that the table knows of a game: which piles it has, and how they are used.

import { KING } from "../../rules/cards.js";

/** @import { Game } from "../../rules/rules.js" */

/** How many cards are often built on a column. */
const GROWTH = 3;

/**
 * @typedef {object} Plan
 * @property {string[]} tableau
 * @property {{row: number, x: number}[]} places Of an overlapping shape, `x` in half cards.
 * @property {number} usualHeight How many cards its longest column often holds.
 * @property {string[]} cells
 * @property {string[]} spread A reserve whose cards are all in play.
 * @property {string[]} foundations One for each suit.
 * @property {number} runs How many finished runs the pile `h` will hold.
 * @property {boolean} discard Whether the pile `h` holds cards that have left in pairs.
 * @property {boolean} outranks Whether it holds cards that a higher one has sent away.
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
export function planOf({ rules: { piles }, tables, pack }) {
  const [{ holds, role }, { draw }] = [piles.cleared, tables];
  const turned = draw?.rule === "TurnToWaste" ? draw.count : 0;
  const dealt = piles.tableau.map((name) => tables.deal.filter((to) => to === name).length);
  return {
    tableau: piles.tableau,
    places: piles.tableau.flatMap((name) => tables.piles[name].place ?? []),
    usualHeight: Math.max(...dealt) + (tables.piles[1].accepts ? GROWTH : 0),
    cells: piles.cells,
    spread: piles.spread,
    foundations: holds === "suit" ? piles.foundations : [],
    runs: holds === "runs" ? pack.length / KING : 0,
    discard: holds === "pairs",
    outranks: holds === "discards",
    reserve: piles.reserve,
    stock: !draw ? "none" : tables.piles.s.lifts ? "open" : turned ? "draws" : "deals",
    redeals: piles.redeals,
    waste: piles.waste ? turned || 1 : 0,
    playsToWaste: role === "waste",
  };
}
