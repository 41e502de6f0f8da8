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
export function planOf({ rules: { piles }, tables, pack }) {
  const [{ holds, role }, { draw }] = [piles.cleared, tables];
  const turned = draw?.rule === "TurnToWaste" ? draw.count : 0;
  return {
    tableau: piles.tableau,
    places: piles.tableau.flatMap((name) => tables.piles[name].place ?? []),
    cells: piles.cells,
    foundations: holds === "suit" ? piles.foundations : [],
    runs: holds === "runs" ? pack.length / KING : 0,
    discard: holds === "pairs",
    reserve: piles.reserve,
    stock: !draw ? "none" : tables.piles.s.lifts ? "open" : turned ? "draws" : "deals",
    redeals: piles.redeals,
    waste: piles.waste ? turned || 1 : 0,
    playsToWaste: role === "waste",
  };
}
