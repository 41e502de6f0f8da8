// The table in words, for screen readers. Nothing here may name a face-down card.

import { capitalised, plural } from "../format.js";
import { cardWords, SUIT_WORDS } from "../rules/cards.js";
import { HOME, parseMove, WASTE } from "../rules/notation.js";
import { lead, topOf } from "../rules/piles.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Table } from "./table.js" */
/** @import { Kind } from "./geometry.js" */

/** @param {{name: string, kind: Kind}} pile */
export function pileWords({ name, kind }) {
  if (kind === "home") return name === HOME ? "home" : `${SUIT_WORDS[name[1]]} home`;
  return kind === "stock" || kind === "waste" ? kind : `${kind} ${name.toUpperCase()}`;
}

/**
 * A move as a phrase that starts with its card: "7 of hearts and 2 more to column 4".
 * @param {Table} board
 * @param {Position} position The one that the move is played from.
 * @param {string} text
 * @param {boolean} [pairs]
 */
export function moveWords(board, { piles }, text, pairs) {
  const move = parseMove(text);
  if (!move?.target) return piles.s.cards.length ? "draw" : "redeal";
  const card = cardWords(lead(piles[move.source], move.size));
  if (move.target === HOME) return `${card} home`;
  if (pairs) return `${card} with ${cardWords(lead(piles[move.target]))}`;
  const more = move.size > 1 ? ` and ${move.size - 1} more` : "";
  return `${card}${more} to ${pileWords(board.pile(move.target))}`;
}

/**
 * The cards that have come into view or into play between two positions.
 * @param {Table} board
 * @param {Position} before
 * @param {Position} after
 */
export function turnedUpWords(board, before, after) {
  const known = new Set(
    Object.values(before.piles).flatMap(({ cards, down }) => cards.slice(down).map(({ id }) => id)),
  );
  const news = Object.entries(after.piles).flatMap(([name, pile]) => {
    const top = topOf(pile);
    if (!top || pile.down === pile.cards.length || name.startsWith(HOME)) return [];
    const uncovered = name === WASTE && pile.cards.length < before.piles[name].cards.length;
    return known.has(top.id) && !uncovered
      ? []
      : [`${cardWords(top)}, ${pileWords(board.pile(name))}`];
  });
  return news.length ? `Turned up: ${news.join("; ")}.` : "";
}

/**
 * @param {{name: string, kind: Kind}} view
 * @param {Position} position
 */
export function pileLabel(view, { piles }) {
  const { cards, down } = piles[view.name];
  const name = capitalised(pileWords(view));
  if (!cards.length) return `${name}, empty`;
  if (view.kind === "place" || view.kind === "cell") return down ? `${name}, face down` : name;
  const hidden = down && view.kind === "column" ? `, ${down} face down` : "";
  return `${name}, ${plural(cards.length, "card")}${hidden}`;
}
