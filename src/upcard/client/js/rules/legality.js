// Whether a move is legal and, if it is not, why.

import { KING, links, PACK, RANKS, rankAbove, toCard } from "./cards.js";
import { isCovered } from "./layout.js";
import { HOME, STOCK, WASTE } from "./notation.js";
import { countCards, lead, runLength, topOf } from "./piles.js";

/** @import { Card } from "./cards.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Move } from "./notation.js" */
/** @import { Refusal } from "./refusal.js" */
/** @import { Position } from "./rules.js" */
/** @import { Spec } from "./specs.js" */

const EVERY_CARD = PACK.map(toCard);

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
 * @param {Spec} spec
 * @param {Layout} layout
 */
export function legality(spec, layout) {
  const { tableau, stock } = spec;
  const { columns, cells } = layout;
  const pairs = spec.foundations.kind === "pairs";

  /** @param {Position} position */
  const emptyColumns = ({ piles }) => columns.filter((name) => !piles[name].cards.length);

  /** @param {Position} position */
  const blockingDraw = (position) =>
    stock?.deal === "strict" && position.piles.s.cards.length ? emptyColumns(position) : [];

  /**
   * @param {Position} position
   * @returns {Refusal | null}
   */
  const whyHopeless = (position) =>
    blockingDraw(position).length && countCards(position.piles, columns) < columns.length
      ? { code: "too_few_to_deal" }
      : null;

  /**
   * @param {Position} position
   * @returns {Refusal | null}
   */
  function whyNotDraw(position) {
    const { piles, redeals } = position;
    if (!stock) return { code: "no_stock" };
    if (piles.s.cards.length) {
      const [pile] = blockingDraw(position);
      return pile ? (whyHopeless(position) ?? { code: "column_empty", pile }) : null;
    }
    if (!layout.waste) return { code: "stock_empty" };
    if (!piles.w.cards.length) return { code: "nothing_to_draw" };
    return redeals === 0 ? { code: stock.redeals ? "no_redeals" : "one_pass" } : null;
  }

  /**
   * @param {Position} position
   * @param {string} source
   * @param {number} size
   * @returns {Refusal | null}
   */
  function whyNotLift(position, source, size) {
    const { piles, base } = position;
    if (source[0] === HOME && !spec.foundations.take_back) return { code: "stays_home" };
    if (source === WASTE && spec.waste.play) return whatFitsTheWaste(position);
    if (isCovered(layout, piles, source)) return { code: "covered", pile: source };
    if (size > 1 && tableau.group !== "any") {
      if (tableau.group === "none" || !columns.includes(source)) return { code: "top_only" };
      const run = runLength(piles[source], (...pair) => links(tableau.group, base, ...pair));
      if (size > run) return { code: `not_${tableau.group}_run` };
    }
    if (size > 1 && !columns.includes(source)) return { code: "top_only" };
    return lead(piles[source], size).rank ? null : { code: "unknown_card" };
  }

  /**
   * @param {Position} position
   * @param {Move} move
   * @returns {Refusal | null}
   */
  function whyNotPlace(position, move) {
    const { source, target, size } = move;
    const card = lead(position.piles[source], size);
    if (pairs) return whyNotPair(position, card, target);
    if (target === HOME) return whyNotHome(position, card, move);
    const parent = topOf(position.piles[target]);
    if (target === WASTE) {
      const fits = neighbours(position).includes(card.name[0]);
      return fits ? null : whatFitsTheWaste(position);
    }
    if (cells.includes(target)) return parent || size > 1 ? { code: "cell_full" } : null;
    if (parent && !links(tableau.build, position.base, card, parent)) {
      return { code: `build_${tableau.build}`, card: card.name, parent: parent.name };
    }
    if (!parent && tableau.empty === "king" && card.rank !== KING) return { code: "kings_only" };
    if (size === 1 || !tableau.supermoves) return null;
    const spaces = emptyColumns(position).filter((name) => name !== target);
    const doubling = tableau.empty === "any" ? 2 ** spaces.length : 1;
    const limit = (cells.length - countCards(position.piles, cells) + 1) * doubling;
    return size > limit ? { code: "too_long", size, limit } : null;
  }

  /**
   * @param {Position} position
   * @param {Card} card
   * @param {Move} move
   * @returns {Refusal | null}
   */
  function whyNotHome(position, card, { source, size }) {
    if (source[0] === HOME) return { code: "same_pile" };
    if (size > 1) return { code: "home_singly" };
    if (foundationFor(layout, position, card)) return null;
    const own = layout.foundations.filter((name) => name[1] === card.suit);
    const heights = new Set(own.map((name) => position.piles[name].cards.length));
    heights.delete(KING);
    const cards = [...heights].map((at) => RANKS[rankAbove(position.base, at) - 1] + card.suit);
    return { code: "not_next", card: card.name, cards };
  }

  /**
   * @param {Position} position
   * @param {Card} card
   * @param {string} target
   * @returns {Refusal | null}
   */
  function whyNotPair({ piles }, card, target) {
    if (target === HOME) return card.rank === KING ? null : partnerNeeded(card);
    if (isCovered(layout, piles, target)) return { code: "covered", pile: target };
    const partner = topOf(piles[target])?.rank;
    return partner && card.rank + partner === KING ? null : partnerNeeded(card);
  }

  /**
   * The ranks that go on the waste.
   * @param {Position} position
   */
  function neighbours({ piles }) {
    const { rank } = lead(piles.w);
    const near = [-1, 1].map((step) => (spec.waste.wrap ? rankAbove(rank, step) : rank + step));
    return rank ? near.map((each) => RANKS[each - 1]).filter(Boolean) : [];
  }

  /**
   * @param {Position} position
   * @returns {Refusal}
   */
  function whatFitsTheWaste(position) {
    const { name, rank } = lead(position.piles.w);
    if (!rank) return { code: "unknown_card" };
    return { code: "not_neighbour", parent: name, cards: neighbours(position) };
  }

  /**
   * For cards that can be lifted, but can go nowhere.
   * @param {Position} position
   * @param {string} source
   * @param {number} size
   * @returns {Refusal}
   */
  function whyStranded(position, source, size) {
    const { piles, base } = position;
    const card = lead(piles[source], size);
    if (pairs) return partnerNeeded(card);
    if (spec.waste.play) return whatFitsTheWaste(position);
    const [tooLong] = columns
      .filter((target) => target !== source)
      .flatMap((target) => whyNotPlace(position, { source, target, size }) ?? [])
      .filter(({ code }) => code === "too_long")
      .sort((first, second) => Number(second.limit) - Number(first.limit));
    if (tooLong) return tooLong;
    const parents = EVERY_CARD.filter((parent) => links(tableau.build, base, card, parent));
    const names = parents.map(({ name }) => (tableau.build === "any" ? name[0] : name));
    const entersEmpty = tableau.empty === "any" || card.rank === KING;
    const room = cells.length && size === 1 ? "_or_cell" : entersEmpty ? "_or_column" : "";
    return { code: `needs_parent${room}`, card: card.name, cards: [...new Set(names)] };
  }

  const inPlay = layout.all.filter((name) => name !== STOCK || stock?.top_in_play);
  const targets = [
    ...(spec.foundations.kind === "suits" ? [HOME] : []),
    ...(tableau.build === "none" ? [] : columns),
    ...cells,
    ...(spec.waste.play ? [WASTE] : []),
  ];
  return {
    /** Everywhere that a move can end. */
    targets: pairs ? inPlay : targets,
    /** Whether a move joins two cards that the player picks. */
    pairs,
    whyNotDraw,
    /** For face-up cards. Whatever cannot be lifted cannot be lifted with more cards either. */
    whyNotLift,
    /** For lifted cards. */
    whyNotPlace,
    whyStranded,
    /** The piles that keep the stock shut. */
    blockingDraw,
    /** A plain proof of a loss. */
    whyHopeless,
  };
}

/**
 * @param {Card} card
 * @returns {Refusal}
 */
function partnerNeeded({ name, rank }) {
  if (rank === KING) return { code: "king_alone" };
  return { code: "needs_partner", card: name, cards: [RANKS[KING - rank - 1]] };
}
