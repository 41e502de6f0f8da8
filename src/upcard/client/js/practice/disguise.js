// The same position in other suits, or mirrored, so that its idea is remembered and not its picture.

import { SUITS } from "../rules/cards.js";
import { formatMove, parseMove } from "../rules/notation.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */

/** What clubs, diamonds, hearts and spades become. Suits of one colour stay of one colour. */
const SWAPS = ["DCSH", "SHDC", "HSCD"];
const SIGNS = "♣♦♥♠";

/**
 * @param {Game} game
 * @param {number} round Each differs from the last.
 */
export function disguise(game, round) {
  const { suits } = game.tables.pack;
  const fitting = SWAPS.filter((swap) =>
    [...suits].every((suit) => suits.includes(swap[SUITS.indexOf(suit)])),
  );
  const swap = fitting[round % fitting.length] ?? SUITS.join("");
  const mirrored = round % 2 === 0 || !fitting.length;
  const opposite = mirrored ? opposites(game) : new Map();
  /** @param {string} text */
  const inSuits = (text) => text.replace(/[CDHS]/g, (suit) => swap[SUITS.indexOf(suit)]);
  /** @param {string} name */
  const pile = (name) => opposite.get(name) ?? inSuits(name);
  return {
    /** @param {Start} start With `piles`. */
    start(start) {
      const piles = Object.entries(start.piles ?? {}).map(([at, cards]) => [
        pile(at),
        inSuits(cards),
      ]);
      return { ...start, piles: Object.fromEntries(piles) };
    },
    /** @param {string} text */
    move(text) {
      const { source, target, size } = parseMove(text) ?? { source: "", target: "", size: 1 };
      return formatMove({ source: pile(source), target: pile(target), size });
    },
    /** @param {string} sentence With two packs it may name a column, and is then left out. */
    words: (sentence) =>
      mirrored && game.tables.pack.copies > 1 && /[(（]/.test(sentence)
        ? ""
        : sentence.replace(/[♣♦♥♠]/g, (sign) => SIGNS[SUITS.indexOf(swap[SIGNS.indexOf(sign)])]),
  };
}

/**
 * @param {Game} game
 * @returns {Map<string, string>} Each pile's mirror image. It is empty for a lopsided shape.
 */
function opposites({ rules, tables }) {
  const { tableau } = rules.piles;
  const places = tableau.map((name, x) => tables.piles[name].place ?? { row: 0, x });
  const across = places.map(({ x }) => x);
  const span = Math.min(...across) + Math.max(...across);
  const images = places.map(({ row, x }) =>
    places.findIndex((p) => p.row === row && p.x === span - x),
  );
  return new Map(
    images.includes(-1) ? [] : images.map((image, at) => [tableau[at], tableau[image]]),
  );
}
