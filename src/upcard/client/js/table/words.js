// The table in words, for screen readers. Nothing here may name a face-down card.

import { cardWords, suitWord } from "../i18n/cards.js";
import { formatList, t, tn } from "../i18n/index.js";
import { HOME, parseMove, STOCK, WASTE } from "../rules/notation.js";
import { lead, topOf } from "../rules/piles.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Kind } from "./geometry.js" */
/** @import { Table } from "./table.js" */

/** @param {{name: string, kind: Kind}} pile */
export function pileWords({ name, kind }) {
  const words = {
    column: () => t("column {name}", { name }),
    place: () => t("place {name}", { name }),
    cell: () => t("cell {name}", { name: name.toUpperCase() }),
    home: () => (name === HOME ? t("home") : t("{suit} home", { suit: suitWord(name[1]) })),
    stock: () => t("stock"),
    waste: () => t("waste"),
    reserve: () => t("reserve"),
  };
  return words[kind]();
}

/**
 * A move as a sentence: "The 7 of hearts goes to column 4."
 * @param {Table} table
 * @param {Position} position The one that the move is played from.
 * @param {string} text
 */
export function moveWords(table, { piles }, text) {
  const move = parseMove(text);
  if (!move?.target) {
    if (table.plan.stock === "deals") return t("Deal.");
    return piles[STOCK].cards.length ? t("Draw.") : t("Redeal.");
  }
  const card = cardWords(lead(piles[move.source], move.size));
  if (move.target === HOME) return t("The {card} goes home.", { card });
  if (table.plan.discard) {
    return t("The {card} pairs with the {other}.", {
      card,
      other: cardWords(lead(piles[move.target])),
    });
  }
  const pile = pileWords(table.pile(move.target));
  if (move.size === 1) return t("The {card} goes to {pile}.", { card, pile });
  return tn(
    "The {card} goes to {pile} with {count} more card.",
    "The {card} goes to {pile} with {count} more cards.",
    move.size - 1,
    { card, pile },
  );
}

/**
 * The cards that have come into view or into play between two positions.
 * @param {Table} table
 * @param {Position} before
 * @param {Position} after
 */
export function turnedUpWords(table, before, after) {
  const known = new Set(
    Object.values(before.piles).flatMap(({ cards, down }) => cards.slice(down).map(({ id }) => id)),
  );
  const news = Object.entries(after.piles).flatMap(([name, pile]) => {
    const top = topOf(pile);
    if (!top?.rank || pile.down === pile.cards.length || name.startsWith(HOME)) return [];
    const uncovered = name === WASTE && pile.cards.length < before.piles[name].cards.length;
    if (known.has(top.id) && !uncovered) return [];
    return t("{card} ({pile})", { card: cardWords(top), pile: pileWords(table.pile(name)) });
  });
  return news.length ? t("Turned up: {cards}.", { cards: formatList(news) }) : "";
}

/**
 * @param {{name: string, kind: Kind}} view
 * @param {Position} position
 */
export function pileLabel(view, { piles }) {
  const { cards, down } = piles[view.name];
  const pile = pileWords(view);
  if (!cards.length) return t("{pile}, empty", { pile });
  if (view.kind === "place" || view.kind === "cell")
    return down ? t("{pile}, face down", { pile }) : pile;
  if (!down || view.kind !== "column") {
    return tn("{pile}, {count} card", "{pile}, {count} cards", cards.length, { pile });
  }
  return tn(
    "{pile}, {count} card, {down} face down",
    "{pile}, {count} cards, {down} face down",
    cards.length,
    { pile, down },
  );
}
