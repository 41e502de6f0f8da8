// Putting cards on a pile: an entry for each rule of what a pile accepts.

import { ACE, KING, links, RANKS, rankAbove } from "./cards.js";
import { isCovered } from "./layout.js";
import { HOME } from "./notation.js";
import { countCards, lead, topOf, transfer } from "./piles.js";

/** @import { Card } from "./cards.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Move } from "./notation.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Refusal } from "./refusal.js" */
/** @import { Position } from "./rules.js" */
/** @import { Accepts, Tables } from "./specs.js" */

/**
 * @typedef {object} Target
 * @property {(position: Position, move: Move, card: Card) => Refusal | null} whyNot For lifted
 *   cards, of which `card` is the lowest.
 * @property {(position: Position, move: Move, card: Card) => Piles} [put] Where they do more than
 *   land on the pile.
 */

/**
 * @param {Accepts} rule
 * @param {Tables} tables
 * @param {Layout} layout
 * @returns {Target}
 */
export function targetFor(rule, tables, layout) {
  const { columns, cells, foundations } = layout;
  switch (rule.rule) {
    case "Build":
      return {
        whyNot({ piles, base }, { source, target, size }, card) {
          const parent = topOf(piles[target]);
          if (parent && !links(rule.link, base, card, parent)) {
            return { code: `build_${rule.link}`, card: card.name, parent: parent.name };
          }
          if (!parent && rule.gap === "king" && card.rank !== KING) return { code: "kings_only" };
          if (!parent && rule.gap === "none") return { code: "stays_empty" };
          const part = columns.includes(source) && size < piles[source].cards.length;
          if (rule.whole_columns && part) return { code: "whole_column" };
          if (size === 1 || !rule.supermoves) return null;
          const spaces = columns.filter((name) => name !== target && !piles[name].cards.length);
          const doubling = rule.gap === "any" ? 2 ** spaces.length : 1;
          const limit = (cells.length - countCards(piles, cells) + 1) * doubling;
          return size > limit ? { code: "too_long", size, limit } : null;
        },
      };
    case "OneCard":
      return {
        whyNot({ piles }, { target, size }) {
          const code = columns.includes(target) ? "gaps_only" : "cell_full";
          return piles[target].cards.length || size > 1 ? { code } : null;
        },
      };
    case "NextInSuit":
      return {
        whyNot(position, { source, size }, card) {
          if (source[0] === HOME) return { code: "same_pile" };
          if (size > 1) return { code: "home_singly" };
          if (foundationFor(layout, position, card)) return null;
          const own = foundations.filter((name) => name[1] === card.suit);
          const heights = new Set(own.map((name) => position.piles[name].cards.length));
          heights.delete(KING);
          const ranks = [...heights].map((at) => RANKS[rankAbove(position.base, at) - 1]);
          return { code: "not_next", card: card.name, cards: ranks.map((at) => at + card.suit) };
        },
        put: (position, { source }, card) =>
          transfer(position.piles, source, String(foundationFor(layout, position, card))),
      };
    case "Neighbour":
      return {
        whyNot({ piles }, { target, size }, card) {
          const { name, rank } = lead(piles[target]);
          if (!rank) return { code: "unknown_card" };
          if (rule.stop && rank === KING) return { code: "king_stops" };
          const near = [-1, 1].map((step) => (rule.wrap ? rankAbove(rank, step) : rank + step));
          if (size === 1 && near.includes(card.rank)) return null;
          const cards = near.map((each) => RANKS[each - 1]).filter(Boolean);
          return { code: "not_neighbour", parent: name, cards };
        },
      };
    case "Partner":
      return {
        whyNot({ piles }, { target }, card) {
          if (isCovered(tables, piles, target)) return { code: "covered", pile: target };
          const partner = topOf(piles[target])?.rank;
          if (partner && card.rank + partner === KING) return null;
          return card.rank === KING ? { code: "king_alone" } : partnerNeeded(card);
        },
        put: ({ piles }, { source, target }) =>
          transfer(transfer(piles, source, HOME), target, HOME),
      };
    case "Outranked":
      return {
        whyNot: ({ piles }, _, card) =>
          columns.some((name) => outranks(topOf(piles[name]), card))
            ? null
            : { code: card.rank === ACE ? "ace_stays" : "not_outranked", card: card.name },
      };
    case "LoneKing":
      return { whyNot: (_, __, card) => (card.rank === KING ? null : partnerNeeded(card)) };
  }
}

/**
 * Whether a card is higher than another of its suit, with aces high.
 * @param {Card | undefined} higher
 * @param {Card} card
 */
export function outranks(higher, card) {
  return higher?.suit === card.suit && rankAbove(higher.rank, -1) > rankAbove(card.rank, -1);
}

/**
 * The foundation that takes a card now.
 * @param {Layout} layout
 * @param {Position} position
 * @param {Card} card
 */
export function foundationFor({ foundations }, { piles, base }, card) {
  const height = (card.rank - base + KING) % KING;
  return foundations.find((name) => name[1] === card.suit && piles[name].cards.length === height);
}

/**
 * @param {Card} card
 * @returns {Refusal}
 */
function partnerNeeded({ name, rank }) {
  return { code: "needs_partner", card: name, cards: [RANKS[KING - rank - 1]] };
}
